#include "formats/scn/patch.h"

#include <set>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "base/references.h"
#include "formats/scn/definitions.h"
#include "formats/scn/placement.h"
#include "formats/scn/scene_writer.h"
#include "formats/scn/xml_reader.h"
#include "formats/shot/setup.h"

namespace lancer::scn {
namespace {

namespace fs = std::filesystem;
using scene::Description;
using scene::Object;

constexpr std::array<std::string_view, 7> tags_with_files{
    "Studio", "Texture", "BumpMap", "NormalMap", "AlphaMap", "Mesh", "EnvironmentLight"};

class Patcher {
 public:
  Patcher(const LoadedScene& original, const Description& edited, fs::path target, FileNamer& files)
      : source_(original.source),
        before_(original.description),
        after_(edited),
        target_(std::move(target)),
        files_(files),
        buffer_(source_.text) {
    constexpr unsigned as_typed =
        (pugi::parse_full | pugi::parse_ws_pcdata | pugi::parse_fragment) & ~pugi::parse_eol;
    buffer_ += '\0';  // Or pugixml would end the text by overwriting its last character.
    document_.load_buffer_inplace(buffer_.data(), buffer_.size(), as_typed, pugi::encoding_utf8);
    document_.find_node([&](pugi::xml_node node) {
      prepare(node);
      return false;
    });
    for (const Object& object : before_.objects) {
      if (object.is_imported || !defines_material(object)) continue;
      material_names_.insert(lower_case(object.name));
      named_materials_.insert({object.finish.front, object.finish.back});
    }
  }

