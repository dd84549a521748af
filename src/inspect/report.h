#pragma once

#include <optional>

#include "device/ray_log.h"
#include "inspect/names.h"

// Why a pixel is its colour. A report stands alone: it needs neither the scene nor the renderer.
// Colours are linear, and weighted by the way to the pixel, so a sample's terms add up to its own.

namespace lancer::inspect {

/// Distances along a ray. They may be infinite.
struct Interval {
  double enter = 0, exit = 0;
};

/// Where a ray is inside a boolean, or inside one of its operands.
struct Strip {
  Named object;
  int level = 0;  ///< 0 for the whole boolean; its operands follow it, one level down.
  bool is_cutter = false;
  std::vector<Interval> inside;
  size_t operands_missed = 0;  ///< Those that the ray never enters have no strip.
  bool is_cut_short = false;   ///< There were too many operands or intervals to list.
};

/// A row of scene/material_parameters.h, and its value. A number is a grey.
struct ParameterRecord {
  std::string_view name, label;
  Rgb value;
  bool is_color = false, is_textured = false;
};

struct MaterialRecord {
  MaterialModel model = MaterialModel::lab;
  /// Which part of a mix this is, 1 or 2, and then of each mix inside that. Empty if it is no part.
  std::vector<int> mix_part;
  std::vector<ParameterRecord> parameters;  ///< Those that are in use.
};

struct HitRecord {
  Named object;
  double distance = 0;
  Vec3 position, normal;
  Vec2 uv;
  bool is_front = true;
  std::vector<Strip> strips;  ///< Empty unless the object is in a boolean.
  MaterialRecord material;
};

/// Where a ray scattered in a medium, or under a surface.
struct ScatteringRecord {
  double distance = 0;
  Vec3 position;
  MaterialRecord material;
};

struct ShadowRay {
  Ray ray;
  double reach = 0;  ///< To the light; may be infinite.
  Rgb transmitted;
  std::optional<Named> blocker;
  double free_length = 0;  ///< To the blocker, or else all of `reach`.
};

struct TermRecord {
  kernel::Term kind = kernel::Term::light;
  Rgb value;
  std::optional<Named> light;
  double cosine = 0;  ///< For a light: N·L, or in a medium that of the angle that it turns by.
  bool is_in_medium = false;
  std::vector<ShadowRay> shadow_rays;
  std::vector<device::RayLog::Photon> photons;
};

struct RayRecord {
  kernel::RayKind kind = kernel::RayKind::camera;
  Ray ray;
  Rgb weight;
  int bounce = 0;
  int branches = 1;             ///< More if the path was split where this ray ends.
  std::optional<double> frame;  ///< Of a camera ray, under a shutter.
  std::optional<HitRecord> hit;
  std::optional<ScatteringRecord> scattering;  ///< In place of a hit.
  std::vector<TermRecord> terms;
  std::vector<kernel::Ending> endings;
  std::vector<kernel::RayId> children;
  Rgb total;  ///< Of its terms, and of all the rays that follow from it.

  /// Absent if it leaves the scene.
  std::optional<Vec3> end() const {
    if (hit) return hit->position;
    return scattering ? std::optional(scattering->position) : std::nullopt;
  }
};

struct Report {
  int x = 0, y = 0;
  scene::View view;
  scene::Mode mode = scene::Mode::classic;
  Rgb color;                           ///< The mean of the samples, not denoised.
  std::vector<RayRecord> rays;         ///< By id. A ray comes before its children.
  std::vector<kernel::RayId> samples;  ///< The camera ray of each.

  /// If not, they are the render's first ones.
  bool has_all_samples = true;

  size_t brightest_sample() const {
    const auto brightness = [&](kernel::RayId id) { return average(rays[id].total); };
    return std::ranges::max_element(samples, {}, brightness) - samples.begin();
  }

  /// A sample's rays, each before its children.
  std::vector<kernel::RayId> rays_of(size_t sample) const {
    std::vector<kernel::RayId> ids{samples[sample]};
    for (size_t i = 0; i < ids.size(); ++i)
      ids.insert(ids.end(), rays[ids[i]].children.begin(), rays[ids[i]].children.end());
    return ids;
  }
};

}  // namespace lancer::inspect
