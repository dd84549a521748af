#include "formats/pbrt/reader.h"

#include <utility>

#include <fmt/format.h>

#include "base/limits.h"
#include "formats/pbrt/camera.h"
#include "formats/pbrt/options.h"
#include "formats/pbrt/surfaces.h"
#include "formats/pbrt/transforms.h"

namespace lancer::pbrt {
namespace {

using scene::Description;
using scene::ObjectId;

/// What AttributeBegin saves.
struct State : ShapeAttributes {
  ObjectId group = Description::root;
  bool is_end_time = false;  ///< Transforms are for the end of a motion blur, and are skipped.
};

/// The state before a scope, and how many names had been defined.
struct Scope {
  State state;
  bool is_import = false;
  size_t float_textures = 0, spectrum_textures = 0, materials = 0, coordinate_systems = 0;
};

/// pbrt-v4 makes these before anything that may use them, in this order.
enum class Definition : uint8_t { image, float_texture, spectrum_texture, medium, material };

std::optional<Definition> definition_in(const Statement& statement) {
  if (statement.is("MakeNamedMedium")) return Definition::medium;
  if (statement.is("MakeNamedMaterial")) return Definition::material;
  if (!statement.is("Texture")) return std::nullopt;
  if (statement.parameters.kind().text == "imagemap") return Definition::image;
  return statement.names[1].text == "float" ? Definition::float_texture
                                            : Definition::spectrum_texture;
}

class SceneReader {
 public:
  SceneReader(const Source& source, Diagnostics& diagnostics)
      : tokens_(source, diagnostics),
        scene_(parse(tokens_)),
        textures_(description_),
        materials_(textures_, description_),
        media_(scene_, description_),
        surfaces_(textures_, materials_, media_, description_),
        view_{empty_list("perspective"), empty_list("rgb")} {
    description_.files.push_back(source.path);
    description_.is_lab_scene = false;
    description_.defaults = {
        .mode = scene::Mode::path,
        .filter = is_v3() ? scene::FilterKind::box : scene::FilterKind::gaussian};
    Parameters matte = empty_list("matte");
    state_.material = materials_.add(matte);
  }

  Description read() && {
    if (!is_v3()) read_definitions();
    for (; !scene_.statements.empty() && !has_ended_; scene_.statements.pop_front()) {
      Statement& statement = scene_.statements.front();
      if (is_v3() || !definition_in(statement)) read_statement(statement);
      place_solid_textures(statement);
    }
    check_ending();
    media_.finish();
    try {
      expose(read_exposure(view_));
      add_camera(view_, description_);
    } catch (const Abandoned&) {
      return {};
    }
    std::ranges::copy(tokens_.files(), std::back_inserter(description_.files));
    return std::move(description_);
  }

 private:
  struct NamedObject {
    ObjectId group;
    Token first_mention;
    bool is_defined = false;
  };

  bool is_v3() const { return scene_.version == Version::v3; }

  /// For a statement that the file need not have.
  Parameters empty_list(std::string_view kind) const {
    Parameters parameters(tokens_);
    parameters.name_after({.text = kind, .source = tokens_.peek().source});
    parameters.interpret_as(scene_.version, nullptr);
    return parameters;
  }

  void read_definitions() {
    std::multimap<Definition, Statement*> in_order;
    for (Statement& statement : scene_.statements) {
      if (const auto definition = definition_in(statement))
        in_order.emplace(*definition, &statement);
    }
    for (const auto& [definition, statement] : in_order) read_statement(*statement);
  }

  void check_ending() const {
    if (!has_world_)
      tokens_.error(tokens_.peek(), "there is no WorldBegin, so this is not a whole pbrt scene");
    if (!scopes_.empty() && !has_ended_)
      tokens_.error(
          tokens_.peek(),
          "the file ends before an AttributeBegin or an ObjectBegin is ended; it may be cut short");
    if (!scene_.statements.empty())
      tokens_.warn(scene_.statements.front().keyword, "what comes after WorldEnd is left out");
    for (const auto& [name, object] : objects_) {
      if (object.is_defined) continue;
      const std::string fault = fmt::format("no ObjectBegin is named \"{:.60}\"", name);
      is_v3() ? tokens_.warn(object.first_mention, fault + ", so it is left out")
              : tokens_.error(object.first_mention, fault);
    }
  }

