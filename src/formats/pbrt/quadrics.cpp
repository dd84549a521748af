#include "formats/pbrt/quadrics.h"

#include <fmt/format.h>

#include "formats/pbrt/meshes.h"

namespace lancer::pbrt {
namespace {

constexpr uint32_t sides = 128, curved_rows = 64;

/// A point of the curve that is turned about Z, and its derivative in v.
struct ProfilePoint {
  Vec3 position, dpdv;
};

double read_sweep(Parameters& parameters) {
  return std::clamp(parameters.number("phimax").value_or(360), 0.0, 360.0);
}

double read_radius(Parameters& parameters) { return parameters.size("radius").value_or(1); }

/// pbrt takes the two in either order.
std::pair<double, double> read_z_range(Parameters& parameters, double low, double high) {
  return std::minmax(
      {parameters.number("zmin").value_or(low), parameters.number("zmax").value_or(high)});
}

scene::Mesh revolved(Parameters& parameters, uint32_t rows,
                     const std::function<ProfilePoint(double)>& profile) {
  const Token& kind = parameters.kind();
  const bool is_part = kind.text == "sphere" || kind.text == "disk";
  parameters.tokens().warn(kind, fmt::format("{}the shape \"{}\" is approximated by triangles",
                                             is_part ? "a part of " : "", kind.text));
  const double sweep = radians(read_sweep(parameters));
  scene::Mesh mesh;
  add_grid(mesh, sides, rows, [&](Vec2 uv) {
    const auto [position, dpdv] = profile(uv.y);
    const Vec3 around = normalize_or({-position.y, position.x, 0}, {0, 1, 0});
    const Affine turn = rotation({0, 0, 1}, uv.x * sweep);
    return GridVertex{turn.point(position), turn.vector(cross(around, dpdv)), uv};
  });
  return mesh;
}

scene::Mesh revolved_line(Parameters& parameters, uint32_t rows, Vec3 from, Vec3 to) {
  return revolved(parameters, rows,
                  [&](double v) { return ProfilePoint{(1 - v) * from + v * to, to - from}; });
}

Quadric read_sphere(Parameters& parameters) {
  const double radius = read_radius(parameters);
  const auto [low, high] = read_z_range(parameters, -radius, radius);
  if (radius == 0 || (low <= -radius && high >= radius && read_sweep(parameters) == 360)) {
    // Swapping x and y makes our u go round as pbrt's does.
    return scene::Object{scene::Sphere{radius}, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {}}};
  }
  const auto latitude_at = [&](double z) { return std::asin(std::clamp(z / radius, -1.0, 1.0)); };
  return revolved(parameters, curved_rows, [&](double v) {
    const double latitude = std::lerp(latitude_at(low), latitude_at(high), v);
    const Vec3 outward{std::cos(latitude), 0, std::sin(latitude)};
    return ProfilePoint{radius * outward, {-outward.z, 0, outward.x}};
  });
}

Quadric read_disk(Parameters& parameters) {
  const scene::Disk disk{read_radius(parameters), parameters.size("innerradius").value_or(0)};
  const double height = parameters.number("height").value_or(0);
  if (read_sweep(parameters) == 360 || disk.inner_radius >= disk.radius)
    return scene::Object{disk, translation({0, 0, height})};
  // Near the middle, few rows would bend the lines of u.
  return revolved_line(parameters, 16, {disk.radius, 0, height}, {disk.inner_radius, 0, height});
}

scene::Mesh read_paraboloid(Parameters& parameters) {
  const double radius = read_radius(parameters);
  const auto [low, high] = read_z_range(parameters, 0, 1);
  if (high <= 0) parameters.reject("zmax", "above 0");
  return revolved(parameters, 2 * curved_rows, [&](double v) {
    const double z = std::max(0.0, std::lerp(low, high, v));
    const double share = std::sqrt(z / high);
    return ProfilePoint{{radius * share, 0, z}, {radius, 0, 2 * high * share}};
  });
}

}  // namespace

std::optional<Quadric> read_quadric(Parameters& parameters) {
  const std::string_view kind = parameters.kind().text;
  if (kind == "sphere") return read_sphere(parameters);
  if (kind == "disk") return read_disk(parameters);
  if (kind == "paraboloid") return read_paraboloid(parameters);
  if (kind == "cylinder") {
    const double radius = read_radius(parameters);
    const auto [low, high] = read_z_range(parameters, -1, 1);
    return revolved_line(parameters, 1, {radius, 0, low}, {radius, 0, high});
  }
  if (kind == "cone") {
    return revolved_line(parameters, 16, {read_radius(parameters), 0, 0},
                         {0, 0, parameters.number("height").value_or(1)});
  }
  if (kind == "hyperboloid") {
    Vec3 from = parameters.point("p1").value_or(Vec3{});
    Vec3 to = parameters.point("p2").value_or(splat(1));
    if (to.z == 0) std::swap(from, to);
    return revolved_line(parameters, curved_rows, from, to);
  }
  return std::nullopt;
}

}  // namespace lancer::pbrt
