#pragma once

#include "kernel/geometry/surface_interaction.h"
#include "kernel/scene.h"
#include "kernel/texture/mip_mapping.h"
#include "kernel/texture/patterns.h"

namespace lancer::kernel {

/// Where a texture is read. In a medium, the surface only has a position.
template <class Real>
struct TexturePoint {
  const BasicInteraction<Real>& surface;
  Mask<Real> active = true;  ///< Other lanes get values of no use.
  /// A bump map is read a little to each side.
  Vector2<Real> uv_shift;
  Vector3<Real> shift;
};

template <class Real>
inline Affine3<Real> object_from_world(const Scene& scene, const BasicInteraction<Real>& surface) {
  const Geometry& geometry = scene.geometry;
  return look_up_each(surface.primitive, [&](uint32_t i) {
    return i < geometry.texture_frame_of.size()
               ? geometry.texture_frames[geometry.texture_frame_of[i]]
               : Affine{};
  });
}

/// Runs the nodes of a graph in postfix order, on a stack.
template <class Real>
class TextureGraph {
  using Float = FloatOf<Real>;
  using Value = SpectrumAlpha<Float>;

 public:
  TextureGraph(const Scene& scene, const TexturePoint<Real>& at) : scene_(scene), at_(at) {}

  Value run(const TextureMap& root) {
    for (const uint32_t index : scene_.texture_steps.subspan(root.first_step, root.step_count)) {
      const TextureMap& node = scene_.maps[index];
      const Value value = one_channel(node.channel, evaluate(node));
      std::construct_at(&stack_[top_++], value);
    }
    return stack_[0];
  }

 private:
  static Value one_channel(TextureChannel channel, const Value& value) {
    if (channel == TextureChannel::all) return value;
    const std::array channels{value.rgb.r, value.rgb.g, value.rgb.b, value.alpha};
    return {grey<Float>(channels[static_cast<size_t>(channel) - 1]), 1};
  }

  Spectrum<Float> take(const TextureInput& input) {
    return input.has_node ? cast<Float>(input.color) * stack_[--top_].rgb
                          : cast<Float>(input.color);
  }

  Vector2<Real> uv_of(const TextureMap& node) const {
    return at_.surface.uv_of_set(node.uv_set) + at_.uv_shift;
  }

  Vector3<Real> point_of(const TextureMap& node) const {
    if (node.space == TextureSpace::uv) {
      const Vector2<Real> in_tile = tile_coordinates(node, uv_of(node));
      return {in_tile.x, in_tile.y, 0};
    }
    Vector3<Real> p = at_.surface.position + at_.shift;
    if (node.space == TextureSpace::object) p = object_from_world(scene_, at_.surface).point(p);
    return select(at_.active, cast<Real>(node.pattern_from_space).point(p), {});
  }

  /// Each axis counts by how squarely the surface faces it. Images stand upright along z.
  Value triplanar(const TextureMap& node) const {
    const auto in_pattern = [&](Vector3<Real> v) {
      if (node.space == TextureSpace::object) v = object_from_world(scene_, at_.surface).vector(v);
      return cast<Float>(cast<Real>(node.pattern_from_space).vector(v));
    };
    const Basis3<Real> around = basis_around(at_.surface.geometric_normal);
    const Vector3<Float> across = cross(in_pattern(around.x), in_pattern(around.y));
    const Vector3<Float> normal = normalize_or(across, {0, 0, 1});
    const Float width = at_.surface.footprint * sqrt(length(across));
    const Vector3<Real> p = point_of(node);
    const auto turned = [](Real x, Float side) { return select(side < 0, -x, x); };
    const std::array<Vector2<Real>, 3> uvs{{{turned(p.y, normal.x), -p.z},
                                            {turned(-p.x, normal.y), -p.z},
                                            {p.x, turned(-p.y, normal.z)}}};
    Value mean;
    Float total = 1e-20F;
    for (int axis = 0; axis < 3; ++axis) {
      const Float weight = square(square(max(abs(normal[axis]) - 0.3F, 0)));
      if (!any(weight > 0)) continue;
      total += weight;
      const Value found =
          look_up(node, uvs[axis], {{width, 0}, {0, width}}, at_.active && weight > 0);
      mean = mix(mean, found, weight / total);
    }
    return mean;
  }

