#pragma once

#include "formats/mitsuba/textures.h"

namespace lancer::mitsuba {

/// The materials on the two sides of a surface. Both are black until they are set.
struct Sides {
  scene::Material front, back;
};

/// Flattens a tree of BSDFs, which wrap and blend one another, into two materials.
class Bsdfs {
 public:
  explicit Bsdfs(Textures& textures) : textures_(textures), paints_(textures.paints()) {}

  const Sides& read(const Element& element);

 private:
  Sides translate(const Plugin& bsdf);
  Sides inner(const Plugin& bsdf);
  Sides two_sided(const Plugin& bsdf);
  Sides masked(Sides sides, const Paint& opacity);
  Sides with_relief(const Plugin& bsdf);
  Sides coated(const Plugin& bsdf);
  Sides blend(const Plugin& bsdf);
  Sides mixture(const Plugin& bsdf);
  std::vector<Sides> parts(const Plugin& bsdf, size_t count);
  Sides mixed(const Sides& first, const Sides& second, const Paint& amount);

  Textures& textures_;
  Paints& paints_;
  std::map<const Element*, Sides> by_element_;
};

}  // namespace lancer::mitsuba
