#include "compile/geometry/items.h"

#include <map>

#include "base/disjoint_sets.h"
#include "compile/bvh/builder.h"
#include "compile/geometry/texture_frames.h"

namespace lancer::compile {
namespace {

using scene::Object;
using scene::Operation;
using scene::Placed;

/// Loose triangles are traced in floats, where flush faces of two colours would speckle.
class LooseMeshes {
 public:
  /// Returns false if the mesh may touch one of another colour.
  bool add(scene::Finish finish, const Bounds& bounds) {
    constexpr size_t max_colors = 256;
    Bounds& own = by_finish_[finish];
    own = merge(own, grow(bounds, float_margin(bounds)));
    return by_finish_.size() <= max_colors &&
           std::ranges::all_of(by_finish_, [&](const auto& other) {
             return other.first == finish || overlap(other.second, bounds).is_empty();
           });
  }

 private:
  std::map<scene::Finish, Bounds> by_finish_;
};

bool can_take_apart(const scene::Description& scene, const ShapeBounds& shape_bounds,
                    const Placed& boolean, const Bounds& viewpoint) {
  bool possible = true;
  LooseMeshes loose_meshes;
  int open_cuts = 0;
  const auto enter = [&](const Placed& placed, const Object& object) {
    if (const auto* group = std::get_if<scene::Group>(&object.content))
      open_cuts += cuts(group->operation) ? 1 : 0;
    if (!object.is_shape()) return possible;
    const Bounds bounds = shape_bounds(object, placed.world_from_object, true);
    const Optics optics = optics_of(scene, placed.finish);
    possible = possible && !optics.is_clear && !optics.must_stay_whole &&
               overlap(bounds, viewpoint).is_empty();
    // Where emitters overlap, each would be sampled as a light, and the light counted twice.
    possible = possible && !scene.emits(placed.finish);
    if (open_cuts == 0 && std::holds_alternative<Id<scene::Mesh>>(object.content))
      possible = possible && loose_meshes.add(placed.finish, bounds);
    return possible;
  };
  traverse(scene, boolean, enter, [&](const Placed& /*placed*/, const scene::Group& group) {
    open_cuts -= cuts(group.operation) ? 1 : 0;
  });
  return possible;
}

/// Notes if a mesh is opaque but for one side that is not there.
void find_culled_side(const scene::Description& scene, Item& item) {
  const scene::Finish finish = item.placed.finish;
  const scene::Material& front = scene.materials[finish.front];
  const scene::Material& back = scene.materials[finish.back.value_or(finish.front)];
  if (back.alpha == 0 && !front.lets_light_through()) item.culled = kernel::Side::back;
  if (front.alpha == 0 && !back.lets_light_through()) item.culled = kernel::Side::front;
  if (item.culled != kernel::Side::neither) item.optics = {.has_surface = true};
}

/// Joins each clear solid to the media whose bounds it meets. Plain blending, with an index of 1,
/// only joins one that may hold it as a bubble; elsewhere all its faces must stay visible.
DisjointSets join_touching(const std::vector<Item>& items, const std::vector<uint32_t>& clear) {
  constexpr double touching = 1e-6;
  std::vector<BvhItem> media;
  std::vector<uint32_t> infinite_media;
  for (const uint32_t i : clear) {
    const Bounds& bounds = items[i].bounds;
    if (!items[i].optics.is_medium) continue;
    bounds.is_infinite() ? infinite_media.push_back(i)
                         : media.push_back({grow(bounds, touching * bounds.diagonal()), i});
  }
  std::vector<kernel::BvhNode> nodes;
  const kernel::Bvh tree = build_bvh(media, nodes);

  DisjointSets groups(items.size());
  // In a heap where everything meets everything, listing the pairs would take quadratic time.
  auto pairs_left = static_cast<int64_t>(200 * clear.size());
  for (const uint32_t i : clear) {
    const Item& item = items[i];
    const auto meet = [&](uint32_t medium) {
      --pairs_left;
      const Bounds around = grow(items[medium].bounds,
                                 item.bounds.is_infinite() ? 0 : touching * item.bounds.diagonal());
      if (item.optics.is_medium ? !overlap(around, item.bounds).is_empty()
                                : contains(around, item.bounds))
        groups.join(i, medium);
    };
    if (pairs_left < 0) break;
    for_each_overlap(tree, nodes, item.bounds, meet);
    std::ranges::for_each(infinite_media, meet);
  }
  if (pairs_left < 0) {
    for (const uint32_t i : clear) groups.join(i, clear[0]);
  }
  return groups;
}

}  // namespace

std::vector<Item> list_items(const scene::Description& scene, const ShapeBounds& shape_bounds,
                             const Bounds& viewpoint, std::vector<Affine>& texture_frames) {
  TextureFrames frames(scene, texture_frames);
  std::vector<Item> items;
  items.reserve(scene.objects.size());
  int open_unions = 0;
  const auto enter = [&](const Placed& placed, const Object& object) {
    const bool is_operand = open_unions > 0;
    const uint32_t frame = frames.of(placed, object);
    if (object.is_shape()) {
      const Optics optics = optics_of(scene, placed.finish);
      items.push_back({.placed = placed,
                       .bounds = shape_bounds(object, placed.world_from_object,
                                              is_operand || optics.has_volume),
                       .optics = optics,
                       .is_operand = is_operand,
                       .is_closed = is_closed(scene, object, is_operand || optics.has_volume),
                       .texture_frame = frame});
      if (std::holds_alternative<Id<scene::Mesh>>(object.content) && !optics.has_volume)
        find_culled_side(scene, items.back());
    }
    const auto* group = std::get_if<scene::Group>(&object.content);
    if (group == nullptr) return true;
    const bool is_union = group->operation == Operation::unite;
    if (group->operation == Operation::collection ||
        (is_union && (is_operand || can_take_apart(scene, shape_bounds, placed, viewpoint)))) {
      open_unions += is_union ? 1 : 0;
      frames.enter(object, frame);
      return true;
    }
    items.push_back(
        {.placed = placed, .is_boolean = true, .is_closed = true, .texture_frame = frame});
    return false;
  };
  traverse(scene, placed_root(scene), enter,
           [&](const Placed& /*placed*/, const scene::Group& group) {
             if (group.operation == Operation::unite) --open_unions;
             frames.leave();
           });
  return items;
}

std::vector<std::vector<uint32_t>> touching_glasses(const std::vector<Item>& items) {
  std::vector<uint32_t> clear;
  for (uint32_t i = 0; i < items.size(); ++i) {
    if (items[i].optics.is_clear && items[i].is_closed && !items[i].optics.has_volume)
      clear.push_back(i);
  }
  if (clear.size() < 2) return {};
  DisjointSets sets = join_touching(items, clear);
  std::map<uint32_t, std::vector<uint32_t>> by_first;
  for (const uint32_t i : clear) {
    const uint32_t first = sets.find(i);
    if (first != i) by_first.try_emplace(first, 1, first).first->second.push_back(i);
  }
  std::vector<std::vector<uint32_t>> groups;
  groups.reserve(by_first.size());
  for (auto& [first, members] : by_first) groups.push_back(std::move(members));
  return groups;
}

bool nest_balls(const scene::Description& scene, std::vector<uint32_t> group,
                std::vector<Item>& items) {
  const auto ball = [&](uint32_t i) {
    return ball_of(scene.objects[items[i].placed.id], items[i].placed.world_from_object);
  };
  std::ranges::sort(group, std::greater{}, [&](uint32_t i) { return ball(i).radius; });
  const auto is_apart = [&](uint32_t outer, uint32_t inner) {
    return ball(inner).radius == 0 || !holds(ball(outer), ball(inner));
  };
  if (std::ranges::adjacent_find(group, is_apart) != group.end()) return false;
  for (size_t k = 0; k < group.size(); ++k) {
    items[group[k]].optics.is_medium = true;
    if (k > 0) items[group[k]].around = items[group[k - 1]].placed.finish.front;
  }
  return true;
}

}  // namespace lancer::compile
