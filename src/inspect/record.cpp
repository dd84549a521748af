#include "inspect/record.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "inspect/materials.h"
#include "inspect/strips.h"
#include "render/pixel.h"
#include "render/probe.h"
#include "render/slice.h"

namespace lancer::inspect {
namespace {

using device::RayLog;
using kernel::none;
using kernel::Term;

/// Turns the indices of a log into names, and finds what the renderer had no need to know.
class Explainer {
 public:
  Explainer(const render::Setup& setup, const scene::Description& description, const Names& names)
      : scene_(setup.scene()),
        description_(description),
        shows_textures_(setup.mode == scene::Mode::path ||
                        setup.classic.shows(kernel::Shading::textures)),
        names_(names),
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
    RayRecord record{
        .kind = entry.kind, .ray = entry.ray, .weight = entry.weight, .branches = entry.branches};
    if (entry.surface) record.hit = hit_of(entry, *entry.surface);
    if (entry.scattering) {
      const auto [distance, material] = *entry.scattering;
      record.scattering = {distance, entry.ray.at(distance),
                           plain_material(description_, scene_, material)};
    }
    size_t shadows_begin = 0;
    for (const device::RayLog::Share& share : entry.shares) {
      const auto shadows =
          std::span(entry.shadows).subspan(shadows_begin, share.shadows_end - shadows_begin);
      shadows_begin = share.shadows_end;
      record.total += share.value;
      const bool is_telling =
          share.term == Term::light || share.term == Term::background || !shadows.empty();
      if (is_black(share.value) && !is_telling) continue;
      TermRecord& term = record.terms.emplace_back(TermRecord{share.term, share.value});
      if (share.term == Term::caustic) term.photons = entry.photons;
      const bool has_source = share.light != none || !shadows.empty();
      if ((share.term == Term::light || share.term == Term::in_scatter) && has_source)
        add_light(term, share.light, shadows, record);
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
            strips_.strips(object, entry.ray, entry.distance),
            shows_textures_ ? material_at_hit(description_, scene_, surface)
                            : plain_material(description_, scene_, surface.material)};
  }

  void add_light(TermRecord& term, uint32_t index, std::span<const device::RayLog::Shadow> shadows,
                 const RayRecord& ray) {
    for (const device::RayLog::Shadow& shadow : shadows) term.shadow_rays.push_back(follow(shadow));
    term.light = index == none ? emitter_at_end_of(shadows[0]) : lights_[index];
    term.is_in_medium = term.kind == Term::in_scatter || !ray.hit;
    if (term.is_in_medium) {
      if (!shadows.empty()) term.cosine = dot(ray.ray.direction, shadows[0].ray.direction);
    } else if (ray.hit) {
      term.cosine = dot(ray.hit->normal, index == none ? shadows[0].ray.direction
                                                       : to_light(index, ray.hit->position));
    }
  }

  Vec3 to_light(uint32_t index, Vec3 from) const {
    const kernel::Light& light = scene_.lights[index];
    return light.is_directional ? -light.direction : normalize_or(light.position - from, {});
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
  const scene::Description& description_;
  bool shows_textures_;
  const Names& names_;
  StripFinder strips_;
  render::Probe probe_;
  std::vector<Named> lights_;  ///< As `kernel::Scene::lights`.
};

/// Each sample is traced in its own slice, and explained with that.
void record_slices(const render::Setup& setup, const Names& names, uint32_t samples,
                   const render::Progress& progress, device::RayLog& log, Report& report) {
  Vec3 sum;
  for (uint32_t i = 0; i < samples; ++i) {
    if (progress && !progress(static_cast<double>(i) / samples)) break;
    const uint32_t sample = first_sample(setup) + i;
    const render::Slice slice = slice_of_sample(setup, sample);
    sum += to_vec3(trace_sample(slice.setup, {report.x, report.y}, sample, log));
    Explainer explainer(slice.setup, slice.description, names);
    for (const RayLog::Entry& entry : std::span(log.rays).subspan(report.rays.size())) {
      RayRecord& ray = report.rays.emplace_back(explainer.explain(entry));
      if (entry.parent == none) ray.frame = slice.frame;
    }
  }
  report.color = to_rgb(sum / samples);
}

uint32_t samples_to_record(const render::Setup& setup, const PixelQuery& query,
                           std::optional<uint32_t> rendered, bool is_patient) {
  // Under a shutter, each sample needs a scene of its own.
  constexpr uint32_t few = 16, few_slices = 4;
  if (setup.mode == scene::Mode::classic) return setup.classic.samples;
  const uint32_t most = setup.schedule.max_samples;
  if (query.wants_all)
    return rendered.value_or(setup.schedule.seconds ? std::min(few, most) : most);
  const uint32_t samples = rendered.value_or(std::min(few, most));
  return std::min(samples, setup.shutter && !is_patient ? few_slices : limits::inspected_samples);
}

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
  const std::optional<uint32_t> rendered =
      query.samples ? query.samples : render::samples_at(setup, {query.x, query.y}, progress);
  const bool is_patient = query.wants_all || render::is_slight(setup);
  const uint32_t samples = samples_to_record(setup, query, rendered, is_patient);
  if (samples > limits::inspected_samples) {
    throw Error(fmt::format("{} samples are too many to list; the limit is {}", samples,
                            limits::inspected_samples));
  }
  device::RayLog log;
  Report report{query.x, query.y, setup.view, setup.mode};
  const Names names(description, source);
  if (setup.shutter) {
    record_slices(setup, names, samples, progress, log, report);
  } else {
    report.color = render::trace_pixel(
        setup, {query.x, query.y}, samples, log, progress,
        is_patient ? render::Patience::all_samples : render::Patience::one_pass_of_photons);
    Explainer explainer(setup, description, names);
    for (const device::RayLog::Entry& entry : log.rays)
      report.rays.push_back(explainer.explain(entry));
  }
  link_rays(log, report);
  report.has_all_samples = setup.mode == scene::Mode::classic || report.samples.size() == rendered;
  return report;
}

}  // namespace lancer::inspect
