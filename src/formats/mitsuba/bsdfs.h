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
  Bsdfs(Textures& textures, scene::Description& description)
      : textures_(textures), description_(description) {}

  const Sides& read(const Element& element);

 private:
  Sides translate(const Plugin& bsdf);
  Sides inner(const Plugin& bsdf);
  Sides two_sided(const Plugin& bsdf);
  Sides masked(Sides sides, const Paint& opacity, const Element& at);
  Sides with_relief(const Plugin& bsdf);
  Sides coated(const Plugin& bsdf);
  Sides blend(const Plugin& bsdf);
  Sides mixture(const Plugin& bsdf);
  Sides weighted_sum(const Plugin& bsdf, const std::vector<Paint>& weights);
  Paint paint_of(Rgb color, Id<scene::TextureMap> map) const;

  Textures& textures_;
  scene::Description& description_;
  std::map<const Element*, Sides> by_element_;
};

}  // namespace lancer::mitsuba
