#include "compile/geometry/geometry.h"

#include <map>

#include "compile/csg/solids.h"
#include "compile/geometry/items.h"
#include "compile/geometry/texture_frames.h"
#include "kernel/geometry/ray_offset.h"

namespace lancer::compile {
namespace {

using scene::Placed;

/// An instance costs more, in memory and in time, than a copy of so few triangles.
constexpr size_t tiny_mesh = 32;

/// A compiled boolean, in its own space.
struct SolidRecord {
  uint32_t index = kernel::none;
  Bounds bounds;
  Optics optics;
};

class GeometryCompiler {
 public:
  GeometryCompiler(const scene::Description& scene, const GeometryOptions& options)
      : scene_(scene),
        options_(options),
        shape_bounds_(scene),
        meshes_(scene, shape_bounds_, geometry_) {}

  Geometry compile() && {
    std::vector<Item> items =
        list_items(scene_, shape_bounds_, options_.viewpoint, geometry_.texture_frames);
    for (Item& item : items) {
      if (!item.is_boolean) continue;
      const SolidRecord& solid = shared_solid(item.placed);
      item.bounds = item.placed.world_from_object * solid.bounds;
      item.optics = solid.optics;
    }
    if (options_.section) geometry_.section = kept_side(*options_.section, items);
    std::erase_if(items, [&](const Item& item) { return kept(item.bounds).is_empty(); });

    geometry_.primitives.reserve(items.size());
    geometry_.primitive_bounds.reserve(items.size());
    std::vector<bool> done(items.size());
    for (const std::vector<uint32_t>& group : touching_glasses(items)) {
      if (!geometry_.section && nest_balls(scene_, group, items)) continue;
      std::vector<Placed> bodies;
      for (const uint32_t i : group) {
        bodies.push_back(items[i].placed);
        done[i] = true;
      }
      add_own_solid(bodies, items[group[0]].texture_frame);
    }
    for (size_t i = 0; i < items.size(); ++i) {
      if (!done[i]) add_item(items[i]);
      if (items[i].is_operand) geometry_.loose_operands.push_back(items[i].bounds);
    }
    add_meshes();
    if (options_.is_animated) geometry_.mesh_sources = scene_.meshes;
    return std::move(geometry_);
  }

 private:
  static HalfSpace kept_side(const Section& section, const std::vector<Item>& items) {
    Bounds all;
    for (const Item& item : items) {
      if (!item.bounds.is_infinite()) all = merge(all, item.bounds);
    }
    const double middle = all.is_empty() ? 0 : dot(section.normal, all.center());
    const double norm = length(section.normal);
    return {section.normal / norm, section.offset.value_or(middle) / norm};
  }

  Bounds kept(const Bounds& bounds) const {
    return geometry_.section ? overlap(bounds, *geometry_.section) : bounds;
  }

  bool is_cut(const Item& item) const {
    return geometry_.section && item.is_closed &&
           !overlap(item.bounds, geometry_.section->complement()).is_empty();
  }

  SolidRecord add_tree(std::span<const Placed> bodies, const Affine* section_plane) {
    const BooleanTree tree(scene_, shape_bounds_, bodies, section_plane);
    if (tree.root() == BooleanTree::nothing) return {};
    return {add_solid(scene_, tree, meshes_, geometry_), tree[tree.root()].tight_bounds,
            tree[tree.root()].optics};
  }

  /// All placements of a boolean share one solid, if they give it the same materials.
  const SolidRecord& shared_solid(const Placed& placed) {
    const auto [entry, is_new] = solids_.try_emplace({placed.id, placed.finish});
    const Placed in_own_space{placed.id, {}, placed.finish};
    if (is_new) entry->second = add_tree({&in_own_space, 1}, nullptr);
    return entry->second;
  }

  /// A solid in world space, cut by the section if there is one.
  void add_own_solid(std::span<const Placed> bodies, uint32_t texture_frame) {
    std::optional<Affine> plane;
    if (const std::optional<HalfSpace>& side = geometry_.section) {
      const Basis axes = basis_around(-side->normal);
      plane = Affine{axes.x, axes.y, axes.z, side->offset * side->normal};
    }
    add_solid_primitive(add_tree(bodies, plane ? &*plane : nullptr),
                        {bodies[0].id, {}, bodies[0].finish}, texture_frame);
  }

