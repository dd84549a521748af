#include "job/merge.h"

#include <fmt/format.h>

#include "base/interrupt.h"
#include "base/text.h"
#include "commands.h"
#include "job/rescue.h"

namespace lancer::cli {

int run(const MergeCommand& command) {
  require_writable_image(command.output, command.parts);
  const job::Rendering rendering = job::merged_picture(command.parts, command.options);
  const InterruptsDeferred deferred;
  job::write_or_rescue_image(command.output, rendering.image, rendering.view_transform,
                             rendering.layers);
  if (!command.quiet)
    fmt::print("Wrote {}, with {:.7g} samples a pixel\n", printable(command.output.string()),
               std::round(10 * rendering.samples) / 10);
  return exit_done;
}

}  // namespace lancer::cli
