#include "render/caustics/survey.h"

#include "compile/bvh/builder.h"
#include "render/caustics/scouts.h"

namespace lancer::render {
namespace {

/// Light that is seen only after another bounce matters, but its shape does not.
constexpr double indirect_weight = 0.1;
/// A caustic is less missed where gloss, a mirror or glass breaks it up.
constexpr double muddled_weight = 0.2;

struct Sighting {
  Survey::Patch patch;
  Ray onward;  ///< A scattered ray from it.
  bool receives, focuses;
};

/// `spread(length)` is the radius that one scout stands for. One in `medium_stride` notes a medium.
template <class Start, class Spread>
std::vector<Sighting> scout(Walks& walks, size_t count, Start start, Spread spread,
                            uint64_t medium_stride) {
  return walks.run<Sighting>(
      static_cast<uint32_t>(count), scout_bounces, start,
      [&](const cpu::DeltaPath& path, const Ray& /*ray*/, const kernel::SurfaceInteraction& surface,
          const kernel::Bsdf<float>& bsdf, std::vector<Sighting>& found) {
        const Vec3 onward = cosine_around(widen(bsdf.at.frame.z), uniform_point(hash(path.key, 1)));
        const double shown = (bsdf.non_delta_weight() - (1 - muddled_weight) * bsdf.glossy_weight) *
                             (path.is_focused() ? muddled_weight : 1);
        found.push_back({{surface.position, spread(path.length), average(path.throughput) * shown},
                         surface.spawn_ray(onward, 1),
                         bsdf.non_delta_weight() > 0,
                         !is_black(bsdf.mirrored + bsdf.refracted) || bsdf.coat_mirrored > 0});
      },
      [&](const cpu::DeltaPath& path, const Ray& ray, std::vector<Sighting>& found) {
        // Scouts fill a volume more thinly than a surface, and wide patches are slow to search.
        constexpr double sparseness = 3;
        if (hash(path.key, 4) % medium_stride != 0) return;
        found.push_back({{ray.origin, sparseness * spread(path.length),
                          static_cast<double>(medium_stride) * average(path.throughput)},
                         {ray.origin, uniform_cone(uniform_point(hash(path.key, 1)), 2)},
                         true,
                         false});
      });
}

}  // namespace

Survey::Survey(const Setup& setup, Walks& walks, uint32_t scout_count) : scout_count_(scout_count) {
  const kernel::Camera& camera = setup.scene().camera;
  const double spacing =
      camera.pixel_size * std::sqrt(static_cast<double>(setup.size().area()) / scout_count);
  const auto from_camera = [&](uint32_t i, cpu::DeltaWalk& walk) {
    walk.add(scout_ray(setup, i, scout_count), {.key = hash(1, i)});
  };
  std::vector<Sighting> seen = scout(
      walks, scout_count, from_camera,
      [&](double length) { return 1.5 * spacing * (camera.is_orthographic ? 1 : length); }, 1);
  const auto note = [&](const std::vector<Sighting>& sightings, double weight) {
    for (const Sighting& sighting : sightings) {
      const auto& [position, radius, own_weight] = sighting.patch;
      if (sighting.receives) receivers_.push_back({position, radius, weight * own_weight});
      if (sighting.focuses) leads_.push_back({position, radius, weight});
    }
  };
  note(seen, 1);
  measure(setup);

  std::erase_if(seen, [](const Sighting& sighting) { return !sighting.receives; });
  // What these find is wide, and so is slow to search.
  constexpr uint32_t stride = 4;
  const auto from_seen = [&](uint32_t i, cpu::DeltaWalk& walk) {
    const Sighting& from = seen[size_t{stride} * i];
    walk.add(from.onward,
             {.key = hash(2, i), .throughput = grey(static_cast<float>(from.patch.weight))});
  };
  note(scout(
           walks, seen.size() / stride, from_seen, [](double length) { return 0.15 * length; }, 16),
       stride * indirect_weight);
  add_primitive_leads(setup);

  std::erase_if(receivers_,
                [&](const Patch& patch) { return stage_.is_on_horizon(patch.position); });
  std::vector<compile::BvhItem> boxes(receivers_.size());
  for (uint32_t i = 0; i < boxes.size(); ++i)
    boxes[i] = {grow(merge({}, receivers_[i].position), receivers_[i].radius), i};
  tree_ = build_bvh(boxes, nodes_);
}

/// Scouts can miss a small mirror that is out of view.
void Survey::add_primitive_leads(const Setup& setup) {
  const compile::Geometry& geometry = setup.geometry();
  const auto focuses = [&](uint32_t material) {
    return material != kernel::none &&
           compile::can_focus(setup.scene(), setup.scene().materials[material]);
  };
  std::vector<bool> solid_focuses;
  solid_focuses.reserve(geometry.solids.size());
  for (const kernel::Solid& solid : geometry.solids) {
    solid_focuses.push_back(std::ranges::any_of(
        std::span(geometry.leaves).subspan(solid.first_leaf, solid.leaf_count),
        [&](const kernel::Leaf& leaf) { return focuses(leaf.front) || focuses(leaf.back); }));
  }
  std::vector<Bounds> boxes;
  for (size_t i = 0; i < geometry.primitives.size(); ++i) {
    const kernel::Primitive& primitive = geometry.primitives[i];
    const bool is_solid = primitive.shape.kind == kernel::ShapeKind::solid;
    const bool can = is_solid ? solid_focuses[primitive.shape.index]
                              : focuses(primitive.front) || focuses(primitive.back);
    if (can && !geometry.primitive_bounds[i].is_infinite())
      boxes.push_back(geometry.primitive_bounds[i]);
  }
  for (uint32_t i = 0; i < scout_count_ / 2 && !boxes.empty(); ++i) {
    const uint64_t key = hash(3, i);
    const Bounds& box =
        boxes[boxes.size() < scout_count_ / 2 ? i % boxes.size() : key % boxes.size()];
    const Vec2 u = uniform_point(key);
    leads_.push_back({box.low + Vec3{u.x, u.y, uniform_point(hash(key, 0)).x} * box.size(),
                      box.diagonal() / 4, 1});
  }
}

void Survey::measure(const Setup& setup) {
  const auto median_of = [&](auto value) {
    std::vector<double> values(receivers_.size());
    for (size_t i = 0; i < receivers_.size(); ++i) values[i] = value(receivers_[i].position);
    return median(std::move(values));
  };
  const Vec3 eye = stage_.center = setup.scene().camera.position;
  if (receivers_.empty()) return;
  stage_.center = {median_of([](Vec3 p) { return p.x; }), median_of([](Vec3 p) { return p.y; }),
                   median_of([](Vec3 p) { return p.z; })};
  const Bounds all = merge(merge(setup.geometry().bounds, stage_.center), eye);
  stage_.scale =
      std::max(median_of([&](Vec3 p) { return length(p - stage_.center); }), 1e-2 * all.diagonal());
}

std::vector<double> Survey::shares_of_picture(std::span<const Patch> splats,
                                              double brightness) const {
  constexpr double albedo = 0.5;
  const auto for_each_lit = [&](const Patch& splat, auto add) {
    for_each_overlap(tree_, nodes_, grow(merge({}, splat.position), splat.radius), [&](uint32_t i) {
      add(i, albedo / pi * splat.weight / square(2 * (receivers_[i].radius + splat.radius)));
    });
  };
  std::vector<double> lights(receivers_.size(), brightness);
  const size_t stride = 1 + splats.size() / 2048;
  for (size_t k = 0; k < splats.size(); k += stride) {
    for_each_lit(splats[k], [&](uint32_t i, double light) {
      lights[i] += static_cast<double>(stride) * light;
    });
  }
  std::vector<double> shares(splats.size());
  tbb::parallel_for(size_t{0}, splats.size(), [&](size_t k) {
    for_each_lit(splats[k], [&](uint32_t i, double light) {
      shares[k] +=
          receivers_[i].weight / (albedo * scout_count_) * light / std::max(lights[i], light);
    });
  });
  return shares;
}

}  // namespace lancer::render
