#include "compile/lights/emitters.h"

#include <algorithm>

#include "compile/lights/coincident_emitters.h"

namespace lancer::compile {
namespace {

using kernel::Emitter;
using kernel::EmitterKind;
using kernel::none;

/// Up to this many of the lab's lights are all sampled at every hit, which leaves no noise.
constexpr size_t few_lights = 6;
/// The tree knows nothing of where a ray crosses a beam, so in a medium more are worth their cost.
constexpr size_t few_lights_in_haze = 24;

/// A shape that gives light, in the world.
struct Glowing {
  kernel::Shape shape;
  Emitter emitter;
  Bounds within;  ///< The bounds of its primitive, which may be much less than its own.
};

/// A box around the shape, in its own space.
Bounds local_bounds(const kernel::Shape& shape) {
  const Vec3 size = shape.size;
  const auto centred = [](Vec3 half) { return Bounds{-half, half}; };
  switch (shape.kind) {
    case kernel::ShapeKind::sphere:
      return centred(splat(size.x));
    case kernel::ShapeKind::cone:
      return {{-std::max(size.x, size.y), -std::max(size.x, size.y), 0},
              {std::max(size.x, size.y), std::max(size.x, size.y), size.z}};
    case kernel::ShapeKind::torus:
      return centred({size.x + size.y, size.x + size.y, size.y});
    case kernel::ShapeKind::disk:
      return centred({size.x, size.x, 0});
    default:
      return centred(size);
  }
}

class EmitterCompiler {
 public:
  EmitterCompiler(const Geometry& geometry, std::span<const kernel::Material> materials)
      : geometry_(geometry), materials_(materials) {}

  Emitters compile(std::span<const kernel::Light> lights, bool has_haze) && {
    if (std::ranges::any_of(materials_, [](const kernel::Material& material) {
          return !is_black(material.emission);
        }))
      add_primitives();
    for (uint32_t i = 0; i < lights.size(); ++i) {
      if (is_black(lights[i].color)) continue;
      lights[i].is_directional || lights.size() <= (has_haze ? few_lights_in_haze : few_lights)
          ? result_.every_time.push_back(i)
          : add_light(lights[i], i);
    }
    probe_coincident_emitters(items_, geometry_.bounds.diagonal(), result_);
    result_.tree = build_light_tree(items_);
    constexpr uint32_t emitter_bit = kernel::LightCluster<float>::emitter_bit;
    for (uint32_t place = 0; place < result_.tree.clusters.size(); ++place) {
      const uint32_t child = result_.tree.clusters[place].child;
      if (child >= emitter_bit && child != none) result_.all[child - emitter_bit].place = place;
    }
    return std::move(result_);
  }

 private:
  uint32_t count() const { return static_cast<uint32_t>(result_.all.size()); }

  void add(const Emitter& emitter, const Bounds& bounds, const Glow& glow) {
    if (max_component(glow.power) > 0 && !bounds.is_empty())
      items_.push_back({bounds, glow, count()});
    result_.all.push_back(emitter);
  }

  void add_light(const kernel::Light& light, uint32_t index) {
    // The term that wins far away stands for the whole attenuation.
    const Vec3 terms = widen(light.attenuation);
    int order = 2;
    while (terms[order] == 0) --order;
    Glow glow{.power = (pi * average(light.color) / terms[order]) * unit_axis(order)};
    if (light.is_spot && light.cos_cutoff > 0.1) {
      // Nodes shine up to a right angle past their cone. Some spread keeps them from being quads.
      glow.axis = light.direction;
      glow.spread = 0.1;
    }
    add({.index = index}, {light.position, light.position}, glow);
  }

  Emitter sides(uint32_t front, uint32_t back, bool has_inside) const {
    const auto is_uneven = [&](uint32_t id) {
      const kernel::Material& material = materials_[id];
      return material.emission_map != none || material.alpha_map != none ||
             material.tints_emission || material.vertex_colors == VertexColors::diffuse_and_alpha ||
             (material.alpha < 1 && !is_black(material.emission));
    };
    const bool is_unseen = materials_[front].shines_unseen || materials_[back].shines_unseen;
    return {.needs_probe = !is_unseen && (is_uneven(front) || is_uneven(back)) ? 1U : 0,
            .is_unseen = is_unseen ? 1U : 0,
            .front = materials_[front].emission,
            .back = has_inside && front == back ? black : materials_[back].emission};
  }