  std::string run() {
    std::set<SourceOffset> edited_models;
    for (uint32_t i = 0; i < before_.objects.size(); ++i) {
      const Object& was = before_.objects[{i}];
      const Object& is = after_.objects[{i}];
      if (!is.is_imported) patch_object(was, is);
      if (is.is_imported && was_edited(was, is)) edited_models.insert(is.source);
    }
    const ElementWriter scene = element_of(before_.objects[Description::root]);
    if (!edited_models.empty()) unpack_models(scene, edited_models);
    if (after_.fog != before_.fog) write_fog(scene, after_.fog);
    const Id<scene::Material> air = after_.atmosphere.medium;
    if (after_.atmosphere != before_.atmosphere ||
        (air && after_.materials[air] != before_.materials[air])) {
      write_atmosphere(scene, after_, files_);
    }
    if (after_.defaults.shutter != before_.defaults.shutter)
      scene.child("Render").set("shutter", after_.defaults.shutter.value_or(0));
    if (after_.shot != before_.shot) write_setup(scene.child("Studio"), after_.shot);
    if (after_.light_model != before_.light_model) write_light_model(scene, after_.light_model);
    if (after_.background != before_.background) write_background(scene, after_.background);
    std::ostringstream text;
    document_.save(text, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
    return std::move(text).str();
  }

 private:
  void prepare(pugi::xml_node node) {
    const ElementWriter element(node);
    if (node.type() == pugi::node_declaration && !element.attribute("encoding").empty())
      element.set("encoding", "UTF-8");
    if (node.type() != pugi::node_element) return;
    elements_.emplace(node.name() - buffer_.data() - 1, node);
    const auto has_tag = [&](std::string_view tag) {
      return equal_ignoring_case(tag, node.name());
    };
    if (element.attribute("file").empty() || std::ranges::none_of(tags_with_files, has_tag)) return;
    try {
      element.set("file", reference_to(find_referenced_file(trim(element.attribute("file").value()),
                                                            source_.path),
                                       target_));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is inside an unknown element.
    }
  }

  ElementWriter element_of(const Object& object) const {
    return ElementWriter(elements_.at(object.source));
  }

  bool was_edited(const Object& was, const Object& is) const {
    const auto* light = std::get_if<Id<scene::Light>>(&is.content);
    return is.parent_from_object != was.parent_from_object || is.finish != was.finish ||
           (is.finish.front &&
            after_.materials[is.finish.front] != before_.materials[is.finish.front]) ||
           (light != nullptr && after_.lights[*light] != before_.lights[*light]);
  }

  void unpack_models(ElementWriter scene, const std::set<SourceOffset>& models) const {
    std::string prefix = "model ";
    while (lower_case(source_.text).find(prefix) != std::string::npos) prefix += '+';
    ObjectWriter writer(scene, after_, files_, prefix);
    for (const Object& object : after_.objects) {
      const auto* group = std::get_if<scene::Group>(&object.content);
      if (object.is_imported || group == nullptr || group->children.empty()) continue;
      const Object& model = after_.objects[group->children[0]];
      if (!model.is_imported || !models.contains(model.source)) continue;
      const ElementWriter element = element_of(object);
      element.node().set_name("Node");
      element.set("name", object.name);
      for (const char* name : {"file", "creaseAngle"}) element.unset(name);
      writer.write(element, group->children[0]);
    }
    scene.child("Render").set("precision", after_.precision);
  }

  void patch_object(const Object& was, const Object& is) {
    if (is.parent_from_object != was.parent_from_object) patch_frame(was, is);
    if (const auto* light = std::get_if<Id<scene::Light>>(&is.content))
      write_light(element_of(was), after_.lights[*light], before_.lights[*light]);
    if (is.finish != was.finish) {
      replace_materials(element_of(was), is.finish);
    } else {
      patch_material(was, is.finish.front, "Material");
      patch_material(was, is.finish.back, "BackMaterial");
    }
  }

  /// An object's frame also holds what its `size` or `LookAt` says, which must not be said twice.
  void patch_frame(const Object& was, const Object& is) {
    const ElementWriter frame = element_of(was).child("Frame");
    Diagnostics already_reported;
    XmlTree tree(source_, already_reported);
    replay(frame.node(), tree);
    Element element(tree);
    const Affine as_written = read_frame(element);
    write_frame(frame, as_written == was.parent_from_object
                           ? is.parent_from_object
                           : is.parent_from_object * inverse(was.parent_from_object) * as_written);
  }

  void patch_material(const Object& wearer, Id<scene::Material> id, std::string_view tag) {
    if (!id || after_.materials[id] == before_.materials[id]) return;
    const ElementWriter element = element_of(wearer);
    pugi::xml_node node = element.find(tag);
    if (node.empty()) node = ElementWriter(element.find("Material")).find(tag);
    if (!node.empty()) {
      write(ElementWriter(node), id, before_.materials[id]);
    } else if (!named_materials_.contains(id)) {
      write(element.add(tag), id, {});
    }
  }

  void replace_materials(ElementWriter element, scene::Finish finish) {
    for (pugi::xml_node node = element.node().first_child(); !node.empty();) {
      const ElementWriter child(std::exchange(node, node.next_sibling()));
      if (equal_ignoring_case(child.node().name(), "Use") &&
          material_names_.contains(lower_case(trim(child.attribute("name").value()))))
        element.remove(child.node());
    }
    element.remove("Material");
    element.remove("BackMaterial");
    if (finish.front) write(element.add("Material"), finish.front, {});
    if (finish.back) write(element.add("BackMaterial"), finish.back, {});
  }

  void write(ElementWriter element, Id<scene::Material> id, const scene::Material& before) const {
    write_material(element, after_.materials[id], before, after_, files_);
  }

  const Source& source_;
  const Description& before_;
  const Description& after_;
  fs::path target_;
  FileNamer& files_;
  std::string buffer_;
  pugi::xml_document document_;
  std::unordered_map<SourceOffset, pugi::xml_node> elements_;
  std::set<std::string> material_names_;
  std::set<Id<scene::Material>> named_materials_;
};

}  // namespace

std::string patched_text(const LoadedScene& original, const Description& edited,
                         const fs::path& target, FileNamer& files) {
  return Patcher(original, edited, target, files).run();
}

}  // namespace lancer::scn
