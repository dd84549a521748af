#include "formats/scn/contents.h"

namespace lancer::scn {
namespace {

Affine read_look_at(Element& element, scene::Camera& camera) {
  Vec3 from;
  Vec3 to;
  Vec3 up{0, 0, 1};
  element.child("From", [&](Element& child) { from = child.vector(); });
  element.child("To", [&](Element& child) { to = child.vector(); });
  element.child("Up", [&](Element& child) { up = child.direction(); });
  if (length(to - from) == 0) {
    element.error("From and To are the same point, so there is no direction to look in");
    return {};
  }
  camera.target_distance = length(to - from);
  camera.up = up;
  return look_at(from, to, up);
}

ImageSize read_resolution(Element& element, ImageSize size) {
  size.width = element.integer("xResolution", 1, limits::image_side).value_or(size.width);
  size.height = element.integer("yResolution", 1, limits::image_side).value_or(size.height);
  try {
    require_within_limits(size);
  } catch (const Error& failure) {
    element.error("xResolution", failure.what());
  }
  return size;
}

}  // namespace

scene::Content read_camera(Element& element, ObjectDraft& draft) {
  constexpr Range fields_of_view{above_zero, pi - 1e-6, "above 0 and under 180deg"};
  scene::Camera camera;
  camera.field_of_view =
      element.angle("fieldOfView", fields_of_view).value_or(camera.field_of_view);
  camera.size = read_resolution(element, camera.size);
  camera.sampling = element.integer("sampling", 1, limits::sampling);
  camera.aperture = element.number("aperture", not_negative).value_or(0);
  camera.near = element.number("near", not_negative).value_or(0);
  camera.focus_distance = element.number("focusDistance", positive);
  camera.orthographic_height = element.number("orthographicHeight", positive);
  camera.pixel_aspect = element.number("pixelAspect", positive).value_or(1);
  camera.shift = {element.number("shiftX").value_or(0), element.number("shiftY").value_or(0)};
  element.child("LookAt",
                [&](Element& child) { draft.frame_from_content = read_look_at(child, camera); });
  if (camera.aperture > 0 && !camera.focus_distance && !camera.target_distance) {
    element.error("aperture", "a lens needs a focusDistance, or a LookAt whose To is in focus");
  }
  if (draft.description.cameras.size() > 0) element.warn_repeated();
  return draft.description.cameras.add(camera);
}

}  // namespace lancer::scn