  static float brightness(const Emitter& emitter) { return average(emitter.front + emitter.back); }

  void add_primitives() {
    result_.first_of_primitive.resize(geometry_.primitives.size(), none);
    result_.first_of_leaf.resize(geometry_.leaves.size(), none);
    for (uint32_t index = 0; index < geometry_.primitives.size(); ++index) {
      const kernel::Primitive& primitive = geometry_.primitives[index];
      const Bounds& bounds = geometry_.primitive_bounds[index];
      const uint32_t first = count();
      Emitter emitter = sides(primitive.front, primitive.back, primitive.has_inside);
      // A ball is only sampled from outside; within it, scattered rays must find its light.
      const bool needs_inner_samples = emitter.is_unseen != 0 && !is_black(emitter.back);
      if (primitive.shape.kind == kernel::ShapeKind::solid) {
        add_solid(primitive, bounds);
      } else if (primitive.ball.radius > 0 && brightness(emitter) > 0 && !needs_inner_samples) {
        emitter.kind = EmitterKind::ball;
        emitter.index = static_cast<uint32_t>(result_.balls.size());
        result_.balls.push_back(primitive.ball);
        add(emitter, bounds,
            {.power = {0, 0, pi * square(primitive.ball.radius) * average(emitter.front)}});
      } else {
        add_glowing({primitive.shape, emitter, bounds});
      }
      if (count() > first) result_.first_of_primitive[index] = first;
    }
  }

  /// Each leaf's whole surface is sampled, and a probe finds whether the point is on the solid.
  void add_solid(const kernel::Primitive& primitive, const Bounds& bounds) {
    const uint32_t first = count();
    const kernel::Solid& solid = geometry_.solids[primitive.shape.index];
    const auto leaves = std::span(geometry_.leaves).subspan(solid.first_leaf, solid.leaf_count);
    const auto own_sides = [&](const kernel::Leaf& leaf) {
      return leaf.front == none ? Emitter{} : sides(leaf.front, leaf.back, true);
    };
    const Emitter of_cut_faces = own_sides(*std::ranges::max_element(
        leaves, {}, [&](const kernel::Leaf& leaf) { return brightness(own_sides(leaf)); }));
    for (uint32_t i = 0; i < leaves.size(); ++i) {
      Glowing glowing{leaves[i].shape,
                      leaves[i].front == none ? of_cut_faces : own_sides(leaves[i]), bounds};
      glowing.shape.local_from_outer =
          glowing.shape.local_from_outer * primitive.shape.local_from_outer;
      glowing.emitter.needs_probe = 1;
      // A cutter's faces shine inwards, so either side of a leaf may be the lit one.
      glowing.emitter.front = glowing.emitter.back =
          0.5 * (glowing.emitter.front + glowing.emitter.back);
      const uint32_t before = count();
      add_glowing(glowing);
      if (count() > before) result_.first_of_leaf[solid.first_leaf + i] = before - first;
    }
  }

  void add_glowing(const Glowing& glowing) {
    if (brightness(glowing.emitter) == 0) return;
    glowing.shape.kind == kernel::ShapeKind::mesh ? add_triangles(glowing) : add_shape(glowing);
  }

  static Glow flat_glow(const Emitter& emitter, Vec3 normal, double area) {
    return {.axis = is_black(emitter.front) ? -normal : normal,
            .spread = 0,
            .power = {0, 0, area * average(max(emitter.front, emitter.back))},
            .two_sided = !is_black(emitter.front) && !is_black(emitter.back)};
  }

