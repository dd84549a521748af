#include "formats/mitsuba/media.h"

#include <numeric>

#include "formats/vol.h"

namespace lancer::mitsuba {
namespace {

scene::TextureMap grid_map(scene::Grid grid, const Affine& frame) {
  return {.pattern = Pattern::grid,
          .space = TextureSpace::world,
          .frame = frame,
          .grid = std::make_shared<scene::Grid>(std::move(grid))};
}

scene::TextureMap filled_cube(const Affine& frame) {
  return grid_map({.size = {1, 1, 1}, .values = {1}}, frame);
}

/// Mitsuba 0.5 has its values on the corners of cells, so our cube is half a cell larger all round.
Affine around_corners(std::array<int, 3> size) {
  const auto cell = [&](size_t axis) { return size[axis] > 1 ? 1.0 / (size[axis] - 1) : 0; };
  const Vec3 cells{cell(0), cell(1), cell(2)};
  return translation(-cells / 2) * scaling(splat(1) + cells);
}

float read_asymmetry(const Plugin& medium) {
  const Element* element = medium.only("phase");
  if (element == nullptr) return 0;
  const Plugin phase(*element);
  if (phase.type() != "hg") {
    if (phase.type() != "isotropic") phase.approximate("an isotropic one");
    return 0;
  }
  const double g = phase.number("g", 0.8);
  if (std::abs(g) >= 1) phase.reject("g", "above -1 and under 1");
  phase.finish();
  return static_cast<float>(g);
}

}  // namespace

Medium Media::read(const Element* element) {
  if (element == nullptr) return {};
  if (!is_enabled_) {
    element->warn("media are left out, as this scene's integrator leaves them out in Mitsuba");
    return {};
  }
  if (const auto known = by_element_.find(element); known != by_element_.end())
    return known->second;
  const Plugin plugin(*element);
  const Medium medium = translate(plugin);
  plugin.finish();
  return by_element_[element] = medium;
}

Medium Media::translate(const Plugin& medium) {
  const bool is_even = medium.type() == "homogeneous";
  if ((!is_even && medium.type() != "heterogeneous") || medium.find("material") != nullptr) {
    medium.element().warn("a medium of an unknown kind, or one that is given by name, is left out");
    medium.ignore_rest();
    return {};
  }
  // Mitsuba 0.5 may give the two parts of the extinction instead.
  const bool is_in_parts = medium.find("sigma_a") != nullptr || medium.find("sigma_s") != nullptr;
  const bool has_density = medium.find("density") != nullptr;
  Volume extinction = read_volume(medium, has_density ? "density" : "sigma_t", is_in_parts ? 0 : 1);
  Volume albedo = read_volume(medium, "albedo", 0.75F);
  if (const auto grid = albedo.grid ? albedo.grid->grid : nullptr;
      grid && grid->values.size() > 1) {
    medium.find("albedo")->warn("a grid of albedos is approximated by its mean");
    const double sum = std::reduce(grid->values.begin(), grid->values.end(), 0.0);
    albedo.color = sum / static_cast<double>(grid->values.size()) * albedo.color;
  }
  const Rgb scattering = extinction.color * min(white, albedo.color);
  const double scale = medium.size("scale", 1);
  Medium result{scale * medium.color("sigma_a", extinction.color - scattering),
                scale * medium.color("sigma_s", scattering), read_asymmetry(medium)};
  // From Mitsuba 2 on, such a medium ends with its volume's cube, even if that is a constant.
  const bool varies = extinction.grid && extinction.grid->grid->values.size() > 1;
  if (!is_even && (varies || !has_density))
    result.density = description_.texture_maps.add(extinction.grid.value_or(filled_cube({})));
  medium.ignore({"sample_emitters", "has_spectral_extinction", "method", "step_size", "strategy"});
  return result;
}

Media::Volume Media::read_volume(const Plugin& medium, std::string_view name, float otherwise) {
  const Element* element = medium.find(name);
  if (element == nullptr || element->tag != "volume")
    return {textures_.constant(medium, name, otherwise)};
  const Plugin volume(*element);
  Volume result{grey(otherwise)};
  if (volume.type() == "constvolume") {
    result = {textures_.constant(volume, "value", 1), filled_cube(volume.to_world())};
  } else if (volume.type() == "gridvolume") {
    result = read_grid(volume);
  } else {
    volume.leave_out();
  }
  volume.finish();
  return result;
}

Media::Volume Media::read_grid(const Plugin& volume) {
  const Element& name = volume.filename();
  const std::filesystem::path path = name.file("value");
  VolFile file;
  try {
    file = read_vol(path);
  } catch (const Error& failure) {
    name.fail(failure.what());
  }
  if (!file.is_grey) name.warn("a grid of colours is approximated by one of a single hue");
  if (volume.text("filter_type", "trilinear") != "trilinear")
    volume.approximate("one that blends its cells");
  Affine box = volume.flag("use_grid_bbox", volume.is_legacy()) ? file.box : Affine{};
  if (volume.is_legacy()) {
    const Vec3 low = volume.vector("min", box.origin);
    box = translation(low) * scaling(volume.vector("max", box.point(splat(1))) - low) *
          around_corners(file.grid.size);
  }
  const Affine frame = volume.to_world() * box;
  if (!std::isnormal(determinant(frame)) || !is_finite(frame.origin))
    name.fail("the box of this grid is flat, or overflows");
  volume.ignore({"raw", "accel", "wrap_mode", "max_value", "send_data"});
  return {file.tint, grid_map(std::move(file.grid), frame)};
}

}  // namespace lancer::mitsuba
