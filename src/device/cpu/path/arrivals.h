#pragma once

#include "device/cpu/path/ledger.h"
#include "device/cpu/path/mis.h"

namespace lancer::cpu {

/// Adds the light that rays find where they end: the sky, fog, emitters and caustics.
template <class Observer>
class Arrivals {
 public:
  Arrivals(const Scene& scene, const PathSettings& settings, const PhotonMap& caustics,
           Observer& observer, PathWorkspace& work)
      : scene_(scene),
        settings_(settings),
        caustics_(caustics),
        observer_(observer),
        work_(work),
        ledger_(observer, work) {}

  /// Lists the hits for the later stages that each needs.
  void receive() {
    PathWorkspace& work = work_;
    for (RayList* list : {&work.lit.rays, &work.matte.rays, &work.full.rays, &work.full.lit})
      list->clear();
    // Rays that take the same branches go together.
    RayList missed;
    std::array<RayList, 2> arrived;
    for (int i = 0; i < work.rays.count; ++i) {
      const Hit& hit = work.hits[i];
      missed.add_if(hit.primitive == none, i);
      arrived[0].add_if(false, i);
      arrived[1].add_if(true != (hit.primitive == none), i);
      work.matte.weight.set(i, black);
    }
    miss(missed);
    RayList textured;
    for (const RayList& list : arrived) {
      for (const int i : list) arrive(i, textured);
    }
    // By now their texels have had time to come from memory.
    for (const int i : textured) {
      const SurfaceInteraction& surface = work.surfaces[i];
      await_matte_stages(i, surface,
                         material_at(scene_, scene_.materials[surface.material], surface).diffuse);
    }
    for (const int i : work.full.rays) find_lobes(i);
    if (caustics_.photons.empty()) return;
    for (const int i : work.full.lit) add_caustic(i);
  }

 private:
  /// The camera sees the background, and all other rays the sky of the ambient lights.
  void miss(const RayList& missed) {
    PerRay<Rgb>& colors = work_.skylight;
    for (const int i : missed)
      colors[i] = work_.paths[i].bounces == 0 ? scene_.background : scene_.ambient;
    for (const Environment& sky : scene_.environments) add_environment(sky, missed);
    for (const int i : missed) {
      Path& path = work_.paths[i];
      work_.rays.t_max[i] = RayBatch::ended;
      if (path.medium != none)
        path.weight *= transmittance(scene_.materials[path.medium], infinity);
      ledger_.add(path, Term::background, colors[i]);
      if (path.wants_guides)
        work_.results[path.sample].albedo = min(white, path.weight * colors[i]);
    }
  }

  void add_environment(const Environment& sky, const RayList& missed) {
    PerRay<SkyPoint>& points = work_.sky_points;
    for (const int i : missed) points[i] = locate(sky, work_.rays.direction[i]);
    for (const int i : missed) {
      const Path& path = work_.paths[i];
      if (path.bounces == 0 && scene_.hides_environments) continue;
      work_.skylight[i] +=
          scattered_weight(settings_.strategy, path, path.pdf > 0 ? pdf(sky, points[i]) : 0) *
          radiance(sky, points[i]);
    }
  }

  void arrive(int i, RayList& textured) {
    Path& path = work_.paths[i];
    const Ray ray = work_.rays[i];
    const double distance = work_.rays.t_max[i];
    const SurfaceInteraction surface =
        compute_interaction(scene_, ray, distance, work_.hits[i], Detail::textured);
    work_.rays.t_max[i] = RayBatch::ended;  // Unless the path is sent on.
    observer_.hit(path.id, distance, work_.hits[i], surface);
    dim_along_ray(path, surface, distance);

    const Material& material = scene_.materials[surface.material];
    if (is_single_sided(scene_, surface) && is_unseen(path, surface, material)) {
      ledger_.send_on(i, {surface.offset_origin(-1), ray.direction}, RayKind::refracted, true);
      return;
    }
    if (!is_black(material.emission) && !surface.is_inner) {
      ledger_.add(path, Term::emission,
                  weight_of_hit(scene_, settings_.strategy, path, work_.hits[i], surface.position) *
                      emission_at(scene_, material, surface));
    }
    if (path.bounces == settings_.max_bounces && !material.is_clear()) {
      observer_.end(path.id, Ending::depth);
      return;
    }
    const bool is_matte = material.is_lambertian && surface.normal == surface.geometric_normal &&
                          caustics_.photons.empty();
    if (is_matte && !material.has_maps) {
      await_matte_stages(i, surface, material.diffuse);
      return;
    }
    work_.surfaces[i] = surface;
    (is_matte ? textured : work_.full.rays).add(i);
    if (material.has_maps) prefetch_look(scene_, material, surface);
  }

