#include "render/caliper.h"

#include <tbb/parallel_for.h>

#include "device/cpu/accelerator.h"

namespace lancer::render {
namespace {

double box_reach(const Bounds& box, Vec3 direction) {
  return scene::subject_in(box).reach(direction);
}

}  // namespace

Caliper::Caliper(const scene::Description& description, const cpu::Accelerator& accelerator)
    : accelerator_(accelerator),
      geometry_(accelerator.geometry()),
      materials_(compile::compile_materials(description, true)),
      scene_{.geometry = geometry_.view(),
             .materials = materials_.materials,
             .maps = materials_.maps} {}

double Caliper::reach(Vec3 direction) const {
  double known = -infinity;
  double possible = -infinity;
  for (size_t i = 0; i < geometry_.primitives.size(); ++i) {
    const Bounds& box = geometry_.primitive_bounds[i];
    const double most = box.is_infinite() ? -infinity : box_reach(box, direction);
    if (most <= known) continue;
    const kernel::Shape& shape = geometry_.primitives[i].shape;
    if (shape.kind == kernel::ShapeKind::mesh) {
      known = std::max(known, mesh_reach(shape, direction));
    } else {
      possible = std::max(possible, most);
    }
  }
  if (possible > known) known = std::max(known, std::min(possible, felt_reach(direction)));
  return known > -infinity ? known : box_reach(geometry_.bounds, direction);
}

double Caliper::mesh_reach(const kernel::Shape& shape, Vec3 direction) const {
  const kernel::Mesh& mesh = geometry_.meshes[shape.index];
  const Affine world_from_local = inverse(shape.local_from_outer);
  double most = -infinity;
  for (const auto& corners :
       std::span(geometry_.triangles).subspan(mesh.first_triangle, mesh.triangle_count)) {
    for (const uint32_t corner : corners) {
      const Vec3 point = world_from_local.point(widen(geometry_.positions[corner]));
      if (!geometry_.section || geometry_.section->height(point) <= 0)
        most = std::max(most, dot(point, direction));
    }
  }
  return most;
}

/// A coarse scan of everything, then finer and finer ones around its best few touches.
double Caliper::felt_reach(Vec3 direction) const {
  constexpr int coarse_side = 128, fine_side = 8;
  constexpr size_t candidates = 12;
  // Askew, so that a thin wall along an axis cannot hide between two rows.
  const Basis upright = basis_around(direction);
  const Basis axes{upright.to_world({0.8, 0.6, 0}), upright.to_world({-0.6, 0.8, 0}), direction};
  const Bounds box = inverse({axes.x, axes.y, axes.z, {}}) * geometry_.bounds;
  const double half_width = std::max(box.size().x, box.size().y) / 2;
  std::vector<Touch> touches =
      feel(axes, {box.center().x, box.center().y}, half_width, coarse_side);

  double most = -infinity;
  const double spacing = 2 * half_width / coarse_side;
  for (size_t i = 0; i < candidates && !touches.empty(); ++i) {
    Touch best = std::ranges::max(touches, {}, &Touch::reach);
    std::erase_if(touches, [&](const Touch& touch) {
      const Vec2 gap = touch.place - best.place;
      return touch.reach < best.reach - 3 * spacing ||
             square(gap.x) + square(gap.y) < square(4 * spacing);
    });
    for (int level = 0; level < 8 && best.reach > -infinity; ++level) {
      for (const Touch& touch :
           feel(axes, best.place, 3 * spacing / std::pow(2.5, level), fine_side))
        best = std::ranges::max(best, touch, {}, &Touch::reach);
    }
    most = std::max(most, best.reach);
  }
  return most;
}

std::vector<Caliper::Touch> Caliper::feel(const Basis& axes, Vec2 center, double half_width,
                                          int side) const {
  const double start = box_reach(geometry_.bounds, axes.z) + 0.01 * geometry_.bounds.diagonal();
  std::vector<Touch> touches(static_cast<size_t>(side) * side);
  const Tiles tiles({side, side});
  tbb::parallel_for(
      tbb::blocked_range(0, tiles.count()), [&](const tbb::blocked_range<int>& range) {
        cpu::Tracer tracer(accelerator_, scene_);
        for (int tile = range.begin(); tile < range.end(); ++tile) {
          cpu::PerRay<Pixel> room;
          const std::span<const Pixel> cells = tiles.pixels(tile, room);
          const auto touch = [&](int i) -> Touch& {
            return touches[cells[i].y * side + cells[i].x];
          };
          cpu::RayBatch rays;
          cpu::Tracer::Hits hits;
          for (const auto [x, y] : cells) {
            const Vec2 place =
                center + half_width * Vec2{(2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1};
            touch(rays.add({axes.to_world({place.x, place.y, start}), -axes.z})).place = place;
          }
          tracer.intersect(rays, hits);
          for (int i = 0; i < rays.count; ++i) {
            if (hits[i].primitive != kernel::none) touch(i).reach = start - rays.t_max[i];
          }
        }
      });
  return touches;
}

}  // namespace lancer::render
