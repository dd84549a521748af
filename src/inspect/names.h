#pragma once

#include <string>
#include <vector>

#include "scene/description.h"

namespace lancer::inspect {

/// An object, as its author would know it.
struct Named {
  scene::ObjectId id;
  std::string kind;  ///< The element's name in a .scn file.
  std::string name;
  size_t line = 0;  ///< From 1; 0 if it is in no file.
};

/// `Sphere "ball"`
std::string title(const Named& object);
/// `Sphere "ball", line 12`
std::string title_and_line(const Named& object);

class Names {
 public:
  Names(scene::Description description, const Source& source);

  Named operator()(scene::ObjectId id) const;

 private:
  const scene::Description description_;
  std::vector<SourceOffset> line_starts_;
};

}  // namespace lancer::inspect
