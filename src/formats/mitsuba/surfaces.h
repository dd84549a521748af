#pragma once

#include "formats/mitsuba/bsdfs.h"
#include "formats/mitsuba/media.h"
#include "formats/mitsuba/mesh_files.h"

namespace lancer::mitsuba {

/// Mitsuba keeps a shape's BSDF, emitter, media and orientation apart. We hold them all in the
/// materials of its two sides.
class Surfaces {
 public:
  Surfaces(Textures& textures, scene::Description& description)
      : textures_(textures),
        description_(description),
        bsdfs_(textures),
        media_(textures, description),
        mesh_files_(description) {}

  void enable_media() { media_.enable(); }
  /// It comes before any shape.
  void surround_sensor(const Plugin& sensor) { around_ = media_.read(sensor.only("medium")); }
  /// The sensor's medium fills the world, unless the clear surface of some shape holds it.
  void finish() const {
    if (!is_around_held_) around_.fill_world(description_);
  }

  /// The object of a shape, or nothing if it is left out.
  std::optional<scene::Object> read(const Plugin& shape);

 private:
  Sides read_sides(const Plugin& shape);
  void read_emitter(const Plugin& emitter, scene::Material& material);
  void read_media(const Plugin& shape, Sides& sides);
  void turn_inside_out(Sides& sides);
  Id<scene::Material> add(const scene::Material& material, const Element* bsdf);

  Textures& textures_;
  scene::Description& description_;
  Bsdfs bsdfs_;
  Media media_;
  Medium around_;
  bool is_around_held_ = false;
  MeshFiles mesh_files_;
  /// The latest few that were made from each BSDF.
  std::map<const Element*, std::vector<Id<scene::Material>>> variants_;
};

}  // namespace lancer::mitsuba
