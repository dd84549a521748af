#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "base/error.h"
#include "commands.h"

namespace lancer::cli {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

}  // namespace

/// The viewer is a program of its own, so that rendering needs no display libraries.
int run(const ViewCommand& command) {
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("QT_QPA_PLATFORM"))
    throw Error(no_display_message);
  const std::filesystem::path viewer =
      std::filesystem::canonical("/proc/self/exe").replace_filename("lancer-viewer");
  execv(viewer.c_str(), command.words);
  throw Error(fmt::format("cannot start the viewer, {}: {}", viewer.string(), last_system_error()));
}

}  // namespace lancer::cli
