#include "device/ray_log.h"

namespace lancer::device {

kernel::RayId RayLog::ray(kernel::RayId parent, kernel::RayKind kind, const Ray& ray, Rgb weight) {
  rays.push_back({parent, kind, ray, weight});
  return static_cast<kernel::RayId>(rays.size() - 1);
}

void RayLog::hit(kernel::RayId ray, double distance, const kernel::Hit& hit,
                 const kernel::SurfaceInteraction& surface) {
  rays[ray].hit = hit;
  rays[ray].distance = distance;
  rays[ray].surface = surface;
}

void RayLog::scatter(kernel::RayId ray, double distance, uint32_t material) {
  rays[ray].scattering = {distance, material};
}

void RayLog::split(kernel::RayId ray, int branches) { rays[ray].branches = branches; }

void RayLog::shadow(kernel::RayId ray, uint32_t light, const Ray& shadow_ray, double t_max,
                    Rgb transmitted) {
  rays[ray].shadows.push_back({light, shadow_ray, t_max, transmitted});
}

void RayLog::photon(kernel::RayId ray, Vec3 position, Vec3 to_light, Rgb value) {
  rays[ray].photons.push_back({position, to_light, value});
}

void RayLog::end(kernel::RayId ray, kernel::Ending why) { rays[ray].endings.push_back(why); }

void RayLog::term(kernel::RayId ray, kernel::Term term, uint32_t light, Rgb value) {
  rays[ray].shares.push_back({term, light, value, rays[ray].shadows.size()});
}

}  // namespace lancer::device
