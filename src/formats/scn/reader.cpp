#include "formats/scn/reader.h"

#include <fmt/format.h>

#include "formats/scn/contents.h"
#include "formats/scn/definitions.h"
#include "formats/scn/inline_mesh.h"
#include "formats/scn/materials.h"
#include "formats/scn/placement.h"
#include "formats/scn/settings.h"
#include "formats/scn/xml_reader.h"

namespace lancer::scn {
namespace {

using scene::Description;
using scene::Object;
using scene::ObjectId;
using scene::Operation;

enum class Role : uint8_t { scene, group, definition, inline_mesh };

struct ContainerKind {
  std::string_view tag;
  Role role;
  Operation operation = Operation::collection;
};

constexpr std::array<ContainerKind, 7> container_kinds{{
    {"Scene", Role::scene},
    {"Node", Role::group},
    {"Union", Role::group, Operation::unite},
    {"Intersection", Role::group, Operation::intersect},
    {"Difference", Role::group, Operation::subtract},
    {"Define", Role::definition},
    {"Maillage", Role::inline_mesh},
}};

constexpr std::array<ContentReader, 1> camera_reader{{{"Camera", read_camera}}};

/// What any object may hold.
constexpr std::array<std::string_view, 5> property_tags{"Frame", "Material", "BackMaterial", "Use",
                                                        "KeyFrame"};

template <class Entries>
auto find_tag(const Entries& entries, std::string_view tag) -> decltype(&entries[0]) {
  const auto found = std::ranges::find_if(
      entries, [&](const auto& entry) { return equal_ignoring_case(entry.tag, tag); });
  return found == entries.end() ? nullptr : &*found;
}

class SceneReader final : public ElementHandler {
 public:
  SceneReader(const Source& source, Diagnostics& diagnostics, const LoadOptions& options)
      : source_(source),
        diagnostics_(diagnostics),
        assets_(source.path, description_, diagnostics, options),
        definitions_(source, diagnostics, description_) {
    description_.files.push_back(source_.path);
    for (const auto readers :
         {shape_readers(), light_readers(), std::span<const ContentReader>(camera_reader)}) {
      content_readers_.insert(content_readers_.end(), readers.begin(), readers.end());
    }
  }

  Description finish() && {
    definitions_.resolve_forward_uses();
    if (first_unknown_ && description_.objects.size() == 1) {
      diagnostics_.error(source_, *first_unknown_,
                         "Lancer knows none of the objects in this Scene, so it may be another "
                         "program's file");
    }
    return std::move(description_);
  }

  bool is_container(std::string_view name) const override {
    return find_tag(container_kinds, name) != nullptr;
  }

  void open(const XmlTree& tree) override {
    Element element(tree);
    const ContainerKind& kind = *find_tag(container_kinds, element.tag());
    require_sound_nesting(element, kind.role == Role::scene);
    Object object{.content = scene::Group{kind.operation}, .source = element.offset()};
    const auto name =
        kind.role == Role::definition ? element.required_text("name") : element.text("name");
    object.name = name.value_or("");
    if (kind.role == Role::inline_mesh) {
      object.content = Id<scene::Mesh>{};
      inline_mesh_.open(element);
    }

    ObjectId id = Description::root;
    if (kind.role == Role::scene) {
      description_.background = element.color(not_negative);
      description_.objects[id] = std::move(object);
    } else if (kind.role == Role::definition) {
      id = description_.objects.add(std::move(object));
    } else {
      id = description_.add(std::move(object), open_.back().id);
    }
    open_.push_back({id, kind.role,
                     kind.operation != Operation::collection ||
                         (!open_.empty() && open_.back().is_in_boolean)});
    element.finish_attributes();
  }

  void element(const XmlTree& tree) override {
    Element element(tree);
    if (open_.empty()) require_sound_nesting(element, false);
    const bool in_mesh = open_.back().role == Role::inline_mesh;
    const bool known =
        (in_mesh ? read_mesh_item(element) : read_object(element) || read_setting(element)) ||
        read_container_property(element);
    if (known) {
      element.finish();
    } else {
      element.warn_unknown(known_tags(in_mesh));
      first_unknown_ = first_unknown_.value_or(element.offset());
    }
  }

  void close() override {
    const Open closed = open_.back();
    open_.pop_back();
    if (closed.role == Role::definition) definitions_.define(closed.id);
    if (closed.role == Role::inline_mesh) {
      description_.objects[closed.id].content =
          description_.meshes.add(std::exchange(inline_mesh_, {}).finish(source_, diagnostics_));
    }
  }

 private:
  struct Open {
    ObjectId id;
    Role role;
    bool is_in_boolean = false;
    uint8_t properties_seen = 0;  ///< A bit for each of `property_tags`.
  };

  void require_sound_nesting(const Element& element, bool is_scene) {
    const auto stop = [&](std::string message) {
      element.error(std::move(message));
      diagnostics_.stop_on_errors(source_);
    };
    if (open_.empty() && std::exchange(has_root_, true)) {
      stop("this is after the end of the Scene; move it before </Scene>");
    } else if (open_.empty() && !is_scene) {
      stop(fmt::format(
          "a Lancer scene starts with <Scene>, not <{}>; this may be another program's file",
          element.tag()));
    } else if (!open_.empty() && is_scene) {
      stop("a Scene cannot be inside another; use a Node");
    } else if (!open_.empty() && open_.back().role == Role::inline_mesh) {
      stop(fmt::format("a Maillage cannot hold a {}", element.tag()));
    } else if (open_.size() > limits::nesting) {
      stop(fmt::format("elements are nested more than {} deep", limits::nesting));
    }
  }

