#include "support/solid_oracle.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/scn.h"

namespace lancer::test {
namespace {

double torus_height(Vec3 size, Vec3 p) {
  return std::hypot(std::hypot(p.x, p.y) - size.x, p.z) - size.y;
}

void add_quadratic_roots(long double a, long double b, long double c, std::vector<double>& roots) {
  const long double discriminant = b * b - 4 * a * c;
  if (discriminant < 0 || a == 0) return;
  for (const int sign : {-1, 1})
    roots.push_back(static_cast<double>((-b + sign * std::sqrt(discriminant)) / (2 * a)));
}

/// Steps by the distance to the surface, but never less than a small amount, and then bisects.
void add_torus_roots(Vec3 size, const Ray& ray, std::vector<double>& roots) {
  const auto inside = [&](double t) { return torus_height(size, ray.at(t)) < 0; };
  for (double t = 0; t < 100;) {
    const double next =
        t + std::max(1e-4, std::abs(torus_height(size, ray.at(t))) / length(ray.direction));
    if (inside(t) != inside(next)) {
      double high = next;
      for (int i = 0; i < 50; ++i)
        (inside((t + high) / 2) == inside(t) ? t : high) = (t + high) / 2;
      roots.push_back(t);
    }
    t = next;
  }
}

}  // namespace

Affine OracleSolid::local_from_outer() const {
  return scaling({1 / scale.x, 1 / scale.y, 1 / scale.z}) * rotation(axis, -radians(degrees)) *
         translation(-position);
}

std::string OracleSolid::scn() const {
  std::string inside = at(position, turn(axis, degrees) + xyz("scale", scale));
  for (const OracleSolid& child : children) inside += child.scn();
  switch (kind) {
    case Kind::sphere:
      return tag("Sphere", fmt::format("radius='{}'", size.x), inside);
    case Kind::box:
      return tag("Box", fmt::format("width='{}' depth='{}' height='{}'", size.x, size.y, size.z),
                 inside);
    case Kind::cone:
      return tag(
          "Cylinder",
          fmt::format("bottomRadius='{}' topRadius='{}' height='{}'", size.x, size.y, size.z),
          inside);
    case Kind::torus:
      return tag("Torus", fmt::format("radius='{}' tubeRadius='{}'", size.x, size.y), inside);
    case Kind::half_space:
      return tag("Plane", "", inside);
    case Kind::cube_mesh:
      return cube_mesh(inside);
    case Kind::node:
      return node(inside);
    case Kind::unite:
      return unite(inside);
    case Kind::intersect:
      return intersect(inside);
    default:
      return subtract(inside);
  }
}

bool OracleSolid::contains(Vec3 point) const {
  const Vec3 p = local_from_outer().point(point);
  const auto holds = [&](const OracleSolid& child) { return child.contains(p); };
  switch (kind) {
    case Kind::sphere:
      return length(p) < size.x;
    case Kind::box:
      return max_component(abs(p) - 0.5 * size) < 0;
    case Kind::cone:
      return p.z > 0 && p.z < size.z &&
             std::hypot(p.x, p.y) < std::lerp(size.x, size.y, p.z / size.z);
    case Kind::torus:
      return torus_height(size, p) < 0;
    case Kind::half_space:
      return p.z < 0;
    case Kind::cube_mesh:
      return max_magnitude(p) < 0.5;
    case Kind::intersect:
      return std::ranges::all_of(children, holds);
    case Kind::subtract:
      return holds(children[0]) && std::none_of(children.begin() + 1, children.end(), holds);
    default:
      return std::ranges::any_of(children, holds);
  }
}

void OracleSolid::add_candidates(const Ray& ray, std::vector<double>& candidates) const {
  const Ray local = local_from_outer() * ray;
  const auto [o, d] = local;
  const auto add_plane = [&](int index, double level) {
    candidates.push_back((level - local.origin[index]) / local.direction[index]);
  };
  for (const OracleSolid& child : children) child.add_candidates(local, candidates);
  if (kind == Kind::sphere)
    add_quadratic_roots(dot(d, d), 2 * dot(o, d), dot(o, o) - square(size.x), candidates);
  if (kind == Kind::torus) add_torus_roots(size, local, candidates);
  if (kind == Kind::half_space) add_plane(2, 0);
  for (int index = 0; index < 3 && (kind == Kind::box || kind == Kind::cube_mesh); ++index) {
    for (const double side : {-0.5, 0.5})
      add_plane(index, side * (kind == Kind::box ? size[index] : 1));
  }
  if (kind == Kind::cone) {
    add_plane(2, 0);
    add_plane(2, size.z);
    const double slope = (size.y - size.x) / size.z;
    const double radius = size.x + slope * o.z;
    add_quadratic_roots(d.x * d.x + d.y * d.y - square(slope * d.z),
                        2 * (o.x * d.x + o.y * d.y - radius * slope * d.z),
                        o.x * o.x + o.y * o.y - square(radius), candidates);
  }
}

}  // namespace lancer::test
