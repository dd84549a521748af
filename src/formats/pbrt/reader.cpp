#include "formats/pbrt/reader.h"

#include <utility>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/pbrt/lights.h"
#include "formats/pbrt/materials.h"
#include "formats/pbrt/options.h"
#include "formats/pbrt/shapes.h"
#include "formats/pbrt/transforms.h"

namespace lancer::pbrt {
namespace {

using scene::Description;
using scene::ObjectId;

/// What AttributeBegin saves.
struct State {
  Affine transform;
  Id<scene::Material> material;
  Rgb emission;
  bool emits_both_ways = false;
  Rgb absorption;
  bool reversed = false;
  ObjectId group = Description::root;
  bool is_end_time = false;  ///< Transforms are for the end of a motion blur, and are skipped.
};

class SceneReader {
 public:
  SceneReader(const Source& source, Diagnostics& diagnostics)
      : tokens_(source, diagnostics), textures_(description_), shapes_(description_) {
    description_.files.push_back(source.path);
    description_.is_lab_scene = false;
    description_.defaults = {.mode = scene::Mode::path, .filter = scene::FilterKind::gaussian};
    state_.material = description_.materials.add({.diffuse = grey(0.5F)});
  }

  Description read() && {
    while (tokens_.peek().kind != Token::Kind::end) {
      try {
        read_statement(tokens_.take());
      } catch (const Abandoned&) {
        tokens_.skip_statement();
      }
    }
    check_ending();
    std::ranges::copy(tokens_.files(), std::back_inserter(description_.files));
    description_.add({description_.cameras.add(camera_), world_from_camera_ * scaling({1, 1, -1})});
    return std::move(description_);
  }

 private:
  struct NamedObject {
    ObjectId group;
    Token first_mention;
    bool is_defined = false;
  };

  void check_ending() const {
    if (!has_world_)
      tokens_.error(tokens_.peek(), "there is no WorldBegin, so this is not a whole pbrt scene");
    if (!saved_.empty() && !has_ended_)
      tokens_.error(
          tokens_.peek(),
          "the file ends before an AttributeBegin or an ObjectBegin is ended; it may be cut short");
    for (const auto& [name, object] : objects_) {
      if (!object.is_defined) tokens_.error(object.first_mention, "no ObjectBegin has this name");
    }
  }

  void save_state(const Token& statement) {
    if (saved_.size() == limits::nesting)
      tokens_.give_up(statement, fmt::format("statements nest over {} deep", limits::nesting));
    saved_.push_back(state_);
  }

  void read_statement(const Token& statement) {
    if (statement.kind != Token::Kind::word)
      tokens_.fail(statement, "expected a statement here, such as Shape");
    Affine unused = state_.transform;
    if (read_transform(statement, tokens_, systems_,
                       state_.is_end_time ? unused : state_.transform))
      return;
    if (read_structure(statement) || read_named(statement)) return;
    if (tokens_.peek().kind != Token::Kind::text)
      tokens_.fail(statement,
                   fmt::format("'{:.40}' is not a pbrt statement, or lacks its type in quotes",
                               statement.text));
    Parameters parameters = read_parameters();
    if (!read_option(statement.text, parameters) && !read_content(statement.text, parameters)) {
      tokens_.warn(statement, fmt::format("the statement {:.40} is left out", statement.text));
    }
  }

  Parameters read_parameters() {
    return {tokens_, tokens_.in_lower_case(tokens_.take_text("a type"))};
  }

