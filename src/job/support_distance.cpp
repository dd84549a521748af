#include "job/support_distance.h"

#include <tbb/parallel_for.h>

#include "device/cpu/tracer.h"
#include "render/tiles.h"
#include "studio/framing.h"

namespace lancer::job {
namespace {

double of_box(const Bounds& box, Vec3 direction) {
  return studio::subject_in(box).support_distance(direction);
}

}  // namespace

SupportDistance::SupportDistance(const scene::Description& description,
                                 const cpu::Accelerator& accelerator)
    : accelerator_(accelerator),
      geometry_(accelerator.geometry()),
      materials_(compile::compile_materials(description, scene::Mode::classic, nullptr)),
      scene_{.geometry = geometry_.view()} {
  materials_.fill(scene_);
}

double SupportDistance::operator()(Vec3 direction) const {
  double known = -infinity;
  double possible = -infinity;
  for (size_t i = 0; i < geometry_.primitives.size(); ++i) {
    const Bounds& box = geometry_.primitive_bounds[i];
    const double farthest = box.is_infinite() ? -infinity : of_box(box, direction);
    if (farthest <= known) continue;
    const kernel::Shape& shape = geometry_.primitives[i].shape;
    if (shape.kind == kernel::ShapeKind::mesh) {
      known = std::max(known, of_mesh(shape, direction));
    } else {
      possible = std::max(possible, farthest);
    }
  }
  if (possible > known) known = std::max(known, std::min(possible, traced(direction)));
  return known > -infinity ? known : of_box(geometry_.bounds, direction);
}

double SupportDistance::of_mesh(const kernel::Shape& shape, Vec3 direction) const {
  const kernel::Mesh& mesh = geometry_.meshes[shape.index];
  const Affine world_from_local = inverse(shape.local_from_outer);
  double farthest = -infinity;
  for (const auto& corners :
       std::span(geometry_.triangles).subspan(mesh.first_triangle, mesh.triangle_count)) {
    for (const uint32_t corner : corners) {
      const Vec3 point = world_from_local.point(widen(geometry_.positions[corner]));
      if (!geometry_.section || geometry_.section->height(point) <= 0)
        farthest = std::max(farthest, dot(point, direction));
    }
  }
  return farthest;
}

/// A coarse scan of everything, then finer and finer ones around its best few contacts.
double SupportDistance::traced(Vec3 direction) const {
  constexpr int coarse_side = 128, fine_side = 8;
  constexpr size_t candidates = 12;
  // Askew, so that a thin wall along an axis cannot hide between two rows.
  const Basis upright = basis_around(direction);
  const Basis axes{upright.to_world({0.8, 0.6, 0}), upright.to_world({-0.6, 0.8, 0}), direction};
  const Bounds box = inverse({axes.x, axes.y, axes.z, {}}) * geometry_.bounds;
  const double half_width = std::max(box.size().x, box.size().y) / 2;
  std::vector<Contact> contacts =
      trace_grid(axes, {box.center().x, box.center().y}, half_width, coarse_side);

  double farthest = -infinity;
  const double spacing = 2 * half_width / coarse_side;
  for (size_t i = 0; i < candidates && !contacts.empty(); ++i) {
    Contact best = std::ranges::max(contacts, {}, &Contact::distance);
    std::erase_if(contacts, [&](const Contact& contact) {
      const Vec2 gap = contact.place - best.place;
      return contact.distance < best.distance - 3 * spacing ||
             square(gap.x) + square(gap.y) < square(4 * spacing);
    });
    for (int level = 0; level < 8 && best.distance > -infinity; ++level) {
      for (const Contact& contact :
           trace_grid(axes, best.place, 3 * spacing / std::pow(2.5, level), fine_side))
        best = std::ranges::max(best, contact, {}, &Contact::distance);
    }
    farthest = std::max(farthest, best.distance);
  }
  return farthest;
}

std::vector<SupportDistance::Contact> SupportDistance::trace_grid(const Basis& axes, Vec2 center,
                                                                  double half_width,
                                                                  int side) const {
  const double start = of_box(geometry_.bounds, axes.z) + 0.01 * geometry_.bounds.diagonal();
  std::vector<Contact> contacts(static_cast<size_t>(side) * side);
  const render::Tiles tiles({side, side});
  tbb::parallel_for(
      tbb::blocked_range(0, tiles.count()), [&](const tbb::blocked_range<int>& range) {
        cpu::Tracer tracer(accelerator_, scene_);
        for (int tile = range.begin(); tile < range.end(); ++tile) {
          cpu::PerRay<render::Pixel> room;
          const std::span<const render::Pixel> cells = tiles.pixels(tile, room);
          const auto contact = [&](int i) -> Contact& {
            return contacts[cells[i].y * side + cells[i].x];
          };
          cpu::RayBatch rays;
          cpu::Tracer::Hits hits;
          for (const auto [x, y] : cells) {
            const Vec2 place =
                center + half_width * Vec2{(2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1};
            contact(rays.add({axes.to_world({place.x, place.y, start}), -axes.z})).place = place;
          }
          tracer.intersect(rays, hits);
          for (int i = 0; i < rays.count; ++i) {
            if (hits[i].primitive != kernel::none) contact(i).distance = start - rays.t_max[i];
          }
        }
      });
  return contacts;
}

}  // namespace lancer::job
