#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "scene/description.h"

namespace lancer::scn {

/// Whether it is a `Define` that only holds materials, for others to `Use`.
bool defines_material(const scene::Object& definition);

/// Joins each `Use` to its `Define`, which may come later in the file.
///
/// A `Define` is a group that nothing places. A `Use` of it is a group with that one child, or,
/// if it holds only materials, gives them to the object around the `Use`.
class Definitions {
 public:
  Definitions(const Source& source, Diagnostics& diagnostics, scene::Description& description)
      : source_(source), diagnostics_(diagnostics), description_(description) {}

  /// Call once the whole of the `Define` has been read.
  void define(scene::ObjectId definition);
  /// `use` has the name, and any frame or material, of a `Use` inside `owner`.
  /// Returns its id, unless it turned out to give a material.
  scene::ObjectId use(scene::Object use, scene::ObjectId owner);
  /// Call at the end of the file.
  void resolve_forward_uses();

 private:
  struct ForwardUse {
    scene::ObjectId use, owner;
  };

  scene::ObjectId find(const std::string& name) const;

  /// Returns whether `use` places an object.
  bool apply(scene::ObjectId definition, scene::Object& use, scene::ObjectId owner);
  void report_undefined(const scene::Object& use);

  const Source& source_;
  Diagnostics& diagnostics_;
  scene::Description& description_;
  std::unordered_map<std::string, scene::ObjectId> by_name_;
  std::vector<ForwardUse> forward_uses_;
};

}  // namespace lancer::scn
