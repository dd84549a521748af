#pragma once

#include "formats/load.h"
#include "support/pictures.h"

// Short ways to write and render Mitsuba's XML.

namespace lancer::test::xml {

inline std::string value(Text kind, Text name, Text text) {
  return "<" + kind + " name='" + name + "' value='" + text + "'/>";
}
inline std::string plugin(Text kind, Text type, Text inside = "", Text attributes = "") {
  return tag(kind, "type='" + type + "' " + attributes, inside);
}
inline std::string shape(Text type, Text inside = "") { return plugin("shape", type, inside); }
inline std::string bsdf(Text type, Text inside = "") { return plugin("bsdf", type, inside); }
inline std::string emitter(Text type, Text inside = "") { return plugin("emitter", type, inside); }
inline std::string to_world(Text steps) { return tag("transform", "name='to_world'", steps); }

inline std::filesystem::path scene_file(Text body, Text version = "3.0.0") {
  return write_text("mitsuba/a.xml", "<scene version='" + version + "'>" + body + "</scene>");
}

inline scene::Description read(Text body, Text version = "3.0.0", const LoadOptions& options = {}) {
  Diagnostics diagnostics;
  return load_scene(scene_file(body, version), diagnostics, options);
}

/// As printed, after "failed" if the scene is refused.
inline std::string messages(Text body, const LoadOptions& options = {}) {
  Diagnostics diagnostics;
  try {
    load_scene(scene_file(body), diagnostics, options);
  } catch (const Error& failure) {
    return "failed\n" + to_string(diagnostics) + failure.what();
  }
  return to_string(diagnostics);
}

/// The mean of a very narrow view.
inline Rgb view(Text body, Text from = "0 0 5", Text to = "0 0 0", Text version = "3.0.0") {
  const std::string sensor =
      plugin("sensor", "perspective",
             value("float", "fov", "0.01") +
                 to_world("<lookat origin='" + from + "' target='" + to + "' up='0 1 0.1'/>"));
  return mean_of(job::Renderer(read(sensor + body, version), unbiased(256)).render().image);
}

/// An emitter with an image of 4 × 4 texels, whose red rises with u and whose green with v.
inline std::string uv_glow(Text mapping = "") {
  write_bytes_image("mitsuba/uv.png", 4, 4, 3,
                    {0,  0,   0,   51, 0, 0,   102, 0,  0,   153, 0,   0,   0,   51,  0,   51,
                     51, 0,   102, 51, 0, 153, 51,  0,  0,   102, 0,   51,  102, 0,   102, 102,
                     0,  153, 102, 0,  0, 153, 0,   51, 153, 0,   102, 153, 0,   153, 153, 0});
  return emitter("area",
                 plugin("texture", "bitmap",
                        value("string", "filename", "uv.png") + value("boolean", "raw", "true") +
                            value("string", "filter_type", "nearest") + mapping,
                        "name='radiance'"));
}

/// What `uv_glow` shows in that column and row, from the top left.
inline Rgb texel(float column, float row) { return {column / 5, row / 5, 0}; }

}  // namespace lancer::test::xml
