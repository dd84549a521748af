#include "scene/kinds.h"

#include "base/overloaded.h"

namespace lancer::scene {

std::string_view kind_name(const Description& scene, ObjectId id) {
  if (id == Description::root) return "Scene";
  constexpr std::array groups{"Node", "Union", "Intersection", "Difference"};
  constexpr std::array lights{"AmbientLight", "DirectionalLight", "PointLight", "SpotLight",
                              "EnvironmentLight"};
  return std::visit(
      Overloaded{
          [&](const Group& group) { return groups[static_cast<size_t>(group.operation)]; },
          [](Sphere) { return "Sphere"; }, [](Box) { return "Box"; },
          [](Cone) { return "Cylinder"; }, [](Torus) { return "Torus"; },
          [](Plane) { return "Plane"; }, [](Disk) { return "Disk"; },
          [&](Id<Mesh> mesh) {
            return scene.meshes[mesh].triangles.size() == 1 ? "Triangle" : "Mesh";
          },
          [&](Id<Light> light) { return lights[static_cast<size_t>(scene.lights[light].kind)]; },
          [](Id<Camera>) { return "Camera"; }},
      scene.objects[id].content);
}

}  // namespace lancer::scene