  /// Light is linear, so brighter lights are a longer exposure.
  void expose(Rgb exposure) {
    for (uint32_t i = 0; i < description_.lights.size(); ++i)
      description_.lights[{i}].color *= exposure;
    for (uint32_t i = 0; i < description_.materials.size(); ++i)
      description_.materials[{i}].emission *= exposure;
  }

  /// A definition may be read early, before the transform at its statement is known.
  void place_solid_textures(const Statement& statement) {
    const auto made = new_maps_.extract(&statement);
    if (made.empty()) return;
    for (uint32_t i = made.mapped().first; i < made.mapped().second; ++i) {
      scene::TextureMap& map = description_.texture_maps[{i}];
      if (map.space != TextureSpace::world) continue;
      const Affine frame = state_.transform * map.frame;
      if (std::isnormal(determinant(frame)) && is_finite(frame.origin)) {
        map.frame = frame;
      } else {
        tokens_.error(statement.keyword, "the transform here flattens this, or overflows");
      }
    }
  }

  void read_statement(Statement& statement) {
    if (statement.begins_scope() && scopes_.size() == limits::nesting) {
      tokens_.give_up(statement.keyword,
                      fmt::format("statements nest over {} deep", limits::nesting));
    }
    try {
      Affine unused = state_.transform;
      if (read_transform(statement, systems_, state_.is_end_time ? unused : state_.transform) ||
          read_structure(statement) || read_named(statement) || statement.parameters.is_broken() ||
          read_option(statement) || read_content(statement))
        return;
      tokens_.warn(statement.keyword,
                   fmt::format("the statement {:.40} is left out", statement.keyword.text));
    } catch (const Abandoned&) {
      return;  // Its error has been reported, and the next statement may have another.
    }
  }

  bool read_structure(const Statement& statement) {
    if (statement.begins_scope()) {
      begin_scope(statement);
    } else if (statement.ends_scope()) {
      end_scope(statement);
    } else if (statement.is("WorldBegin")) {
      has_world_ = true;
      state_.is_end_time = false;
      state_.transform = {};
      systems_.define("world", {});
    } else if (statement.is("WorldEnd")) {
      has_ended_ = true;
    } else if (statement.is("ObjectInstance")) {
      require_invertible(state_.transform, tokens_, statement.keyword);
      place({scene::Group{.children = {named_object(statement).group}}, state_.transform},
            statement, state_.group);
    } else if (statement.is("ReverseOrientation")) {
      state_.is_reversed = !state_.is_reversed;
    } else if (statement.is("ActiveTransform")) {
      const std::string_view time = statement.names[0].text;
      if (time != "all") tokens_.warn(statement.keyword, "motion blur is left out");
      state_.is_end_time = time == "endtime";
    } else {
      return false;
    }
    return true;
  }

  void begin_scope(const Statement& statement) {
    scopes_.push_back({state_, statement.is("Import"), textures_.names(TextureType::scalar).count(),
                       textures_.names(TextureType::spectrum).count(), materials_.names().count(),
                       systems_.count()});
    if (!statement.is("ObjectBegin")) return;
    // In pbrt-v3 a second definition serves the instances after it.
    const auto earlier = objects_.find(statement.names[0].text);
    if (earlier != objects_.end() && earlier->second.is_defined) {
      if (!is_v3()) tokens_.fail(statement.keyword, "an object of this name is already defined");
      objects_.erase(earlier);
    }
    NamedObject& object = named_object(statement);
    object.is_defined = true;
    state_.group = object.group;
  }

  void end_scope(const Statement& statement) {
    const Token& keyword = statement.keyword;
    if (statement.is(end_of_import)) {
      if (!scopes_.back().is_import)
        tokens_.error(keyword, "the imported file ends before an AttributeBegin is ended");
      while (!scopes_.back().is_import) scopes_.pop_back();
      systems_.keep_first(scopes_.back().coordinate_systems);
    } else if (scopes_.empty() || scopes_.back().is_import) {
      const std::string fault = fmt::format("this {} has nothing to end", keyword.text);
      is_v3() ? tokens_.warn(keyword, fault) : tokens_.error(keyword, fault);
      return;
    }
    const Scope& scope = scopes_.back();
    // In pbrt-v4 TransformEnd is only an old name for AttributeEnd.
    if (is_v3() && statement.is("TransformEnd")) {
      state_.transform = scope.state.transform;
      state_.is_end_time = scope.state.is_end_time;
    } else {
      state_ = scope.state;
      textures_.names(TextureType::scalar).keep_first(scope.float_textures);
      textures_.names(TextureType::spectrum).keep_first(scope.spectrum_textures);
      materials_.names().keep_first(scope.materials);
    }
    scopes_.pop_back();
  }

