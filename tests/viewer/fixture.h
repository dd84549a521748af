#pragma once

#include "driver.h"
#include "support/pictures.h"

namespace lancer::test {

inline constexpr Vec3 ball_center{0, 0, 1}, lamp_position{-1.5, -1, 3}, eye{0, -9, 4};

/// A red ball on a white floor under one lamp, an element a line.
inline std::string ball_scene(Text ball_material = matte(red)) {
  return camera(eye, ball_center, "xResolution='160' yResolution='120'") + "\n" +
         lamp(lamp_position) + "\n" + floor_at(0, matte(white)) + "\n" +
         sphere(1, ball_center, ball_material) + "\n";
}

inline std::filesystem::path scene_file(Text body, Text name = "viewer/scene.scn") {
  return write_text(name, "<Scene>\n" + body + "</Scene>\n");
}

inline Driver viewing(Text body, const Options& options = {}) {
  return {scene_file(body), {320, 240}, options};
}

inline Rgb color_at(const Image& image, QPoint pixel) { return image.at(pixel.x(), pixel.y()).rgb; }

/// The traced colour of the pixel that a point is in.
inline Rgb traced_at(Driver& viewer, Vec3 point) {
  const Image& image = viewer.traced();
  return color_at(image, viewer.where(point));
}

}  // namespace lancer::test
