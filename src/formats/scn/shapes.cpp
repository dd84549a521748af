#include <fmt/format.h>

#include "formats/scn/contents.h"

namespace lancer::scn {
namespace {

double size(Element& element, std::string_view name, double otherwise) {
  return element.number(name, not_negative).value_or(otherwise);
}

scene::Content read_sphere(Element& element, ObjectDraft& /*draft*/) {
  return scene::Sphere{size(element, "radius", 1)};
}

scene::Content read_box(Element& element, ObjectDraft& /*draft*/) {
  return scene::Box{
      {size(element, "width", 1), size(element, "depth", 1), size(element, "height", 1)}};
}

scene::Content read_cylinder(Element& element, ObjectDraft& /*draft*/) {
  const double radius = size(element, "radius", 1);
  return scene::Cone{size(element, "bottomRadius", radius), size(element, "topRadius", radius),
                     size(element, "height", 1)};
}

scene::Content read_torus(Element& element, ObjectDraft& /*draft*/) {
  return scene::Torus{size(element, "radius", 1), size(element, "tubeRadius", 0.25)};
}

scene::Content read_disk(Element& element, ObjectDraft& /*draft*/) {
  return scene::Disk{size(element, "radius", 1), size(element, "innerRadius", 0)};
}

scene::Content read_plane(Element& element, ObjectDraft& draft) {
  const scene::Plane centred{size(element, "width", 0), size(element, "height", 0)};
  const std::optional<double> side = element.number("size", not_negative);
  if (!side) return centred;
  if (!centred.is_infinite())
    element.error("size", "a Plane takes a size, or a width and a height, not both");
  draft.frame_from_content = translation({*side / 2, *side / 2, 0});
  return scene::Plane{*side, *side};
}

scene::Content read_triangle(Element& element, ObjectDraft& draft) {
  scene::Mesh mesh{.triangles = {{0, 1, 2}}};
  for (const std::string_view name : {"A", "B", "C"}) {
    Vec3& corner = mesh.positions.emplace_back();
    if (!element.child(name, [&](Element& child) { corner = child.vector(); })) {
      element.error(fmt::format("this Triangle needs a corner <{}/>, with its x, y and z", name));
    }
  }
  return draft.description.meshes.add(scene::prepare_mesh(std::move(mesh), 0));
}

scene::Content read_mesh_file(Element& element, ObjectDraft& draft) {
  constexpr Range crease_angles{0, pi + 1e-4, "from 0 to 180deg"};
  draft.object.name = element.text("file").value_or("");
  return draft.assets.model(
      element, {element.angle("creaseAngle", crease_angles).value_or(radians(30)),
                !element.has_child("Material") && !element.has_child("Use"), draft.is_operand});
}

}  // namespace

std::span<const ContentReader> shape_readers() {
  static constexpr std::array<ContentReader, 8> readers{{{"Sphere", read_sphere},
                                                         {"Box", read_box},
                                                         {"Cylinder", read_cylinder},
                                                         {"Torus", read_torus},
                                                         {"Plane", read_plane},
                                                         {"Disk", read_disk},
                                                         {"Triangle", read_triangle},
                                                         {"Mesh", read_mesh_file}}};
  return readers;
}

}  // namespace lancer::scn