  /// Fog is not a medium here: as in classic mode, it only veils what the camera sees.
  void dim_along_ray(Path& path, const SurfaceInteraction& surface, double distance) {
    if (surface.bounds_medium) path.medium = surface.medium_before;
    if (path.medium != none) path.weight *= transmittance(scene_.materials[path.medium], distance);
    if (scene_.fog.kind == FogKind::off || !path.is_sharp) return;
    const double clear = clarity(scene_.fog, distance);
    ledger_.add(path, Term::fog, (1 - clear) / path.concentration * scene_.fog.color);
    path.weight = clear * path.weight;
  }

  /// What the camera sees through the back of a face must not lie in that face's shade. For such a
  /// path, the faces that are turned away from the camera are not there from either side.
  bool is_unseen(Path& path, const SurfaceInteraction& surface, const Material& material) const {
    if (material.alpha == 0) {
      path.is_behind_unseen_face |= path.bounces == 0;
      return true;
    }
    return path.is_behind_unseen_face && path.bounces > 0 &&
           dot(surface.geometric_normal, surface.position - scene_.camera.position) > 0;
  }

  void await_light(int i, const SurfaceInteraction& surface, Vec3 normal,
                   const GlossyHint& sheen = {}) {
    LitHits& lit = work_.lit;
    lit.offset_origin.set(i, surface.offset_origin(1));
    lit.normal.set(i, normal);
    lit.ray_offset[i] = surface.ray_offset;
    lit.sheen[i] = sheen;
    lit.rays.add(i);
  }

  void await_matte_stages(int i, const SurfaceInteraction& surface, Rgb diffuse) {
    Path& path = work_.paths[i];
    if (path.wants_guides) ledger_.note_guides(path, surface, diffuse);
    work_.matte.weight.set(i, path.weight * lobes::at_most_white(diffuse));
    work_.matte.rays.add(i);
    await_light(i, surface, surface.normal);
  }

  void find_lobes(int i) {
    const SurfaceInteraction& surface = work_.surfaces[i];
    const Scatterer& scatterer = work_.full.scatterers[i] =
        scatterer_at(scene_, surface, work_.rays.direction[i]);
    if (work_.paths[i].bounces == settings_.max_bounces || scatterer.bsdf.non_delta_share() == 0)
      return;
    work_.full.lit.add(i);
    const Bsdf& bsdf = scatterer.bsdf;
    if (bsdf.glass_share > 0) {
      await_light(i, surface, {});
      return;
    }
    // The guess at the gloss is rough, so no light is left with too small a chance.
    const float share = std::min(0.9F, bsdf.gloss_share / bsdf.non_delta_share());
    await_light(
        i, surface, scatterer.frame.z,
        {narrow(-work_.rays.direction[i]), static_cast<float>(bsdf.gloss.facets.alpha), share});
  }

  void add_caustic(int i) {
    const Path& path = work_.paths[i];
    const auto report = [&](const Photon& photon, Rgb share) {
      observer_.photon(path.id, photon.position, widen(photon.to_light), path.weight * share);
    };
    ledger_.add(path, Term::caustic,
                gather(caustics_, work_.surfaces[i], work_.full.scatterers[i],
                       settings_.max_bounces - path.bounces - 1, report));
  }

  const Scene& scene_;
  const PathSettings& settings_;
  const PhotonMap& caustics_;
  Observer& observer_;
  PathWorkspace& work_;
  Ledger<Observer> ledger_;
};

}  // namespace lancer::cpu
