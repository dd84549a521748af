#pragma once

#include <set>

#include "formats/scn/write_properties.h"

namespace lancer::scn {

/// Writes objects that have no text of their own, with their meshes inline. Each material, and
/// whatever is placed more than once, becomes a `Define` in the scene.
class ObjectWriter {
 public:
  /// The names of the `Define`s start with `prefix`.
  ObjectWriter(ElementWriter scene, const scene::Description& description, FileNamer& files,
               std::string prefix);

  /// Adds the element of `id`, and all that is in it, to `parent`.
  void write(ElementWriter parent, scene::ObjectId id);
  void write_finish(ElementWriter element, scene::Finish finish);

 private:
  ElementWriter write_content(ElementWriter parent, scene::ObjectId id);
  ElementWriter write_mesh(ElementWriter parent, Id<scene::Mesh> id);
  /// The new `Define` if there was none of that name, for the caller to fill.
  std::optional<ElementWriter> use(ElementWriter user, const std::string& name);

  ElementWriter scene_;
  const scene::Description& description_;
  FileNamer& files_;
  std::string prefix_;
  std::vector<uint32_t> object_uses_, mesh_uses_;
  std::set<std::string> defined_;
};

/// The text of a .scn file that renders as the description does.
std::string scene_text(const scene::Description& description, FileNamer& files);

}  // namespace lancer::scn