  bool read_structure(const Token& statement) {
    const std::string_view name = statement.text;
    if (name == "WorldBegin") {
      has_world_ = true;
      systems_["world"] = state_.transform = {};
    } else if (name == "AttributeBegin" || name == "TransformBegin") {
      save_state(statement);
    } else if (name == "ObjectBegin") {
      save_state(statement);
      NamedObject& object = named_object();
      if (std::exchange(object.is_defined, true))
        tokens_.fail(statement, "an object of this name is already defined");
      state_.group = object.group;
    } else if (name == "AttributeEnd" || name == "ObjectEnd" || name == "TransformEnd") {
      if (saved_.empty()) tokens_.fail(statement, fmt::format("this {} has nothing to end", name));
      if (name == "TransformEnd") state_.transform = saved_.back().transform;
      if (name != "TransformEnd") state_ = saved_.back();
      saved_.pop_back();
    } else if (name == "ObjectInstance") {
      place({scene::Group{.children = {named_object().group}}}, statement);
    } else if (name == "Include" || name == "Import") {
      tokens_.include();
    } else if (name == "ReverseOrientation") {
      state_.reversed = !state_.reversed;
    } else if (name == "ActiveTransform") {
      tokens_.warn(statement, "motion blur is left out");
      state_.is_end_time = equal_ignoring_case(tokens_.take().text, "EndTime");
    } else if (name == "TransformTimes") {
      tokens_.take_numbers(2, statement);
    } else if (name == "WorldEnd") {
      has_ended_ = true;
    } else {
      return false;
    }
    return true;
  }

  NamedObject& named_object() {
    const Token name = tokens_.take_text("an object's name");
    const auto [entry, is_new] = objects_.try_emplace(std::string(name.text));
    if (is_new)
      entry->second = {
          description_.objects.add({.name = entry->first, .source = tokens_.main_offset()}), name};
    return entry->second;
  }

  /// The statements that give something a name, or call it by one.
  bool read_named(const Token& statement) {
    if (statement.text == "Texture") {
      const Token name = tokens_.take_text("a texture's name");
      tokens_.take_text("float or spectrum");
      Parameters parameters = read_parameters();
      textures_.define(name.text, parameters);
    } else if (statement.text == "MakeNamedMaterial") {
      const Token name = tokens_.take_text("a material's name");
      // If it is broken, its uses are not too.
      const auto entry = materials_.try_emplace(std::string(name.text), state_.material).first;
      Parameters parameters(tokens_, name);
      const auto kind = parameters.word("type");
      if (!kind) tokens_.fail(statement, "a named material needs a \"string type\"");
      entry->second = add_material(*kind, parameters);
    } else if (statement.text == "NamedMaterial") {
      state_.material = find(materials_, tokens_.take_text("a material's name"), "material");
    } else if (statement.text == "MakeNamedMedium") {
      Parameters parameters(tokens_, tokens_.take_text("a medium's name"));
      media_[std::string(parameters.kind().text)] = read_medium(statement, parameters);
    } else if (statement.text == "MediumInterface") {
      const Token inside = tokens_.take_text("a medium's name");
      state_.absorption = inside.text.empty() ? black : find(media_, inside, "medium");
      const Token outside = tokens_.peek().kind == Token::Kind::text ? tokens_.take() : inside;
      if (!outside.text.empty()) tokens_.warn(outside, "a medium outside a shape is left out");
    } else if (statement.text == "Option") {
      Parameters(tokens_, statement).finish();
    } else {
      return false;
    }
    return true;
  }

  template <class T>
  T find(const std::map<std::string, T, std::less<>>& known, const Token& name,
         std::string_view what) const {
    const auto found = known.find(name.text);
    if (found == known.end())
      tokens_.fail(name, fmt::format("no {} of this name comes before this", what));
    return found->second;
  }

  Rgb read_medium(const Token& statement, Parameters& parameters) const {
    const auto kind = parameters.word("type");
    if (!kind || kind->text != "homogeneous") {
      tokens_.warn(statement, "a medium that is not homogeneous is left out");
      return black;
    }
    if (parameters.color("sigma_s") != black)
      tokens_.warn(statement, "scattering in a medium is left out");
    const Rgb absorption =
        parameters.size("scale").value_or(1) * parameters.color("sigma_a").value_or(black);
    parameters.ignore({"g"});
    parameters.finish();
    return absorption;
  }

