#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "image/view_transform.h"
#include "scene/object.h"
#include "scene/shot.h"
#include "scene/sky.h"

namespace lancer::scene {

enum class Mode : uint8_t { classic, path };

/// What a scene asks for when the command line does not say.
struct RenderDefaults {
  std::optional<Mode> mode;
  std::optional<int> samples, depth;
  std::optional<FilterKind> filter;
  std::optional<Tone> tone;
  std::optional<double> shutter;  ///< In frames.
};

/// A medium that fills all that no solid or interface does.
struct Atmosphere {
  Id<Material> medium;  ///< A volume. Absent: a vacuum.
  /// Of the ball that it fills, around the middle of the scene. It may be infinite. Absent: that,
  /// unless some light comes from infinitely far, and then enough to hold the scene and its camera.
  std::optional<double> radius;
  friend bool operator==(const Atmosphere&, const Atmosphere&) = default;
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

  /// Adds the two parts of a mix, and returns a material that stands for the whole. `amount` is the
  /// share of the second.
  Material mixed(const Material& first, const Material& second, TextureInput amount) {
    const float share = std::clamp(average(amount.color), 0.0F, 1.0F);
    // What looks no further than the whole must still know of any glass in it.
    const bool is_glass = !is_black(first.transparent + second.transparent);
    const bool takes_second = is_glass ? is_black(first.transparent) : share > 0.5F && !amount.map;
    Material whole = takes_second ? second : first;
    whole.emission = lancer::mix(first.emission, second.emission, share);
    whole.alpha = 1;
    whole.alpha_map = whole.bump_map = whole.normal_map = {};
    whole.mix = {materials.add(first), materials.add(second), share, amount.map,
                 first.lets_light_through() || second.lets_light_through()};
    return whole;
  }

  void become_model(Vec3 up) {
    is_lab_scene = false;
    studio_up = up;
    lights_join_studio = true;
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
           fog == other.fog && atmosphere == other.atmosphere && light_model == other.light_model &&
           shot == other.shot;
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
  Atmosphere atmosphere;
  LightModel light_model;
  RenderDefaults defaults;
  bool is_lab_scene = true;
  /// Set for a model, which the studio stands on a floor.
  std::optional<Vec3> studio_up;
  /// A model's lights add to the studio's. Those of a scene that asks for the studio replace them.
  bool lights_join_studio = false;
  /// Asked for from outside the file. It replaces the studio's lights, or the file's environment.
  std::optional<MeteredSky> chosen_sky;
  /// What it says of parts has already been done to the objects and materials above.
  Shot shot;
  double millimetre = 1;    ///< In the scene's units.
  bool reads_time = false;  ///< It is a design that must be read again for each frame.
  /// How exactly the file gives shapes, as a share of their size. In a boolean, faces that are
  /// closer than this were meant to be flush.
  double precision = 1e-8;

  /// Every file that was read, so that none is overwritten.
  std::vector<std::filesystem::path> files;
};

}  // namespace lancer::scene
