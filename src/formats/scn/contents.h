#pragma once

#include <span>

#include "formats/scn/assets.h"

namespace lancer::scn {

/// The object that an element is being read into, and where its parts go.
struct ObjectDraft {
  Assets& assets;
  scene::Description& description;
  bool is_operand = false;
  scene::Object object;
  /// Applied inside the object's own `Frame`.
  Affine frame_from_content;
};

/// Reads what is particular to one element; its `Frame` and `Material` are read by the caller.
struct ContentReader {
  std::string_view tag;
  scene::Content (*read)(Element& element, ObjectDraft& draft);
};

std::span<const ContentReader> shape_readers();
std::span<const ContentReader> light_readers();
scene::Content read_camera(Element& element, ObjectDraft& draft);

}  // namespace lancer::scn
