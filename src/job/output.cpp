#include "job/output.h"

#include <fmt/format.h>

#include "base/files.h"
#include "job/rescue.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

fs::path partial_picture(const fs::path& image) {
  return fs::path(image).concat(".partial" + image.extension().string());
}

void remove_unless_input(const fs::path& path, std::span<const fs::path> inputs,
                         const Console& console) {
  std::error_code failure;
  if (!fs::exists(path, failure)) return;
  const auto is_same = [&](const fs::path& input) { return fs::equivalent(path, input, failure); };
  if (std::ranges::none_of(inputs, is_same) && !fs::remove(path, failure))
    console.warn(fmt::format("cannot remove {}: {}", path.string(), failure.message()));
}

}  // namespace

void deliver_finished(const Rendering& rendering, const Outputs& outputs,
                      Checkpointer& checkpointer, std::span<const fs::path> inputs,
                      const Console& console) {
  checkpointer.guard([&] {
    write_or_rescue_image(outputs.image, rendering.image, rendering.view_transform,
                          rendering.layers, rendering.alpha);
  });
  remove_unless_input(partial_picture(outputs.image), inputs, console);
  if (outputs.checkpoint.empty()) remove_unless_input(checkpointer.path(), inputs, console);
}

void deliver_interrupted(const Rendering& rendering, const Outputs& outputs,
                         Checkpointer& checkpointer, std::span<const fs::path> inputs,
                         const Console& console) {
  const std::optional<fs::path> saved = checkpointer.save_now();
  const bool has_earlier = fs::exists(outputs.image);
  const fs::path path = has_earlier ? partial_picture(outputs.image) : outputs.image;
  checkpointer.guard([&] {
    if (has_earlier) require_no_link(path);
    if (has_earlier) require_writable(path, inputs);
    write_or_rescue_image(path, rendering.image, rendering.view_transform, rendering.layers,
                          rendering.alpha);
  });
  std::string news = "Interrupted. ";
  if (has_earlier) news += outputs.image.string() + " stays as it was. ";
  news += path.string() + " has the picture so far";
  if (saved == checkpointer.path()) {
    news += ", and --resume goes on from " + saved->string();
  } else if (saved) {
    news += fmt::format(", and --checkpoint {} --resume goes on", saved->string());
  }
  console.tell(news);
}

}  // namespace lancer::job
