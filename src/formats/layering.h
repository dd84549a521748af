#pragma once

#include "formats/paint.h"

// What other renderers' materials have in common, in the terms of ours.

namespace lancer {

void set_base(const Paint& color, scene::Material& material, Paints& paints);
void set_alpha(const Paint& alpha, scene::Material& material, Paints& paints);
/// Both are grey.
void set_surface(const Paint& roughness, const Paint& metallic, scene::Material& material,
                 Paints& paints);
/// From the widths of a microfacet distribution along u and v.
void set_facets(float alpha_u, float alpha_v, scene::Material& material);
/// A matte sheet that reflects one paint and passes the other. It has no gloss.
void set_translucence(const Paint& reflected, const Paint& passed, scene::Material& material,
                      Paints& paints);

/// `amount` is the share of the second. Matte ones become one matte material, which has no noise.
scene::Material blended(const scene::Material& first, const scene::Material& second,
                        const Paint& amount, Paints& paints);

/// Whether it holds for a material, or for any that is mixed into it.
bool holds_for_a_part(const scene::Material& material, const scene::Description& description,
                      const std::function<bool(const scene::Material&)>& holds);
/// Changes a material, and copies of those that are mixed into it.
void change_all_parts(scene::Material& material, scene::Description& description,
                      const std::function<void(scene::Material&)>& change);

/// Whether its look depends on (u, v), or on their directions.
bool needs_uvs(const scene::Material& material, const scene::Description& description);

}  // namespace lancer
