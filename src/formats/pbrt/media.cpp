#include "formats/pbrt/media.h"

#include <fmt/format.h>

#include "base/text.h"

namespace lancer::pbrt {
namespace {

struct Substance {
  std::string_view name;
  Medium medium;
};

/// For each millimetre, as Jensen, Marschner, Levoy and Hanrahan (2001) measured them.
constexpr auto substances = std::to_array<Substance>({
    {"apple", {{0.003F, 0.0034F, 0.046F}, {2.29F, 2.39F, 1.97F}}},
    {"chicken1", {{0.015F, 0.077F, 0.19F}, {0.15F, 0.21F, 0.38F}}},
    {"chicken2", {{0.018F, 0.088F, 0.2F}, {0.19F, 0.25F, 0.32F}}},
    {"cream", {{0.0002F, 0.0028F, 0.0163F}, {7.38F, 5.47F, 3.15F}}},
    {"ketchup", {{0.061F, 0.97F, 1.45F}, {0.18F, 0.07F, 0.03F}}},
    {"marble", {{0.0021F, 0.0041F, 0.0071F}, {2.19F, 2.62F, 3}}},
    {"potato", {{0.0024F, 0.009F, 0.12F}, {0.68F, 0.7F, 0.55F}}},
    {"skimmilk", {{0.0014F, 0.0025F, 0.0142F}, {0.7F, 1.22F, 1.9F}}},
    {"skin1", {{0.032F, 0.17F, 0.48F}, {0.74F, 0.88F, 1.01F}}},
    {"skin2", {{0.013F, 0.07F, 0.145F}, {1.09F, 1.59F, 1.79F}}},
    {"spectralon", {black, {11.6F, 20.4F, 14.9F}}},
    {"wholemilk", whole_milk},
});

scene::TextureMap read_grid(Parameters& parameters) {
  const std::span<const double> values = parameters.numbers("density", 1);
  scene::Grid grid;
  double cells = 1;
  for (size_t axis = 0; const std::string_view name : {"nx", "ny", "nz"}) {
    const double count = parameters.number(name).value_or(1);
    cells *= count;
    if (count < 1 || count != std::floor(count) || cells > limits::grid_cells) {
      parameters.reject(name, fmt::format("a whole number from 1, for at most {} cells in all",
                                          limits::grid_cells));
    }
    grid.size[axis++] = static_cast<int>(count);
  }
  if (cells != static_cast<double>(values.size()))
    parameters.reject("density", fmt::format("{} numbers, one for each cell", cells));
  for (const double value : values) grid.values.push_back(static_cast<float>(std::max(0.0, value)));
  const Vec3 low = parameters.point("p0").value_or(Vec3{});
  return {.pattern = Pattern::grid,
          .space = TextureSpace::world,
          .frame = translation(low) * scaling(parameters.point("p1").value_or(splat(1)) - low),
          .grid = std::make_shared<scene::Grid>(std::move(grid)),
          .grid_fades = true};
}

}  // namespace

Medium read_coefficients(Parameters& parameters, std::string_view preset, Medium usual) {
  if (const auto name = parameters.text(preset); name && !name->text.empty()) {
    const auto* found = std::ranges::find(substances, lower_case(name->text), &Substance::name);
    if (found != substances.end()) {
      usual = found->medium;
    } else {
      parameters.tokens().warn(
          *name,
          fmt::format("the substance \"{:.40}\" is approximated by the default", name->text));
    }
  }
  const double scale = parameters.size("scale").value_or(1);
  const double g = parameters.number("g").value_or(0);
  if (std::abs(g) >= 1) parameters.reject("g", "above -1 and under 1");
  return {scale * parameters.color("sigma_a").value_or(usual.absorption),
          scale * parameters.color("sigma_s").value_or(usual.scattering), static_cast<float>(g)};
}

Media::Media(const ParsedScene& scene, scene::Description& description)
    : description_(description) {
  for (const Statement& statement : scene.statements) {
    if (!statement.is("Integrator")) continue;
    const std::string_view kind = statement.parameters.kind().text;
    const bool sees_media = kind.ends_with("volpath") || kind == "bdpt" || kind == "mlt";
    blind_integrator_ = sees_media ? "" : kind;
  }
}

void Media::define(Statement& statement) {
  const Token& name = statement.names[0];
  by_name_.define(name.text, {});  // If it is broken, its uses are not too.
  if (statement.parameters.is_broken()) return;
  if (blind_integrator_.empty()) {
    by_name_.define(name.text, read(statement.keyword, statement.parameters));
  } else {
    statement.parameters.tokens().warn(
        statement.keyword,
        fmt::format("media are left out, as pbrt's integrator \"{}\" leaves them out",
                    blind_integrator_));
  }
}

Medium Media::read(const Token& keyword, Parameters& parameters) {
  const std::optional<Token> kind = parameters.word("type");
  if (!kind) parameters.tokens().fail(keyword, "a medium needs a \"string type\"");
  parameters.name_after(*kind);
  const bool is_grid = kind->text == "uniformgrid" || kind->text == "heterogeneous";
  if (!is_grid && kind->text != "homogeneous") {
    parameters.tokens().warn(*kind, fmt::format("the medium \"{:.40}\" is left out", kind->text));
    return {};
  }
  Medium medium = read_coefficients(parameters, "preset",
                                    parameters.is_v3() ? whole_milk : Medium{white, white});
  if (is_grid) medium.density = description_.texture_maps.add(read_grid(parameters));
  parameters.finish();
  return medium;
}

Medium Media::around_camera() const {
  const Medium* found = around_camera_.empty() ? nullptr : by_name_.find(around_camera_);
  return found != nullptr ? *found : Medium{};
}

void Media::finish() const {
  if (!is_around_held_) around_camera().fill_world(description_);
}

std::pair<Medium, Medium> Media::across(const MediumInterface& media, const Parameters& shape,
                                        bool is_clear) {
  const auto medium = [&](const Token& name) -> Medium {
    if (name.text.empty()) return {};
    const Medium* found = by_name_.find(name.text);
    if (found == nullptr) shape.report_unknown(name, "medium");
    return found != nullptr ? *found : Medium{};
  };
  const std::pair sides{medium(media.inside), medium(media.outside)};
  if (media.inside.text != media.outside.text) {
    is_around_held_ = is_around_held_ || (is_clear && media.inside.text == around_camera_);
    return sides;
  }
  if (sides.first != Medium{} && media.inside.text != around_camera_) {
    shape.tokens().warn(media.inside,
                        "a shape with one medium on both sides does not hold it, as in pbrt");
  }
  return {around_camera(), around_camera()};
}

}  // namespace lancer::pbrt