  Spectrum<Float> ramp(const TextureMap& node, Float position) const {
    const std::span<const RampStop> stops =
        scene_.ramp_stops.subspan(node.first_stop, node.stop_count);
    Spectrum<Float> color = cast<Float>(stops[0].color);
    for (size_t i = 1; i < stops.size(); ++i) {
      const float width = max(stops[i].position - stops[i - 1].position, 1e-20F);
      color = mix(color, cast<Float>(stops[i].color),
                  clamp((position - stops[i - 1].position) / width, 0, 1));
    }
    return color;
  }

  Value evaluate(const TextureMap& node) {
    if (node.pattern == Pattern::image) {
      return node.space == TextureSpace::uv
                 ? look_up(node, uv_of(node), at_.surface.uv_footprints[node.uv_set], at_.active)
                 : triplanar(node);
    }
    const Float amount = average(take(node.amount));
    const Spectrum<Float> second = take(node.second);
    const Spectrum<Float> first = take(node.first);
    const auto blend = [&](Float share) { return Value{mix(first, second, share), 1}; };
    const Vector3<Real> exact = point_of(node);
    const Vector3<Float> p = cast<Float>(exact);
    switch (node.pattern) {
      case Pattern::checker:
        return blend(checker(exact));
      case Pattern::noise:
        return blend(clamp(0.5F + 0.5F * fractal_noise(p, node.octaves), 0, 1));
      case Pattern::cells:
        return blend(min(cell_noise(p), 1));
      case Pattern::wood:
        return blend(wood(node, p));
      case Pattern::marble:
        return blend(marble(node, p));
      case Pattern::grid:
        return blend(grid_value(node, p));
      case Pattern::ramp:
        return {ramp(node, node.amount.has_node ? amount : p.x), 1};
      case Pattern::mix:
        return blend(clamp(amount, 0, 1));
      case Pattern::product:
      case Pattern::image:
        break;
    }
    return {first * second, 1};
  }

  const Scene& scene_;
  const TexturePoint<Real>& at_;
  int top_ = 0;
  union {
    std::array<Value, max_texture_stack> stack_;  // Only the first `top_` are made.
  };
};

/// The value of any map.
template <class Real>
[[gnu::noinline, gnu::flatten]] SpectrumAlpha<FloatOf<Real>> evaluate_graph(
    const Scene& scene, const TextureMap& map, const TexturePoint<Real>& at) {
  return TextureGraph<Real>(scene, at).run(map);
}

/// The same, and quicker for the many that are only an image.
template <class Real>
inline SpectrumAlpha<FloatOf<Real>> evaluate(const Scene& scene, const TextureMap& map,
                                             const TexturePoint<Real>& at) {
  if (!map.is_plain_image()) return evaluate_graph(scene, map, TexturePoint<Real>(at));
  return look_up(map, select(at.active, at.surface.uv_of_set(map.uv_set) + at.uv_shift, {}));
}

/// A map at a point that is on no surface. Media do this at every step, so a lone grid
/// skips the stack.
template <class Real, class Float = FloatOf<Real>>
inline Spectrum<Float> color_in_space(const Scene& scene, uint32_t index, Vector3<Real> point,
                                      Mask<Real> active) {
  const TextureMap& map = scene.maps[index];
  if (map.pattern == Pattern::grid && map.step_count == 1) {
    const Vector3<Real> p = select(active, cast<Real>(map.pattern_from_space).point(point), {});
    return mix(cast<Float>(map.first.color), cast<Float>(map.second.color),
               grid_value(map, cast<Float>(p)));
  }
  const BasicInteraction<Real> nowhere{.position = point, .geometric_normal = {0, 0, 1}};
  return evaluate_graph<Real>(scene, map, {nowhere, active}).rgb;
}

/// A map on the unit square of the plane z = 0, for a picture of a few hundred pixels.
inline Rgba preview_color(const Scene& scene, uint32_t map, Vec2 uv) {
  constexpr float pixel = 1.0F / 512;
  SurfaceInteraction surface{
      .position = {uv.x, uv.y, 0}, .geometric_normal = {0, 0, 1}, .uv = uv, .footprint = pixel};
  surface.more_uvs.fill(narrow(uv));
  surface.uv_footprints.fill({{pixel, 0}, {0, pixel}});
  return evaluate<double>(scene, scene.maps[map], {surface});
}

}  // namespace lancer::kernel
