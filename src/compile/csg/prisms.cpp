#include "compile/csg/prisms.h"

#include <map>
#include <optional>

#include "math/bounds.h"

namespace lancer::compile {
namespace {

using kernel::none;
using kernel::OutlineRun;
using kernel::Prism;

/// Every ray looks at every run, so with more walls than this a hierarchy is quicker.
constexpr size_t max_walls = 2000;

struct Corner {
  Vec2 point;
  uint32_t wall = none;
};

/// From the start of each wall's bottom edge, to its end and its triangle.
using Walls = std::multimap<std::pair<double, double>, Corner>;

/// One triangle will stand for a whole wall or end, so normals must not vary over an end or up a
/// wall.
class PrismSurvey {
 public:
  PrismSurvey(const kernel::MeshArrays& arrays, const kernel::Mesh& mesh, Prism& prism)
      : arrays_(arrays), mesh_(mesh), prism_(prism) {}

  /// Returns false if the triangle is no part of a prism.
  bool add(uint32_t index) {
    const kernel::Triangle triangle = arrays_.triangle(index);
    const std::array corners{triangle.a, triangle.b, triangle.c};
    const auto count_at = [&](double level) {
      return std::ranges::count(corners, level, [&](Vec3 p) { return p[prism_.axis]; });
    };
    const auto on_top = count_at(prism_.top);
    if (on_top + count_at(prism_.bottom) != 3) return false;
    if (on_top == 0 || on_top == 3) return add_end(index, on_top == 3);

    int lone = 0;
    while ((corners[lone][prism_.axis] == prism_.top) != (on_top == 1)) ++lone;
    const int start = (lone + 1) % 3;
    const int end = (lone + 2) % 3;
    const auto is_in_line = [&](int other) {
      return prism_.across(corners[lone]) == prism_.across(corners[other]) &&
             have_one_normal(index, lone, other);
    };
    const Vec2 from = prism_.across(corners[start]);
    if (on_top == 1) walls.insert({{from.x, from.y}, {prism_.across(corners[end]), index}});
    return (is_in_line(start) || is_in_line(end)) && walls.size() <= max_walls;
  }

  Walls walls;

 private:
  bool add_end(uint32_t index, bool is_top) {
    const double area = length_squared(arrays_.triangle(index).area_vector());
    double& largest = is_top ? largest_top_ : largest_bottom_;
    if (area > largest) (is_top ? prism_.top_face : prism_.bottom_face) = index;
    largest = std::max(largest, area);
    return have_one_normal(index, 0, 1) && have_one_normal(index, 1, 2);
  }

  bool have_one_normal(uint32_t index, int a, int b) const {
    if (mesh_.first_normal == none) return true;
    const std::array<Vec3, 3> normals = arrays_.corner_normals(mesh_, index);
    return max_magnitude(normals[a] - normals[b]) < 1e-3;
  }

  const kernel::MeshArrays& arrays_;
  const kernel::Mesh& mesh_;
  Prism& prism_;
  double largest_bottom_ = -1, largest_top_ = -1;
};

/// All outlines in a row, each ending where it began.
std::vector<Corner> chain(Walls walls) {
  std::vector<Corner> corners;
  while (!walls.empty()) {
    auto wall = walls.begin();
    corners.push_back({{wall->first.first, wall->first.second}});
    while (wall != walls.end()) {
      const Corner end = wall->second;
      corners.back().wall = end.wall;
      corners.push_back({end.point});
      walls.erase(wall);
      wall = walls.find({end.point.x, end.point.y});
    }
  }
  return corners;
}

OutlineRun run_of(std::span<const Corner> corners) {
  OutlineRun run{};
  Bounds bounds;
  for (size_t i = 0; i < OutlineRun::width; ++i) {
    const Corner& corner = corners[std::min(i, corners.size() - 1)];
    run.x[i] = corner.point.x;
    run.y[i] = corner.point.y;
    run.walls[i] = i + 1 < OutlineRun::width ? corner.wall : none;
    bounds = merge(bounds, Vec3{corner.point.x, corner.point.y, 0});
  }
  const Vec3 half_size = 0.5 * bounds.size() + splat(1e-6 * bounds.magnitude());
  run.center = {bounds.center().x, bounds.center().y};
  run.half_size = {half_size.x, half_size.y};
  return run;
}

std::optional<Walls> walls_of(const kernel::MeshArrays& arrays, const kernel::Mesh& mesh,
                              Prism& prism) {
  PrismSurvey survey(arrays, mesh, prism);
  for (uint32_t i = 0; i < mesh.triangle_count; ++i) {
    if (!survey.add(mesh.first_triangle + i)) return std::nullopt;
  }
  return std::move(survey.walls);
}

}  // namespace

Prism find_prism(const kernel::MeshArrays& arrays, const kernel::Mesh& mesh,
                 std::vector<OutlineRun>& runs) {
  if (mesh.first_uv != none) return {};
  Bounds bounds;
  for (uint32_t i = 0; i < mesh.triangle_count; ++i) {
    const auto [a, b, c] = arrays.triangle(mesh.first_triangle + i);
    bounds = merge(merge(merge(bounds, a), b), c);
  }
  for (const int axis : {2, 1, 0}) {
    Prism prism{.first_run = static_cast<uint32_t>(runs.size()),
                .axis = axis,
                .bottom = bounds.low[axis],
                .top = bounds.high[axis]};
    std::optional<Walls> walls = walls_of(arrays, mesh, prism);
    if (!walls) continue;
    const std::vector<Corner> corners = chain(std::move(*walls));
    for (size_t first = 0; first + 1 < corners.size(); first += OutlineRun::width - 1)
      runs.push_back(run_of(std::span(corners).subspan(first)));
    prism.run_count = static_cast<uint32_t>(runs.size()) - prism.first_run;
    return prism;
  }
  return {};
}

}  // namespace lancer::compile