  bool read_option(std::string_view name, Parameters& parameters) {
    if (name == "Camera") {
      require_invertible(parameters.kind());
      read_camera(parameters, camera_);
      systems_["camera"] = world_from_camera_ = inverse(state_.transform);
      camera_.up = world_from_camera_.y;
    } else if (name == "Film") {
      read_film(parameters, camera_);
    } else if (name == "PixelFilter") {
      read_filter(parameters, description_.defaults);
    } else if (name == "Integrator") {
      read_integrator(parameters, description_.defaults);
    } else {
      // These two choose how pbrt works, and not what the picture is.
      return name == "Sampler" || name == "Accelerator" ||
             (name == "ColorSpace" && parameters.kind().text == "srgb");
    }
    return true;
  }

  bool read_content(std::string_view name, Parameters& parameters) {
    if (name == "Material") {
      state_.material = add_material(parameters.kind(), parameters);
    } else if (name == "AreaLightSource") {
      state_.emission = scaled_color(parameters, "L");
      state_.emits_both_ways = parameters.flag("twosided").value_or(false);
      parameters.finish();
    } else if (name == "LightSource" || name == "Shape") {
      std::optional<scene::Object> object = name == "Shape"
                                                ? shapes_.read(parameters, state_.reversed)
                                                : read_light(parameters, textures_, description_);
      if (!object) return true;
      if (name == "Shape") object->finish = finish_for(*object, parameters);
      parameters.finish();
      place(std::move(*object), parameters.kind());
    } else {
      return false;
    }
    return true;
  }

  Id<scene::Material> add_material(const Token& kind, Parameters& parameters) {
    parameters.name_after(kind);
    return description_.materials.add(
        read_material(parameters, textures_, materials_, description_));
  }

  /// pbrt keeps light, alpha and the medium apart from the material. We hold them all in it.
  scene::Finish finish_for(const scene::Object& object, Parameters& parameters) {
    scene::Material material = description_.materials[state_.material];
    material.absorption = state_.absorption;
    if (const auto alpha = textures_.paint(parameters, "alpha"))
      set_alpha(*alpha, material, description_);
    const Id<scene::Material> dark = material == description_.materials[state_.material]
                                         ? state_.material
                                         : description_.materials.add(material);
    if (is_black(state_.emission)) return {dark, {}};
    material.emission = state_.emission;
    const Id<scene::Material> glowing = description_.materials.add(material);
    // A back of its own is what makes the inside of a closed shape give light too.
    if (state_.emits_both_ways) return {glowing, description_.materials.add(material)};
    const bool is_turned =
        state_.reversed && !std::holds_alternative<Id<scene::Mesh>>(object.content);
    return is_turned ? scene::Finish{dark, glowing} : scene::Finish{glowing, dark};
  }

  void require_invertible(const Token& at) const {
    if (!std::isnormal(determinant(state_.transform)))
      tokens_.fail(at, "the transform here flattens everything; look above for a Scale of 0");
  }

  void place(scene::Object object, const Token& at) {
    require_invertible(at);
    if (description_.objects.size() >= limits::placed_objects)
      tokens_.give_up(at,
                      fmt::format("a scene may hold at most {} objects", limits::placed_objects));
    object.parent_from_object = state_.transform * object.parent_from_object;
    object.source = tokens_.main_offset();
    description_.add(std::move(object), state_.group);
  }

  Description description_;
  Tokens tokens_;
  Textures textures_;
  Shapes shapes_;
  State state_;
  std::vector<State> saved_;
  CoordinateSystems systems_;
  NamedMaterials materials_;
  std::map<std::string, Rgb, std::less<>> media_;
  std::map<std::string, NamedObject> objects_;
  scene::Camera camera_{.field_of_view = pi / 2, .size = {1280, 720}, .spans_shorter_side = true};
  Affine world_from_camera_;
  bool has_world_ = false, has_ended_ = false;
};

}  // namespace

Description read_scene(const Source& source, Diagnostics& diagnostics) {
  return SceneReader(source, diagnostics).read();
}

}  // namespace lancer::pbrt
