#pragma once

#include "formats/scn/element_writer.h"
#include "scene/description.h"
#include "scene/material_parameters.h"

// The inverses of the readers. Where there is a `before`, it is what the element says now, and only
// the differences are written.

namespace lancer::scn {

/// Gives the `file` attribute that finds something from where the scene is being saved.
class FileNamer {
 public:
  virtual ~FileNamer() = default;
  virtual std::string name_of(const scene::Texture& texture) = 0;
  virtual std::string name_of(const Bitmap& sky) = 0;
  virtual std::string name_of(const scene::Grid& grid) = 0;
};

void write_frame(ElementWriter frame, const Affine& map);
void write_map(ElementWriter element, Id<scene::TextureMap> id, scene::MapSlot::Content content,
               const scene::Description& description, FileNamer& files);
void write_material(ElementWriter element, const scene::Material& material,
                    const scene::Material& before, const scene::Description& description,
                    FileNamer& files);
void write_light(ElementWriter element, const scene::Light& light, const scene::Light& before);

/// These are children of the `Scene`.
void write_atmosphere(ElementWriter scene, const scene::Description& description, FileNamer& files);
void write_fog(ElementWriter scene, const scene::Fog& fog);
void write_light_model(ElementWriter scene, scene::LightModel model);
void write_background(ElementWriter scene, Rgb color);

}  // namespace lancer::scn