  void add_solid_primitive(const SolidRecord& solid, const Placed& placed, uint32_t texture_frame) {
    if (solid.index == kernel::none) return;
    const Bounds bounds = grow(solid.bounds, geometry_.solids[solid.index].largest_tolerance);
    const Item item{.placed = placed,
                    .bounds = placed.world_from_object * bounds,
                    .optics = solid.optics,
                    .is_closed = true,
                    .texture_frame = texture_frame};
    const kernel::Shape shape{.local_from_outer = inverse(placed.world_from_object),
                              .index = solid.index,
                              .kind = kernel::ShapeKind::solid};
    const uint32_t primitive = add_primitive(item, shape);
    if (item.optics.has_volume) geometry_.volumes.push_back(primitive);
    if (item.optics.has_surface) layer_of(item).shapes.push_back(primitive);
  }

  void add_item(const Item& item) {
    const scene::Object& object = scene_.objects[item.placed.id];
    const Affine& frame = item.placed.world_from_object;
    const auto* mesh = std::get_if<Id<scene::Mesh>>(&object.content);
    // Faces that turn either way do not tell whether a ray is going in or out; counting them does.
    const bool needs_counting = mesh != nullptr && item.optics.is_medium &&
                                scene_.meshes[*mesh].closure == scene::Closure::unoriented;
    if (item.optics.has_volume && !item.is_closed) return;
    if (is_cut(item) || needs_counting) {
      add_own_solid({&item.placed, 1}, item.texture_frame);
    } else if (item.is_boolean || item.optics.has_volume) {
      add_solid_primitive(shared_solid(item.placed), item.placed, item.texture_frame);
    } else if (mesh != nullptr) {
      mesh_items_.push_back(&item);
      ++placements_[*mesh];
    } else {
      layer_of(item).shapes.push_back(
          add_primitive(item, analytic_shape(object, frame, item.is_operand)));
      geometry_.primitives.back().ball = ball_of(object, frame);
    }
  }

  void add_meshes() {
    for (const Item* item : mesh_items_)
      layer_of(*item).mesh_bounds = merge(layer_of(*item).mesh_bounds, item->bounds);
    const Bounds all = merge(geometry_.opaque.mesh_bounds, geometry_.clear.mesh_bounds);
    // Floats are finest near their zero, and a picture needs most detail near the camera.
    if (!all.is_empty()) {
      geometry_.mesh_origin = options_.viewpoint.is_empty()
                                  ? all.center()
                                  : nearest_point(all, options_.viewpoint.center());
    }
    if (const Bounds& clear = geometry_.clear.mesh_bounds; !clear.is_empty()) {
      geometry_.min_ray_offset =
          kernel::float_error * (translation(-geometry_.mesh_origin) * clear).magnitude();
    }
    for (const Item* item : mesh_items_) add_mesh_primitive(*item);
  }

  Id<scene::Mesh> mesh_of(const Item& item) const {
    return std::get<Id<scene::Mesh>>(scene_.objects[item.placed.id].content);
  }

  bool is_baked(const Item& item) const {
    return (placements_.at(mesh_of(item)) == 1 && !options_.is_animated) ||
           scene_.meshes[mesh_of(item)].triangles.size() <= tiny_mesh;
  }

  void add_mesh_primitive(const Item& item) {
    const Id<scene::Mesh> id = mesh_of(item);
    const scene::Mesh& mesh = scene_.meshes[id];
    const bool flip = item.optics.is_medium && mesh.closure == scene::Closure::inward;
    const bool faces_out = flip || mesh.closure == scene::Closure::outward;
    const Affine& frame = item.placed.world_from_object;
    Layer& layer = layer_of(item);
    if (is_baked(item)) {
      layer.baked.push_back(add_primitive(item, meshes_.baked(id, frame, flip), faces_out));
    } else {
      layer.instances.push_back(add_primitive(item, meshes_.instance(id, frame, flip), faces_out));
      geometry_.source_of_instance[geometry_.meshes.back().first_triangle] = id;
    }
  }

