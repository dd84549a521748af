#include "formats/mitsuba/reader.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/mitsuba/document.h"
#include "formats/mitsuba/emitters.h"
#include "formats/mitsuba/integrator.h"
#include "formats/mitsuba/sensor.h"
#include "formats/mitsuba/surfaces.h"
#include "formats/text.h"

namespace lancer::mitsuba {
namespace {

using scene::Description;
using scene::ObjectId;

/// Enough for a licence in a comment before the root.
constexpr size_t prologue_bytes = 65'536;

bool has_mitsuba_root(const std::filesystem::path& path, std::string_view start) {
  if (lower_case(path.extension().string()) == ".scn") return false;
  pugi::xml_document document;  // It keeps what came before the cut.
  document.load_buffer(std::to_address(start.begin()), std::min(start.size(), prologue_bytes));
  const pugi::xml_node root = document.document_element();
  return std::string_view(root.name()) == "scene" && !root.attribute("version").empty();
}

/// These are only read when something refers to them.
bool is_definition(const Element& element) {
  constexpr auto tags =
      std::to_array<std::string_view>({"bsdf", "texture", "spectrum", "medium", "phase", "volume",
                                       "film", "sampler", "rfilter", "ref"});
  return std::ranges::find(tags, element.tag) != tags.end() ||
         element.attribute("type") == "shapegroup" ||
         (element.attribute("type") == "area" && element.attribute("id"));
}

class SceneReader {
 public:
  SceneReader(const Source& source, Diagnostics& diagnostics, const LoadOptions& options)
      : document_(source, diagnostics, options.definitions),
        textures_(description_),
        surfaces_(textures_, description_) {
    description_.files.push_back(source.path);
    description_.is_lab_scene = false;
    description_.defaults.mode = scene::Mode::path;
  }

  Description read() && {
    // The integrator decides whether media count, and the sensor which is around the shapes.
    std::vector<const Element*> elements = document_.root().children;
    for (const std::string_view tag : {"sensor", "integrator"})
      std::ranges::stable_partition(elements, [&](auto* each) { return each->tag == tag; });
    for (const Element* element : elements) {
      try {
        read_top_level(*element);
      } catch (const Abandoned&) {
        continue;  // Its error has been reported, and the next element may have another.
      }
    }
    surfaces_.finish();
    description_.defaults.depth = integrator_.max_bounces;
    std::ranges::copy(document_.files(), std::back_inserter(description_.files));
    return std::move(description_);
  }

 private:
  void read_top_level(const Element& element) {
    if (is_definition(element)) return;
    if (element.tag == "integrator") {
      integrator_ = read_integrator(element);
      if (integrator_.sees_media) surfaces_.enable_media();
    } else if (element.tag == "sensor") {
      const Plugin sensor(element);
      if (description_.cameras.size() == 0) surfaces_.surround_sensor(sensor);
      place(read_sensor(sensor, description_), sensor, Description::root);
    } else if (element.tag == "emitter") {
      const Plugin emitter(element);
      place(read_emitter(emitter, textures_, description_), emitter, Description::root);
    } else if (element.tag == "shape") {
      read_shape(element, Description::root);
    } else {
      element.warn(fmt::format("the element <{:.40}> is left out", element.tag));
    }
  }

  void read_shape(const Element& element, ObjectId parent) {
    const Plugin shape(element);
    shape.ignore({"silhouette_sampling_weight"});
    if (shape.type() == "merge") {
      place(scene::Object{scene::Group{.children = {group_of(element)}}}, shape, parent);
    } else if (shape.type() == "instance") {
      const Element* group = shape.only("shape");
      if (group == nullptr || group->attribute("type") != "shapegroup")
        element.fail("an instance needs a <ref> to a shapegroup");
      place(scene::Object{scene::Group{.children = {group_of(*group)}}, shape.to_world()}, shape,
            parent);
    } else {
      place(surfaces_.read(shape), shape, parent);
    }
  }

  ObjectId group_of(const Element& element) {
    if (const auto known = groups_.find(&element); known != groups_.end()) return known->second;
    const Nesting nesting(element);
    const Plugin plugin(element);
    const ObjectId group = description_.objects.add(
        {.name = std::string(element.attribute("id").value_or("")), .source = element.main_offset});
    for (const Element* shape : plugin.nested("shape")) read_shape(*shape, group);
    plugin.finish();
    return groups_[&element] = group;
  }

  void place(std::optional<scene::Object> object, const Plugin& plugin, ObjectId parent) {
    plugin.finish();
    if (!object) return;
    object->name = plugin.element().attribute("id").value_or("");
    object->source = plugin.element().main_offset;
    description_.add(std::move(*object), parent);
  }

  Document document_;
  Description description_;
  Textures textures_;
  Surfaces surfaces_;
  Integrator integrator_;
  std::map<const Element*, ObjectId> groups_;
};

}  // namespace

bool is_scene(const Source& source) { return has_mitsuba_root(source.path, source.text); }

bool is_scene_file(const std::filesystem::path& path) {
  std::error_code absent;
  return is_regular_file(path, absent) && has_mitsuba_root(path, read_start(path, prologue_bytes));
}

Description read_scene(const Source& source, Diagnostics& diagnostics, const LoadOptions& options) {
  return SceneReader(source, diagnostics, options).read();
}

}  // namespace lancer::mitsuba
