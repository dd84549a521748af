#include "delivery.h"

#include <fmt/format.h>

#include "base/files.h"
#include "render/long/rescue.h"
#include "streams.h"

namespace lancer::cli {
namespace {

namespace fs = std::filesystem;

fs::path partial_picture(const fs::path& image) {
  return fs::path(image).concat(".partial" + image.extension().string());
}

Alpha alpha_of(const render::Setup& setup) {
  return setup.transparent ? Alpha::kept : Alpha::unused;
}

void remove_unless_input(const fs::path& path, std::span<const fs::path> inputs) {
  std::error_code failure;
  if (!fs::exists(path, failure)) return;
  const auto is_same = [&](const fs::path& input) { return fs::equivalent(path, input, failure); };
  if (std::ranges::none_of(inputs, is_same) && !fs::remove(path, failure))
    warn(fmt::format("cannot remove {}: {}", path.string(), failure.message()));
}

}  // namespace

void deliver_finished(const render::Rendering& rendering, const render::Setup& setup,
                      const Outputs& outputs, render::Keeper& keeper,
                      std::span<const fs::path> inputs) {
  keeper.guard([&] {
    render::write_or_rescue_image(outputs.image, rendering.image, setup.view_transform,
                                  rendering.layers, alpha_of(setup));
  });
  remove_unless_input(partial_picture(outputs.image), inputs);
  if (outputs.checkpoint.empty()) remove_unless_input(keeper.path(), inputs);
}

void deliver_interrupted(const render::Rendering& rendering, const render::Setup& setup,
                         const Outputs& outputs, render::Keeper& keeper,
                         std::span<const fs::path> inputs) {
  const std::optional<fs::path> saved = keeper.save_now();
  const bool has_earlier = fs::exists(outputs.image);
  const fs::path path = has_earlier ? partial_picture(outputs.image) : outputs.image;
  keeper.guard([&] {
    if (has_earlier) require_no_link(path);
    if (has_earlier) require_writable(path, inputs);
    render::write_or_rescue_image(path, rendering.image, setup.view_transform, rendering.layers,
                                  alpha_of(setup));
  });
  std::string news = "Interrupted. ";
  if (has_earlier) news += outputs.image.string() + " stays as it was. ";
  news += path.string() + " has the picture so far";
  if (saved == keeper.path()) {
    news += ", and --resume goes on from " + saved->string();
  } else if (saved) {
    news += fmt::format(", and --checkpoint {} --resume goes on", saved->string());
  }
  tell(news);
}

}  // namespace lancer::cli
