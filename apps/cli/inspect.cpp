#include <fmt/format.h>

#include "inspect/print.h"
#include "inspect/record.h"
#include "machine.h"
#include "scene/animation.h"

namespace lancer::cli {

int run(const InspectCommand& command) {
  return run_on(command.machine, [&] {
    const auto [source, description] = load_and_report(command.scene, command.load);
    const render::Renderer renderer(description, command.options);
    const inspect::Report report =
        record_pixel(renderer, posed(description, command.options.frame), source, command.pixel);
    fmt::print("{}", command.json ? as_json(report) : as_text(report));
    return exit_done;
  });
}

}  // namespace lancer::cli
