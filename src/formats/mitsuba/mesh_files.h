#pragma once

#include "formats/mitsuba/shapes.h"

namespace lancer::mitsuba {

/// Reads OBJ, PLY and serialized meshes. Shapes that ask for one in the same way share it.
class MeshFiles {
 public:
  explicit MeshFiles(scene::Description& description) : description_(description) {}

  /// Absent if it is another kind of shape.
  std::optional<Shape> read(const Plugin& shape);

 private:
  struct Request {
    std::string_view type;
    std::filesystem::path path;
    int index = 0;
    bool flips_v = false, has_face_normals = false;
    double crease_degrees = -1;  ///< If it is not negative, the file's normals are made anew.

    friend bool operator<(const Request& a, const Request& b) {
      return std::tie(a.type, a.path, a.index, a.flips_v, a.has_face_normals, a.crease_degrees) <
             std::tie(b.type, b.path, b.index, b.flips_v, b.has_face_normals, b.crease_degrees);
    }
  };
  struct Loaded {
    Id<scene::Mesh> mesh;
    bool has_own_normals = false;
  };

  Loaded load(const Request& request);
  scene::Mesh read_stored(const Request& request);

  scene::Description& description_;
  std::map<Request, Loaded> loaded_;
  /// Exporters put a whole scene's meshes in one serialized file.
  std::filesystem::path last_path_;
  std::string last_bytes_;
};

}  // namespace lancer::mitsuba
