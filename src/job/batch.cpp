#include "job/batch.h"

#include <map>
#include <set>

#include <fmt/format.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "image/contact_sheet.h"
#include "job/pieces.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

constexpr ImageSize usual_tile{400, 300};

/// A different one for each: its stem, with its extension and then a number if another has that.
std::vector<std::string> distinct_names(std::span<const fs::path> scenes) {
  std::map<std::string, int> stems;
  for (const fs::path& scene : scenes) ++stems[lower_case(scene.stem().string())];
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const fs::path& scene : scenes) {
    const bool is_alone = stems[lower_case(scene.stem().string())] == 1;
    const std::string plain = (is_alone ? scene.stem() : scene.filename()).string();
    std::string name = plain;
    for (int n = 2; !taken.insert(lower_case(name)).second; ++n)
      name = fmt::format("{}-{}", plain, n);
    names.push_back(name);
  }
  return names;
}

/// The output as a name with a *, if it is one or a folder.
std::optional<fs::path> pattern_of(const fs::path& output, size_t scene_count) {
  std::error_code absent;
  const bool is_folder =
      fs::is_directory(output, absent) || (!output.empty() && !output.has_filename());
  if (scene_count == 1 && !is_folder) return std::nullopt;
  if (is_folder) return output / "*.png";
  if (output.filename().string().find('*') != std::string::npos) return output;
  return output.has_extension() ? std::nullopt : std::optional(output / "*.png");
}

std::vector<fs::path> outputs_for(const fs::path& pattern, std::span<const fs::path> scenes) {
  std::vector<fs::path> outputs;
  for (const std::string& name : distinct_names(scenes)) {
    std::string file = pattern.filename().string();
    outputs.push_back(pattern.parent_path() / file.replace(file.find('*'), 1, name));
  }
  return outputs;
}

/// Clears the output of each scene that fails.
BatchEnd render_each(Spec spec, std::span<const fs::path> scenes, std::span<fs::path> outputs,
                     const render::Communicator& communicator, const Host& host) {
  size_t failures = 0;
  for (size_t i = 0; i < scenes.size(); ++i) {
    spec.scene = scenes[i];
    spec.output = outputs[i];
    try {
      require_no_link(spec.output);
      require_writable(spec.output, scenes);
      if (!run_render_job(spec, communicator, host)) return BatchEnd::interrupted;
    } catch (const std::exception& failure) {
      if (scenes.size() == 1) throw;
      host.console.tell(fmt::format("lancer: error: {}: {}", printable(scenes[i].string()),
                                    printable(failure.what())));
      outputs[i].clear();
      ++failures;
    }
    if (was_interrupted()) return BatchEnd::interrupted;
  }
  if (failures == 0) return BatchEnd::done;
  host.console.tell(fmt::format("{} of the {} scenes failed", failures, scenes.size()));
  return BatchEnd::failed_in_part;
}

BatchEnd render_sheet(Spec spec, std::span<const fs::path> scenes,
                      const render::Communicator& communicator, const Host& host) {
  const fs::path sheet = spec.output;
  const std::string extension = lower_case(sheet.extension().string());
  if (spec.frames ||
      !std::set<std::string>{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"}.contains(extension))
    throw Error(
        fmt::format("a contact sheet is a still .png, .jpg, .tif or .webp; for a file from "
                    "each scene, use -o '*{}'",
                    extension));
  const ImageSize tile = spec.options.view.size.value_or(usual_tile);
  spec.options.view.size = tile;
  require_within_limits(sheet_size(scenes.size(), tile));
  require_writable_image(sheet, scenes);

  const fs::path folder = make_pieces_folder(sheet);
  std::vector<fs::path> pictures = outputs_for(folder / "*.png", scenes);
  const BatchEnd end = render_each(spec, scenes, pictures, communicator, for_pieces(host));
  if (end == BatchEnd::interrupted) return end;
  std::vector<SheetTile> tiles;
  for (size_t i = 0; i < scenes.size(); ++i) {
    const std::string name = printable(scenes[i].filename().string());
    tiles.push_back({pictures[i], pictures[i].empty() ? name + " (failed)" : name});
  }
  // A sheet with nothing on it must not replace an earlier one.
  if (!std::ranges::all_of(pictures, &fs::path::empty)) {
    write_image(sheet, contact_sheet(tiles, tile));
    host.on_written(sheet);
  }
  remove_pieces(folder, pictures);
  return end;
}

}  // namespace

BatchEnd run_batch(Spec spec, std::span<const fs::path> scenes,
                   const render::Communicator& communicator, const Host& host) {
  if (scenes.size() > 1 && (communicator.size() > 1 || !spec.checkpoint.empty()))
    throw Error("several scenes cannot share MPI ranks or a --checkpoint; render them one by one");
  if (const std::optional<fs::path> pattern = pattern_of(spec.output, scenes.size())) {
    make_folder(pattern->parent_path());
    std::vector<fs::path> outputs = outputs_for(*pattern, scenes);
    return render_each(spec, scenes, outputs, communicator, host);
  }
  if (scenes.size() > 1) return render_sheet(spec, scenes, communicator, host);
  spec.scene = scenes[0];
  return run_render_job(spec, communicator, host) ? BatchEnd::done : BatchEnd::interrupted;
}

}  // namespace lancer::job
