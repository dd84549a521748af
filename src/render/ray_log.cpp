#include "render/ray_log.h"

namespace lancer::render {

kernel::RayId RayLog::ray(kernel::RayId parent, kernel::RayKind kind, const Ray& ray, Rgb weight) {
  rays.push_back({parent, kind, ray, weight});
  return static_cast<kernel::RayId>(rays.size() - 1);
}

void RayLog::hit(kernel::RayId ray, double distance, const kernel::Surface& surface) {
  rays[ray].distance = distance;
  rays[ray].surface = surface;
}

void RayLog::shadow(kernel::RayId ray, uint32_t light, const Ray& shadow_ray, double reach,
                    Rgb transmitted) {
  rays[ray].shadows.push_back({light, shadow_ray, reach, transmitted});
}

void RayLog::term(kernel::RayId ray, kernel::Term term, uint32_t light, Rgb value) {
  rays[ray].shares.push_back({term, light, value});
}

}  // namespace lancer::render