  /// A later material lies on an earlier one, and copies of a mesh count once.
  static uint8_t decal_level(const Item& item) {
    constexpr uint32_t levels = 16;
    const bool is_decal = item.optics.is_clear && item.optics.has_alpha && !item.is_closed;
    return is_decal ? 1 + item.placed.finish.front.index % levels : 0;
  }

  Layer& layer_of(const Item& item) {
    return item.optics.is_clear ? geometry_.clear : geometry_.opaque;
  }

  uint32_t add_primitive(const Item& item, const kernel::Shape& shape,
                         bool front_is_outside = true) {
    const scene::Finish finish = item.placed.finish;
    RankClass opaque =
        shape.kind == kernel::ShapeKind::mesh ? RankClass::opaque_triangles : RankClass::opaque;
    if (scene_.emits(finish)) opaque = RankClass::emitter;
    geometry_.primitives.push_back(
        {.front = finish.front.index,
         .back = finish.back.value_or(finish.front).index,
         .object = item.placed.id.index,
         .rank = rank(item.optics.is_clear ? RankClass::clear : opaque, item.bounds),
         .front_medium = item.optics.separates_media ? finish.back.index : item.around.index,
         .holds_medium = (item.is_closed && item.optics.is_medium) || item.optics.separates_media,
         .has_inside = item.is_closed && front_is_outside,
         .culled = item.culled,
         .decal_level = decal_level(item),
         .shape = shape});
    if (!geometry_.texture_frames.empty()) geometry_.texture_frame_of.push_back(item.texture_frame);
    geometry_.primitive_bounds.push_back(item.bounds);
    if (!item.bounds.is_infinite()) geometry_.bounds = merge(geometry_.bounds, kept(item.bounds));
    return static_cast<uint32_t>(geometry_.primitives.size() - 1);
  }

  const scene::Description& scene_;
  const GeometryOptions& options_;
  ShapeBounds shape_bounds_;
  Geometry geometry_;
  MeshStore meshes_;
  std::map<std::pair<scene::ObjectId, scene::Finish>, SolidRecord> solids_;
  std::vector<const Item*> mesh_items_;
  std::map<Id<scene::Mesh>, size_t> placements_;
};

}  // namespace

kernel::Geometry Geometry::view() const {
  return {.primitives = primitives,
          .primitive_bounds = primitive_bounds,
          .volumes = volumes,
          .meshes = {meshes, triangles, positions, normals, uvs, colors, tangents},
          .solids = {solids, leaves, gates, owners, mesh_trees, nodes, prisms, outline_runs},
          .texture_frame_of = texture_frame_of,
          .texture_frames = texture_frames,
          .mesh_origin = mesh_origin,
          .section = section ? &*section : nullptr,
          .floor = floor,
          .min_ray_offset = min_ray_offset};
}

bool Geometry::can_be_seen_from(const Bounds& viewpoint) const {
  if (ground && (ground->height(viewpoint.center()) > 0) != (floor != kernel::none)) return false;
  return std::ranges::all_of(loose_operands,
                             [&](const Bounds& box) { return overlap(box, viewpoint).is_empty(); });
}

bool materials_sort_alike(const scene::Description& before, const scene::Description& after) {
  if (uses_object_space(before) != uses_object_space(after)) return false;
  if (before.materials.is_unchanged_copy_of(after.materials)) return true;
  if (before.materials.size() != after.materials.size()) return false;
  const auto sort_of = [](const scene::Description& scene, scene::Finish finish) {
    return std::tuple(optics_of(scene, finish), scene.materials[finish.front].alpha == 0,
                      scene.emits(finish));
  };
  for (uint32_t i = 0; i < after.materials.size(); ++i) {
    if (sort_of(before, {{i}}) != sort_of(after, {{i}})) return false;
  }
  return true;
}

Geometry compile_geometry(const scene::Description& scene, const GeometryOptions& options) {
  return GeometryCompiler(scene, options).compile();
}

}  // namespace lancer::compile
