#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "inspect/print.h"
#include "inspect/record.h"
#include "job/renderer.h"
#include "machine.h"
#include "scene/animation.h"
#include "streams.h"

namespace lancer::cli {
namespace {

bool is_image_extension(const std::string& extension) {
  return std::ranges::any_of(OIIO::get_extension_map(), [&](const auto& format) {
    return std::ranges::any_of(format.second,
                               [&](const std::string& each) { return '.' + each == extension; });
  });
}

}  // namespace

int run(const InspectCommand& command) {
  const std::string extension = lower_case(command.output.extension().string());
  // A render's command line can be inspected by changing one word, and its picture must stay.
  const bool names_picture = !extension.empty() && is_image_extension(extension);
  if (names_picture)
    warn(
        fmt::format("inspect makes no picture, so {} is not written; -o NAME.txt or -o NAME.json "
                    "saves the rays",
                    command.output.string()));
  const bool writes_file = !command.output.empty() && !names_picture;
  return run_on(command.machine, [&] {
    const auto [source, description, model] = load_and_report(command.scene, command.load);
    if (writes_file) require_writable(command.output, description.files);
    const job::Renderer renderer(description, command.options);
    inspect::PixelQuery query = command.pixel;
    query.wants_all = command.options.samples.has_value();
    const inspect::Report report =
        record_pixel(renderer.setup(), posed(description, command.options.frame), source, query);
    const std::string text =
        command.json || extension == ".json" ? as_json(report) : as_text(report);
    if (writes_file) {
      const InterruptsDeferred deferred;
      write_whole_file(command.output,
                       {reinterpret_cast<const unsigned char*>(text.data()), text.size()});
    } else {
      print_result(text);
    }
    return exit_done;
  });
}

}  // namespace lancer::cli
