#pragma once

#include "formats/load.h"
#include "support/pictures.h"

// Short ways to render pbrt's text.

namespace lancer::test {

inline std::string faults(Text text) {
  Diagnostics diagnostics;
  std::string printed;
  try {
    load_scene(write_text("a.pbrt", text), diagnostics);
  } catch (const Error&) {
    printed = "failed\n";
  }
  for (const Diagnostic& diagnostic : diagnostics.all()) printed += to_string(diagnostic);
  return printed;
}

inline Image render_text(Text text, const Options& options) {
  Diagnostics diagnostics;
  return rendered(load_scene(write_text("a.pbrt", text), diagnostics), options).image;
}

/// The mean of a narrow view straight down onto the origin, or onto `x y`.
inline Rgb from_above(Text world, Text place = "0 0") {
  return mean_of(render_text("LookAt " + place + " 1  " + place +
                                 R"( 0  0 1 0 Camera "perspective" "float fov" 0.1 WorldBegin )" +
                                 world,
                             unbiased(512)));
}

inline std::string square_floor() {
  return R"( Shape "trianglemesh" "point3 P" [-1 -1 0 1 -1 0 1 1 0 -1 1 0] "point2 uv" [0 0 1 0 1 1 0 1] "integer indices" [0 1 2 0 2 3] )";
}
inline std::string white_sky() { return R"( LightSource "infinite" )"; }

/// It makes a scene with no film pbrt-v3's.
inline std::string end_of_v3() { return " WorldEnd"; }

/// What one ray down from a height of 10 shows.
inline Vec3 probed(Shading shading, Text world, Text place = "0 0") {
  const std::string view = "LookAt " + place + " 10  " + place + R"( 0  0 1 0 Camera "orthographic"
      "float screenwindow" [-1e-3 1e-3 -1e-3 1e-3] WorldBegin )";
  return to_vec3(render_text(view + world, sized(1, 1, shading)).at(0, 0).rgb);
}

/// 10 where there is nothing.
inline double height_at(Text world, Text place = "0 0") {
  return 10 - probed(Shading::depth, world, place).x;
}

inline Vec3 normal_at(Text world, Text place = "0 0") {
  return 2 * probed(Shading::normals, world, place) - splat(1);
}

}  // namespace lancer::test
