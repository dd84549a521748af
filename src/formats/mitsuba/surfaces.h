#pragma once

#include "formats/mitsuba/bsdfs.h"
#include "formats/mitsuba/mesh_files.h"

namespace lancer::mitsuba {

/// Mitsuba keeps a shape's BSDF, emitter, media and orientation apart. We hold them all in the
/// materials of its two sides.
class Surfaces {
 public:
  Surfaces(Textures& textures, scene::Description& description)
      : textures_(textures),
        description_(description),
        bsdfs_(textures, description),
        mesh_files_(description) {}

  /// The object of a shape, or nothing if it is left out.
  std::optional<scene::Object> read(const Plugin& shape, bool sees_media);

 private:
  Sides read_sides(const Plugin& shape);
  void read_emitter(const Plugin& emitter, scene::Material& material);
  Rgb read_absorption(const Element* element, bool sees_media);
  void turn_inside_out(Sides& sides);
  Id<scene::Material> add(const scene::Material& material, const Element* bsdf);

  Textures& textures_;
  scene::Description& description_;
  Bsdfs bsdfs_;
  MeshFiles mesh_files_;
  /// The latest few that were made from each BSDF.
  std::map<const Element*, std::vector<Id<scene::Material>>> variants_;
};

}  // namespace lancer::mitsuba