  void add_shape(Glowing glowing) {
    const kernel::Shape& shape = glowing.shape;
    const double local_area = with_analytic(shape, [](const auto& kind) { return area(kind); });
    if (local_area == infinity) return;
    const Affine world_from_local = inverse(shape.local_from_outer);
    const double volume_scale = std::abs(determinant(world_from_local));
    const Bounds bounds = overlap(world_from_local * local_bounds(shape),
                                  grow(glowing.within, 1e-9 * glowing.within.magnitude()));
    const Vec3 normal = shape.local_from_outer.transposed({0, 0, 1});
    if (kernel::is_flat(shape.kind)) {
      const double area = local_area * volume_scale * length(normal);
      const Glow glow = flat_glow(glowing.emitter, normalize(normal), area);
      const bool is_disk = shape.kind == kernel::ShapeKind::disk;
      if (is_disk && shape.size.y > 0) {
        add_curved(glowing, bounds, glow);
        return;
      }
      const Vec3 size = is_disk ? splat(shape.size.x) : 2 * shape.size;
      const Vec3 origin = world_from_local.point(is_disk ? Vec3{} : -shape.size);
      glowing.emitter.kind = is_disk ? EmitterKind::disk : EmitterKind::rectangle;
      add_flat(glowing.emitter, bounds, glow,
               {{origin, normalize(normal), 1 / area, kernel::double_error * bounds.magnitude()},
                size.x * world_from_local.x,
                size.y * world_from_local.y});
      return;
    }
    // On average a convex shape shows a quarter of its area.
    const double shown =
        std::min(local_area * square(mean_scale(world_from_local)), 2 * bounds.half_area()) / 4;
    add_curved(glowing, bounds, {.power = {0, 0, shown * brightness(glowing.emitter)}});
  }

  void add_curved(Glowing glowing, const Bounds& bounds, const Glow& glow) {
    const Affine world_from_local = inverse(glowing.shape.local_from_outer);
    glowing.emitter.kind = EmitterKind::shape;
    glowing.emitter.index = static_cast<uint32_t>(result_.shapes.size());
    result_.shapes.push_back(
        {glowing.shape, world_from_local, std::abs(determinant(world_from_local))});
    add(glowing.emitter, bounds, glow);
  }

  void add_flat(Emitter emitter, const Bounds& bounds, const Glow& glow,
                const kernel::FlatEmitter<double>& flat) {
    emitter.index = static_cast<uint32_t>(result_.flats.size());
    result_.flats.push_back(flat);
    add(emitter, bounds, glow);
  }

  void add_triangles(Glowing glowing) {
    const kernel::Mesh& mesh = geometry_.meshes[glowing.shape.index];
    const kernel::MeshArrays arrays = geometry_.view().meshes;
    const Affine world_from_local = inverse(glowing.shape.local_from_outer);
    const bool is_turned = mesh.is_flipped != (determinant(world_from_local) < 0);
    glowing.emitter.kind = EmitterKind::triangle;
    for (uint32_t i = 0; i < mesh.triangle_count; ++i) {
      const kernel::Triangle local = arrays.triangle(mesh.first_triangle + i);
      const kernel::Triangle world{world_from_local.point(local.a), world_from_local.point(local.b),
                                   world_from_local.point(local.c)};
      const Vec3 normal = normalize_or((is_turned ? -1.0 : 1.0) * world.area_vector(), {0, 0, 1});
      const double area = length(world.area_vector()) / 2;
      const Bounds bounds = merge(merge(Bounds{world.a, world.a}, world.b), world.c);
      const double ray_offset =
          2 * kernel::float_error * (translation(-geometry_.mesh_origin) * bounds).magnitude();
      add_flat(glowing.emitter, bounds, flat_glow(glowing.emitter, normal, area),
               {{world.a, normal, 1 / area, ray_offset}, world.b - world.a, world.c - world.a});
    }
  }

  const Geometry& geometry_;
  std::span<const kernel::Material> materials_;
  Emitters result_;
  std::vector<LightTreeItem> items_;
};

}  // namespace

Emitters compile_emitters(const Geometry& geometry, const kernel::Scene& scene) {
  const bool has_haze = std::ranges::any_of(scene.media, [](const kernel::Medium& medium) {
    return !medium.is_subsurface && !is_black(medium.scattering);
  });
  return EmitterCompiler(geometry, scene.materials).compile(scene.lights, has_haze);
}

}  // namespace lancer::compile
