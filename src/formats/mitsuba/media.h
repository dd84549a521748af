#pragma once

#include "formats/medium.h"
#include "formats/mitsuba/textures.h"

namespace lancer::mitsuba {

class Media {
 public:
  Media(Textures& textures, scene::Description& description)
      : textures_(textures), description_(description) {}

  /// Until this is called they are left out, as by Mitsuba's `path` integrator.
  void enable() { is_enabled_ = true; }

  /// `element` may be null, for a vacuum.
  Medium read(const Element* element);

 private:
  /// A colour, times a grid that is laid out in the world.
  struct Volume {
    Rgb color;
    std::optional<scene::TextureMap> grid;
  };

  Medium translate(const Plugin& medium);
  Volume read_volume(const Plugin& medium, std::string_view name, float otherwise);
  static Volume read_grid(const Plugin& volume);

  Textures& textures_;
  scene::Description& description_;
  std::map<const Element*, Medium> by_element_;
  bool is_enabled_ = false;
};

}  // namespace lancer::mitsuba
