#pragma once

#include <string_view>
#include <unordered_map>

#include "formats/mesh/faces.h"

namespace lancer::three_mf {

/// Cuts triangles along the strokes that a slicer's brush has made on them.
class Painting {
 public:
  struct Patch {
    Corners corners;
    uint32_t filament;  ///< From 1. With 0 it is not painted.
  };

  /// New vertices are added to `positions`.
  explicit Painting(std::vector<Vec3>& positions) : positions_(positions) {}

  /// `code` is the triangle's attribute, which may be empty. Throws `Error` if it is broken.
  void add(Corners triangle, std::string_view code);

  /// A triangle is also cut where its neighbour is, so that a closed mesh stays closed.
  std::vector<Patch> patches() const;

 private:
  static uint64_t edge(uint32_t a, uint32_t b) {
    return uint64_t{std::min(a, b)} << 32U | std::max(a, b);
  }
  uint32_t midpoint(uint32_t a, uint32_t b);
  void split(Corners triangle, unsigned sides, unsigned first, std::vector<Corners>& children);

  std::vector<Vec3>& positions_;
  std::vector<Patch> leaves_;
  std::unordered_map<uint64_t, uint32_t> midpoints_;
};

}  // namespace lancer::three_mf
