#include "support/probing.h"

#include "render/probe.h"
#include "scene/mesh_topology.h"

namespace lancer::test {

Found found_at(const scene::Description& scene, Vec3 at, std::optional<int> frame) {
  const Ray ray{at + Vec3{0, 0, 5}, {0, 0, -1}};
  Options options{.mode = scene::Mode::path, .view = {ImageSize{1, 1}, ray.origin, at}};
  options.no_studio = true;
  options.frame = frame;
  const job::Renderer renderer(scene, options);
  const std::optional<render::ProbeHit> hit = render::Probe(renderer.setup()).first_hit(ray);
  if (!hit) return {};
  const kernel::Scene& compiled = renderer.setup().scene();
  const kernel::Material& material = compiled.materials[hit->surface.material];
  return {hit->surface.position.z, hit->surface.normal, material,
          material_at(compiled, material, hit->surface)};
}

double area_of(const scene::Description& scene) {
  double area = 0;
  for (const scene::Mesh& mesh : scene.meshes) {
    for (size_t t = 0; t < mesh.triangles.size(); ++t) area += length(area_vector(mesh, t)) / 2;
  }
  return area;
}

}  // namespace lancer::test