  NamedObject& named_object(const Statement& statement) {
    const Token& name = statement.names[0];
    const auto [entry, is_new] = objects_.try_emplace(name.text);
    if (is_new) {
      entry->second = {description_.objects.add(
                           {.name = std::string(name.text), .source = statement.main_offset}),
                       name};
    }
    return entry->second;
  }

  /// The statements that give something a name, or call it by one.
  bool read_named(Statement& statement) {
    if (statement.is("Texture") || statement.is("MakeNamedMedium")) {
      const uint32_t first = description_.texture_maps.size();
      statement.is("Texture") ? textures_.define(statement) : media_.define(statement);
      new_maps_[&statement] = {first, description_.texture_maps.size()};
    } else if (statement.is("MakeNamedMaterial")) {
      materials_.define(statement);
    } else if (statement.is("MediumInterface")) {
      state_.media = {statement.names[0], statement.names[1]};
    } else if (statement.is("NamedMaterial")) {
      const Material* found = materials_.names().find(statement.names[0].text);
      if (found == nullptr) statement.parameters.report_unknown(statement.names[0], "material");
      if (found != nullptr) state_.material = *found;
    } else {
      return false;
    }
    return true;
  }

  bool read_option(Statement& statement) {
    Parameters& parameters = statement.parameters;
    if (statement.is("Camera")) {
      require_invertible(state_.transform, tokens_, parameters.kind());
      view_.camera = parameters;
      view_.world_from_camera = inverse(state_.transform);
      systems_.define("camera", view_.world_from_camera);
      media_.surround_camera(state_.media.outside);
    } else if (statement.is("Film")) {
      view_.film = parameters;
    } else if (statement.is("PixelFilter")) {
      read_filter(parameters, description_.defaults);
    } else if (statement.is("Integrator")) {
      read_integrator(parameters, description_.defaults);
    } else if (statement.is("Option")) {
      parameters.finish();
    } else {
      // The first three choose how pbrt works, not what the picture is. Parsing applied the others.
      return statement.is("Sampler") || statement.is("Accelerator") ||
             statement.is("TransformTimes") || statement.is("Attribute") ||
             statement.is("ColorSpace");
    }
    return true;
  }

  bool read_content(Statement& statement) {
    Parameters& parameters = statement.parameters;
    if (statement.is("Material")) {
      state_.material = materials_.add(parameters);
    } else if (statement.is("AreaLightSource")) {
      state_.light = read_area_light(parameters, textures_, description_);
    } else if (statement.is("LightSource")) {
      require_invertible(state_.transform, tokens_, parameters.kind());
      auto light = read_light(parameters, state_.transform, textures_, description_);
      if (!light) return true;
      parameters.finish();
      place(std::move(*light), statement, Description::root);  // pbrt does not instance lights.
    } else if (statement.is("Shape")) {
      require_invertible(state_.transform, tokens_, parameters.kind());
      if (auto shape = surfaces_.read(parameters, state_))
        place(std::move(*shape), statement, state_.group);
    } else {
      return false;
    }
    return true;
  }

  void place(scene::Object object, const Statement& statement, ObjectId group) {
    if (description_.objects.size() >= limits::placed_objects)
      tokens_.give_up(statement.keyword,
                      fmt::format("a scene may hold at most {} objects", limits::placed_objects));
    object.source = statement.main_offset;
    description_.add(std::move(object), group);
  }

  Description description_;
  Tokens tokens_;
  ParsedScene scene_;
  Textures textures_;
  Materials materials_;
  Media media_;
  Surfaces surfaces_;
  CameraStatements view_;
  State state_;
  std::vector<Scope> scopes_;
  CoordinateSystems systems_;
  std::map<std::string_view, NamedObject> objects_;
  /// The range of maps that each definition has added.
  std::map<const Statement*, std::pair<uint32_t, uint32_t>> new_maps_;
  bool has_world_ = false, has_ended_ = false;
};

}  // namespace

Description read_scene(const Source& source, Diagnostics& diagnostics) {
  return SceneReader(source, diagnostics).read();
}

}  // namespace lancer::pbrt
