#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "image/view_transform.h"
#include "scene/object.h"

namespace lancer::scene {

enum class Mode : uint8_t { classic, path };

/// What a scene asks for when the command line does not say.
struct RenderDefaults {
  std::optional<Mode> mode;
  std::optional<int> samples, depth;
  std::optional<FilterKind> filter;
  std::optional<Tone> tone;
};

struct Rig;

/// A model's rig, and where the model's own objects and meshes start in a description.
struct PlacedRig {
  std::shared_ptr<const Rig> rig;
  uint32_t first_object = 0, first_mesh = 0;
};

/// A scene as its author thinks of it: plain values joined by ids, free to edit.
struct Description {
  static constexpr ObjectId root{0};
  static constexpr Id<Material> default_material{0};

  Description() {
    objects.add({});
    materials.add({.diffuse = grey(0.8F)});
  }

  /// Adds `object` as the last child of the group `parent`.
  ObjectId add(Object object, ObjectId parent = root) {
    const ObjectId id = objects.add(std::move(object));
    std::get<Group>(objects[parent].content).children.push_back(id);
    return id;
  }

  bool emits(Finish finish) const {
    const auto glows = [&](Id<Material> id) { return id && !is_black(materials[id].emission); };
    return glows(finish.front) || glows(finish.back);
  }

  void become_model(Vec3 up) {
    is_lab_scene = false;
    studio_up = up;
    defaults = {.mode = Mode::path, .tone = Tone::neutral};
    materials[default_material] = plastic(linear_from_srgb(unpainted_color));
  }

  /// The lab's classic mode has no gamma. Everywhere else, 8-bit colours are sRGB.
  bool uses_srgb(Mode mode) const { return mode == Mode::path || !is_lab_scene; }

  /// Whether no shape has been changed, moved or given another material since one was copied.
  bool has_same_shapes(const Description& other) const {
    return objects.is_unchanged_copy_of(other.objects) && meshes.is_unchanged_copy_of(other.meshes);
  }

  bool has_same_looks(const Description& other) const {
    return materials.is_unchanged_copy_of(other.materials) &&
           texture_maps.is_unchanged_copy_of(other.texture_maps) &&
           lights.is_unchanged_copy_of(other.lights) && background == other.background &&
           fog == other.fog && light_model == other.light_model;
  }

  Table<Object> objects;
  Table<Mesh> meshes;
  Table<Material> materials;
  Table<TextureMap> texture_maps;
  Table<Texture> textures;
  Table<Conductor> conductors;
  Table<Light> lights;
  Table<Camera> cameras;
  std::vector<PlacedRig> rigs;  ///< Of the models that are animated.

  Rgb background;
  Fog fog;
  LightModel light_model;
  RenderDefaults defaults;
  bool is_lab_scene = true;
  /// Set for a model, which the studio stands on a floor.
  std::optional<Vec3> studio_up;
  /// Asked for from outside the file. It replaces the studio's lights, or the file's environment.
  std::shared_ptr<const Bitmap> chosen_sky;
  /// How exactly the file gives shapes, as a share of their size. In a boolean, faces that are
  /// closer than this were meant to be flush.
  double precision = 1e-8;

  /// Every file that was read, so that none is overwritten.
  std::vector<std::filesystem::path> files;
};

}  // namespace lancer::scene
