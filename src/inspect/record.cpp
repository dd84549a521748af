#include "inspect/record.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "inspect/strips.h"
#include "render/pixel.h"
#include "render/probe.h"

namespace lancer::inspect {
namespace {

using device::RayLog;
using kernel::none;
using kernel::Term;

/// Turns the indices of a log into names, and finds what the renderer had no need to know.
class Explainer {
 public:
  Explainer(const render::Setup& setup, const scene::Description& description, const Source& source)
      : scene_(setup.scene()),
        names_(description, source),
        strips_(description, names_),
        probe_(setup) {
    const scene::Stage stage = scene::find_stage(description);
    for (size_t i = 0; i < stage.lights.size(); ++i) {
      const scene::Light& light = stage.lights[i];
      if (light.has_position() || light.has_direction())
        lights_.push_back(names_(stage.light_objects[i].id));
    }
    while (lights_.size() < scene_.lights.size())
      lights_.push_back({.kind = fmt::format("Studio light {}", lights_.size() + 1)});
  }

  RayRecord explain(const device::RayLog::Entry& entry) {
    RayRecord record{.kind = entry.kind, .ray = entry.ray, .weight = entry.weight};
    if (entry.surface) record.hit = hit_of(entry, *entry.surface);
    size_t shadows_begin = 0;
    for (const device::RayLog::Share& share : entry.shares) {
      const auto shadows =
          std::span(entry.shadows).subspan(shadows_begin, share.shadows_end - shadows_begin);
      shadows_begin = share.shadows_end;
      record.total += share.value;
      const bool is_telling = share.term == Term::light || share.term == Term::background;
      if (is_black(share.value) && !is_telling) continue;
      TermRecord& term = record.terms.emplace_back(TermRecord{share.term, share.value});
      if (share.term == Term::caustic) term.photons = entry.photons;
      if (share.term == Term::light && record.hit)
        add_light(term, share.light, shadows, *record.hit);
    }
    for (const kernel::Ending ending : entry.endings) {
      if (record.endings.empty() || record.endings.back() != ending)
        record.endings.push_back(ending);
    }
    return record;
  }

 private:
  HitRecord hit_of(const device::RayLog::Entry& entry, const kernel::SurfaceInteraction& surface) {
    const scene::ObjectId object{surface.object};
    return {names_(object),
            entry.distance,
            surface.position,
            surface.normal,
            compute_interaction(scene_, entry.ray, entry.distance, entry.hit,
                                kernel::Detail::parameterized)
                .uv,
            surface.is_front,
            strips_.strips(object, entry.ray, entry.distance)};
  }

  void add_light(TermRecord& term, uint32_t index, std::span<const device::RayLog::Shadow> shadows,
                 const HitRecord& hit) {
    for (const device::RayLog::Shadow& shadow : shadows) term.shadow_rays.push_back(follow(shadow));
    if (index != none) {
      const kernel::Light& light = scene_.lights[index];
      term.light = lights_[index];
      term.cosine =
          dot(hit.normal, light.is_directional ? -light.direction
                                               : normalize_or(light.position - hit.position, {}));
    } else {
      term.light = emitter_at_end_of(shadows[0]);
      term.cosine = dot(hit.normal, shadows[0].ray.direction);
    }
  }

  ShadowRay follow(const device::RayLog::Shadow& shadow) {
    ShadowRay ray{shadow.ray, shadow.t_max, shadow.transmitted, {}, shadow.t_max};
    if (!is_black(shadow.transmitted)) return ray;
    // Glass blocks too, in path mode and before the lab has mirrors.
    const double reach = (1 - 1e-5) * shadow.t_max;
    std::optional<render::ProbeHit> blocker = probe_.first_opaque_hit(shadow.ray, reach);
    if (!blocker) blocker = probe_.first_hit(shadow.ray, reach);
    if (blocker) {
      ray.blocker = names_({blocker->surface.object});
      ray.free_length = blocker->distance;
    }
    return ray;
  }

  Named emitter_at_end_of(const device::RayLog::Shadow& shadow) {
    if (shadow.t_max == infinity)
      return {.kind = scene_.hides_environments ? "Studio light" : "EnvironmentLight"};
    const std::optional<render::ProbeHit> found =
        probe_.first_hit({shadow.ray.at(0.9995 * shadow.t_max), shadow.ray.direction});
    return found ? names_({found->surface.object}) : Named{.kind = "Emitter"};
  }

  const kernel::Scene& scene_;
  Names names_;
  StripFinder strips_;
  render::Probe probe_;
  std::vector<Named> lights_;  ///< As `kernel::Scene::lights`.
};

void link_rays(const device::RayLog& log, Report& report) {
  const auto count = static_cast<kernel::RayId>(log.rays.size());
  for (kernel::RayId id = 0; id < count; ++id) {
    const kernel::RayId parent = log.rays[id].parent;
    (parent == none ? report.samples : report.rays[parent].children).push_back(id);
    if (parent != none) report.rays[id].bounce = report.rays[parent].bounce + 1;
  }
  for (kernel::RayId id = count; id-- > 0;) {
    if (log.rays[id].parent != none)
      report.rays[log.rays[id].parent].total += report.rays[id].total;
  }
}

}  // namespace

Report record_pixel(const render::Setup& setup, const scene::Description& description,
                    const Source& source, const PixelQuery& query,
                    const render::Progress& progress) {
  const auto [width, height] = setup.size();
  if (query.x < 0 || query.y < 0 || query.x >= width || query.y >= height) {
    throw Error(fmt::format("there is no pixel {},{}: this image goes from 0,0 to {},{}", query.x,
                            query.y, width - 1, height - 1));
  }
  const uint32_t samples =
      query.samples ? *query.samples : render::samples_at(setup, {query.x, query.y}, progress);
  if (samples > limits::inspected_samples) {
    throw Error(fmt::format("{} samples are too many to list; the limit is {}", samples,
                            limits::inspected_samples));
  }
  device::RayLog log;
  Report report{query.x, query.y, setup.view, setup.mode,
                render::trace_pixel(setup, {query.x, query.y}, samples, log, progress)};
  Explainer explainer(setup, description, source);
  for (const device::RayLog::Entry& entry : log.rays)
    report.rays.push_back(explainer.explain(entry));
  link_rays(log, report);
  return report;
}

}  // namespace lancer::inspect
