#pragma once

#include <functional>

#include "formats/scn/element_writer.h"
#include "scene/description.h"

// The inverses of the readers. Where there is a `before`, it is what the element says now, and only
// the differences are written.

namespace lancer::scn {

/// The `file` attribute that finds an image from where the scene is being saved.
using ImageNamer = std::function<std::string(const Bitmap&)>;

void write_frame(ElementWriter frame, const Affine& map);
void write_material(ElementWriter element, const scene::Material& material,
                    const scene::Material& before, const scene::Description& description,
                    const ImageNamer& name_image);
void write_light(ElementWriter element, const scene::Light& light, const scene::Light& before);

/// These three are children of the `Scene`.
void write_fog(ElementWriter scene, const scene::Fog& fog);
void write_light_model(ElementWriter scene, scene::LightModel model);
void write_background(ElementWriter scene, Rgb color);

}  // namespace lancer::scn
