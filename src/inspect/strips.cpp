#include "inspect/strips.h"

#include <utility>

#include "compile/csg/solids.h"

namespace lancer::inspect {
namespace {

using scene::ObjectId;
using scene::Operation;

constexpr size_t max_strips = 40;
constexpr size_t max_intervals = 100;

bool may_meet(const Bounds& bounds, const Ray& ray) {
  kernel::BvhRay unused;
  return bounds.is_infinite() || approach({.bounds = bounds, .root = 0}, ray, 0, infinity, unused);
}

double gap_to_surface(const Strip& strip, double distance) {
  double gap = infinity;
  for (const auto [enter, exit] : strip.inside)
    gap = std::min(gap, distance < enter ? enter - distance : std::max(0.0, distance - exit));
  return gap;
}

}  // namespace

StripFinder::StripFinder(const scene::Description& scene, const Names& names)
    : scene_(scene), names_(names), bounds_(scene), meshes_(scene, bounds_, geometry_) {
  traverse(scene, placed_root(scene),
           [&](const scene::Placed& placed, const scene::Object& object) {
             const auto* group = std::get_if<scene::Group>(&object.content);
             if (group == nullptr || group->operation == Operation::collection) return true;
             const PlacedBoolean boolean{
                 placed.id, object.parent_from_object * inverse(placed.world_from_object)};
             traverse(scene, placed, [&](const scene::Placed& inner, const scene::Object& part) {
               if (part.is_shape()) booleans_of_leaf_.emplace(inner.id, boolean);
               return true;
             });
             return false;
           });
}

std::vector<Strip> StripFinder::strips(ObjectId leaf, const Ray& ray, double distance) {
  // An instanced leaf is in several booleans, or in one that is placed several times.
  std::vector<Strip> strips;
  Ray in_parent;
  double min_gap = 1e-3 * distance;
  for (auto [entry, end] = booleans_of_leaf_.equal_range(leaf); entry != end; ++entry) {
    const Ray local = entry->second.parent_from_world * ray;
    Strip whole = strip(entry->second.id, local);
    const double gap = gap_to_surface(whole, distance);
    if (gap >= min_gap) continue;
    min_gap = gap;
    strips = {std::move(whole)};
    in_parent = local;
  }
  if (!strips.empty()) add_operands(strips, 0, in_parent);
  return strips;
}

/// The recursion is no deeper than there are strips.
void StripFinder::add_operands(std::vector<Strip>& strips, size_t of, const Ray& in_parent) {
  const scene::Object& object = scene_.objects[strips[of].object.id];
  const auto* group = std::get_if<scene::Group>(&object.content);
  if (group == nullptr) return;
  const Ray ray = inverse(object.parent_from_object) * in_parent;
  bool is_first = true;
  for (const ObjectId child : group->children) {
    if (strips.size() == max_strips) {
      strips[of].is_cut_short = true;
      return;
    }
    if (operand(child).solid == kernel::none) continue;
    Strip found = strip(child, ray);
    found.level = strips[of].level + 1;
    found.is_cutter = !std::exchange(is_first, false) && group->operation == Operation::subtract;
    if (found.inside.empty()) {
      ++strips[of].operands_missed;
    } else {
      strips.push_back(std::move(found));
      add_operands(strips, strips.size() - 1, ray);
    }
  }
}

const StripFinder::Operand& StripFinder::operand(ObjectId id) {
  const auto [entry, is_new] = operands_.try_emplace(id);
  if (!is_new) return entry->second;
  const scene::Placed body =
      scene::Placed{.finish = {scene::Description::default_material}}.child(scene_, id);
  const compile::BooleanTree tree(scene_, bounds_, {&body, 1}, nullptr);
  if (tree.root() == compile::BooleanTree::nothing) return entry->second;
  const size_t gates_before = geometry_.max_gates;
  entry->second = {add_solid(scene_, tree, meshes_, geometry_), tree[tree.root()].bounds};
  geometry_.solids.back().is_clear = false;  // Only the outside counts, not a change of glass.
  if (geometry_.max_gates > gates_before) memory_.emplace(geometry_.max_gates);
  return entry->second;
}

Strip StripFinder::strip(ObjectId id, const Ray& in_parent) {
  const auto& [solid, bounds] = operand(id);
  if (solid == kernel::none || !may_meet(bounds, in_parent)) return {};
  Strip strip{names_(id)};
  const double nudge = 1e-11 * (length(in_parent.origin) + 1e-30) / length(in_parent.direction);
  for (double start = 0;;) {
    const kernel::SweepResult next =
        first_surface(solid, {in_parent.at(start), in_parent.direction});
    if (next.t == infinity) break;
    const double t = start + next.t;
    const bool enters = next.hit.after != kernel::none;
    strip.is_cut_short = enters && strip.inside.size() == max_intervals;
    if (strip.is_cut_short) break;
    if (enters || strip.inside.empty()) strip.inside.push_back({enters ? t : 0, infinity});
    if (!enters) strip.inside.back().exit = t;
    start = t * (1 + 1e-11) + nudge;
  }
  if (strip.inside.empty() && bounds.is_infinite() && holds(solid, in_parent.origin))
    strip.inside.push_back({0, infinity});
  return strip;
}

/// A ray may never leave a half-space, but one along some axis will.
bool StripFinder::holds(uint32_t solid, Vec3 point) {
  for (int way = 0; way < 6; ++way) {
    const kernel::SweepResult next =
        first_surface(solid, {point, (way < 3 ? 1 : -1) * unit_axis(way % 3)});
    if (next.t < infinity) return next.hit.before != kernel::none;
  }
  return false;
}

kernel::SweepResult StripFinder::first_surface(uint32_t solid, const Ray& ray) {
  if (!memory_) return {};
  return memory_->sweep<kernel::ScalarBoxes>({.geometry = geometry_.view()}, {.index = solid}, ray,
                                             infinity);
}

}  // namespace lancer::inspect
