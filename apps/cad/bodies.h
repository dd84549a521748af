#pragma once

#include <span>

#include <TDF_Label.hxx>

#include "formats/cad/assembly.h"

namespace lancer::cad {

std::string name_of(const TDF_Label& label);
/// That of its surfaces, if it has one of its own.
Color color_of(const TDF_Label& label);

/// Turns shapes into triangles, with the normals of the true surfaces.
class Mesher {
 public:
  /// `model_size` is the diagonal of all that will be in the picture.
  explicit Mesher(double model_size) : model_size_(model_size) {}

  /// A body for each solid under these labels. Their loose faces are sewn into one more, since IGES
  /// often gives a solid as only its faces.
  /// A label's own colour is left to its instances, unless `takes_own_colors`.
  std::vector<Body> bodies_of(std::span<const TDF_Label> labels, bool takes_own_colors);

  size_t failed_faces() const { return failed_faces_; }

 private:
  double model_size_;
  size_t failed_faces_ = 0;
};

}  // namespace lancer::cad