  bool read_object(Element& element) {
    const ContentReader* reader = find_tag(content_readers_, element.tag());
    if (reader == nullptr) return false;
    ObjectDraft draft{assets_, description_, open_.back().is_in_boolean};
    draft.object.content = reader->read(element, draft);
    draft.object.name = element.text("name").value_or(draft.object.name);
    draft.object.source = element.offset();
    const ObjectId id = description_.add(std::move(draft.object), open_.back().id);
    read_properties(element, id);
    Affine& frame = description_.objects[id].parent_from_object;
    frame = frame * draft.frame_from_content;
    if (std::holds_alternative<scene::Plane>(description_.objects[id].content)) {
      for (scene::KeyFrame& key : description_.objects[id].keys)
        key.pivot = -draft.frame_from_content.origin;
    }
    return true;
  }

  void read_properties(Element& element, ObjectId id) {
    read_own_properties(element, description_.objects[id]);
    element.children("Use", [&](Element& child) { read_use(child, id); });
  }

  void read_own_properties(Element& element, Object& object) {
    for (const std::string_view tag : {"Frame", "Material", "BackMaterial"}) {
      element.child(tag, [&](Element& child) { read_property(tag, child, object); });
    }
    element.children("KeyFrame", [&](Element& child) { read_property("KeyFrame", child, object); });
  }

  void read_property(std::string_view tag, Element& element, Object& object) {
    if (tag == "Frame") object.parent_from_object = read_frame(element);
    if (tag == "Material") read_material(element, assets_, description_, object.finish);
    if (tag == "BackMaterial") read_back_material(element, assets_, description_, object.finish);
    if (tag == "KeyFrame") object.keys.push_back(read_key_frame(element));
  }

  bool read_container_property(Element& element) {
    const auto* tag = std::ranges::find_if(property_tags, [&](std::string_view known) {
      return equal_ignoring_case(known, element.tag());
    });
    if (tag == property_tags.end()) return false;
    Open& container = open_.back();
    if (*tag == "Use") {
      read_use(element, container.id);
      return true;
    }
    const unsigned bit = 1U << static_cast<unsigned>(tag - property_tags.begin());
    if ((container.properties_seen & bit) != 0 && *tag != "KeyFrame") element.warn_repeated();
    container.properties_seen |= bit;
    read_property(*tag, element, description_.objects[container.id]);
    return true;
  }

  void read_use(Element& element, ObjectId owner) {
    const auto name = element.required_text("name");
    Object use{.name = std::string(name.value_or("")), .source = element.offset()};
    read_own_properties(element, use);
    if (!name) return;
    const ObjectId placed = definitions_.use(std::move(use), owner);
    // A material for the placed object. It goes no deeper, so that reading never recurses.
    element.children("Use", [&](Element& child) {
      const auto material = child.required_text("name");
      if (material && placed)
        definitions_.use({.name = std::string(*material), .source = child.offset()}, placed);
    });
  }

  bool read_mesh_item(Element& element) {
    if (equal_ignoring_case(element.tag(), "Vertex")) {
      inline_mesh_.add_vertex(element);
    } else if (equal_ignoring_case(element.tag(), "Triangle")) {
      inline_mesh_.add_triangle(element);
    } else {
      return false;
    }
    return true;
  }

  std::vector<std::string_view> known_tags(bool in_mesh) const {
    std::vector<std::string_view> tags(property_tags.begin(), property_tags.end());
    if (in_mesh) {
      tags.insert(tags.end(), {"Vertex", "Triangle"});
      return tags;
    }
    for (const SettingReader& reader : setting_readers()) tags.push_back(reader.tag);
    for (const ContentReader& reader : content_readers_) tags.push_back(reader.tag);
    for (const ContainerKind& kind : container_kinds) tags.push_back(kind.tag);
    return tags;
  }

  bool read_setting(Element& element) {
    const SettingReader* reader = find_tag(setting_readers(), element.tag());
    if (reader == nullptr) return false;
    if (reader->tag == "Medium" && open_.size() > 1)
      element.error("a Medium goes in a Material, or directly in the Scene to fill the world");
    if (!settings_seen_.insert(reader).second) element.warn_repeated();
    reader->read(element, description_, assets_);
    return true;
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  Description description_;
  Assets assets_;
  Definitions definitions_;
  std::vector<ContentReader> content_readers_;
  std::vector<Open> open_;
  std::set<const SettingReader*> settings_seen_;
  InlineMesh inline_mesh_;
  std::optional<SourceOffset> first_unknown_;
  bool has_root_ = false;
};

}  // namespace

Description read_scene(const Source& source, Diagnostics& diagnostics, const LoadOptions& options) {
  std::unique_ptr<SceneReader> reader;
  read_xml(source, diagnostics, [&]() -> ElementHandler& {
    reader = std::make_unique<SceneReader>(source, diagnostics, options);
    return *reader;
  });
  return std::move(*reader).finish();
}

}  // namespace lancer::scn
