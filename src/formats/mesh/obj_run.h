#pragma once

#include "formats/mesh/faces.h"
#include "formats/mesh/lines.h"

namespace lancer {

/// What one run of an OBJ file's lines holds. It is read with no knowledge of the other runs.
class ObjRun {
 public:
  /// The lists that a face's corner points into, in the order of "vertex/uv/normal".
  enum List : uint8_t { vertex_list, uv_list, normal_list, list_count };
  using Counts = std::array<int64_t, list_count>;

  /// An index that is known to be wrong only once the size of its list is.
  struct Extreme {
    int64_t index = 0;
    int64_t written = 0;
    SourceOffset place = 0;
  };

  /// A statement whose effect reaches past the run.
  struct Statement {
    enum class Kind : uint8_t { library, material, smoothing, free_form };
    Kind kind;
    std::string_view value;
    SourceOffset place;
    uint32_t first_triangle;
  };

  ObjRun(const std::string& text, SourceOffset offset);

  static Counts counts_of(const Faces& faces) {
    return {std::ssize(faces.positions), std::ssize(faces.uvs.values),
            std::ssize(faces.normals.values)};
  }

  /// Makes the indices that count backwards count from the file's start.
  void resolve_relative_indices(const Counts& before);

  Lines lines;
  Faces faces;  ///< Its colours are as written. A vertex with none has an alpha of 0.
  std::vector<Statement> statements;
  std::vector<Rgba> zbrush_colors;
  /// The highest of each list, from 1, and the lowest of those that count backwards, as a distance
  /// from the run's start.
  std::array<Extreme, list_count> highest, lowest;

 private:
  void read_statement();
  void read_vertex();
  void read_face();
  bool read_corner();
  uint32_t read_index(size_t list);

  std::array<std::vector<uint32_t>, list_count> corners_;
};

}  // namespace lancer
