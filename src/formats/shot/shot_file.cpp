#include "formats/shot/shot_file.h"

#include <sstream>

#include "base/references.h"
#include "formats/scn/materials.h"
#include "formats/scn/xml_reader.h"
#include "formats/shot/setup.h"
#include "formats/shot/style.h"
#include "scene/shot_edits.h"
#include "scene/validate.h"

namespace lancer::scn {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::pair<std::string_view, std::string LoadOptions::*>, 4> choices{
    {{"preset", &LoadOptions::preset},
     {"variant", &LoadOptions::variant},
     {"animation", &LoadOptions::animation},
     {"plate", &LoadOptions::plate}}};
constexpr std::array<std::pair<std::string_view, fs::path LoadOptions::*>, 2> named_files{
    {{"parameters", &LoadOptions::parameters}, {"environment", &LoadOptions::environment}}};

class ShotReader final : public ElementHandler {
 public:
  ShotReader(const Source& source, Diagnostics& diagnostics)
      : source_(source),
        diagnostics_(diagnostics),
        assets_(source.path, tables_, diagnostics, none_) {
    tables_.files = {source.path};
  }

  ShotFile finish() && {
    diagnostics_.stop_on_errors(source_);
    scene::validate(tables_, source_, diagnostics_);
    for (const auto [index, material] : swatches_)
      file_.options.shot.restylings[index].swatch = swatch_of(tables_, material);
    file_.files = tables_.files;
    return std::move(file_);
  }

  bool is_container(std::string_view name) const override {
    return equal_ignoring_case(name, "Scene");
  }
  void open(const XmlTree& tree) override { Element(tree).finish_attributes(); }
  void close() override {}

  void element(const XmlTree& tree) override {
    Element element(tree);
    if (!equal_ignoring_case(element.tag(), "Shot") || std::exchange(has_shot_, true)) {
      element.error(
          "a Scene with a Shot holds nothing else; to add to a model, place it with Mesh");
      return;
    }
    file_.model = element.text("file").value_or("");
    read_choices(element, file_.options);
    read_setup(element, file_.options.shot);
    read_parts(element, file_.options.shot);
    element.finish();
  }

 private:
  void read_choices(Element& element, LoadOptions& options) const {
    const auto find = [&](std::string_view name) {
      return find_referenced_file(name, source_.path);
    };
    for (const auto& [name, member] : choices) options.*member = element.text(name).value_or("");
    for (const auto& [name, member] : named_files)
      options.*member = parsed(element, name, find).value_or("");
    options.facets = element.flag("facets").value_or(false);
    element.child("Up", [&](Element& up) { options.shot.framing.up = up.direction(); });
    element.children("Parameter", [&](Element& parameter) {
      const std::string_view name = parameter.required_text("name").value_or("");
      options.definitions.push_back(
          fmt::format("{}={}", name, parameter.required_text("value").value_or("")));
    });
  }

  static std::optional<scene::PartQuery> read_part(Element& element) {
    std::optional<scene::PartQuery> query = parsed(element, "part", parse_part);
    if (query) query->is_optional = true;
    return query;
  }

  void read_parts(Element& element, scene::Shot& shot) {
    shot.explode = element.number("explode", {0, limits::explode, "from 0 to 100"});
    element.children("Hide", [&](Element& hide) {
      if (!hide.has_attribute("part")) hide.error("a Hide needs a part");
      if (const auto query = read_part(hide)) shot.hidden.push_back(*query);
    });
    element.children("Finish", [&](Element& finish) {
      scene::Restyling restyling =
          parsed(finish, "style", parse_style).value_or(scene::Restyling{});
      restyling.parts = read_part(finish);
      const bool has_material = finish.child("Material", [&](Element& material) {
        scene::Finish read;
        read_material(material, assets_, tables_, read);
        tables_.add({.content = scene::Sphere{}, .finish = read, .source = material.offset()});
        swatches_.emplace_back(shot.restylings.size(), read.front);
      });
      if (has_material == finish.has_attribute("style"))
        finish.error("a Finish needs a style or a Material, and not both");
      shot.restylings.push_back(std::move(restyling));
    });
  }

  const Source& source_;
  Diagnostics& diagnostics_;
  LoadOptions none_;
  scene::Description tables_;  ///< Wears the materials of the finishes, so that they are validated.
  Assets assets_;
  std::vector<std::pair<size_t, Id<scene::Material>>> swatches_;
  ShotFile file_;
  bool has_shot_ = false;
};

void write_parts(ElementWriter element, const scene::Shot& shot, FileNamer& files) {
  if (shot.explode) element.set("explode", *shot.explode);
  for (const scene::PartQuery& query : shot.hidden)
    element.add("Hide").set("part", part_text(query));
  for (const scene::Restyling& restyling : shot.restylings) {
    const ElementWriter finish = element.add("Finish");
    if (restyling.parts) finish.set("part", part_text(*restyling.parts));
    if (const scene::Description* swatch = restyling.swatch.get()) {
      write_material(finish.add("Material"),
                     swatch->materials[scene::Description::default_material], {}, *swatch, files);
    } else {
      finish.set("style", style_text(restyling));
    }
  }
}

}  // namespace

bool is_shot(const Source& source) {
  constexpr size_t prologue_bytes = 65'536;
  pugi::xml_document document;  // It keeps what came before the cut.
  document.load_buffer(source.text.data(), std::min(source.text.size(), prologue_bytes),
                       pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node root = document.document_element();
  return equal_ignoring_case(root.name(), "Scene") && !ElementWriter(root).find("Shot").empty();
}

ShotFile read_shot(const Source& source, Diagnostics& diagnostics) {
  std::unique_ptr<ShotReader> reader;
  read_xml(source, diagnostics, [&]() -> ElementHandler& {
    reader = std::make_unique<ShotReader>(source, diagnostics);
    return *reader;
  });
  return std::move(*reader).finish();
}

std::string shot_text(const fs::path& model, const LoadOptions& options, const fs::path& target,
                      FileNamer& files) {
  pugi::xml_document document;
  const ElementWriter element = ElementWriter(document.append_child("Scene")).add("Shot");
  element.set("file", reference_to(model, target));
  for (const auto& [name, member] : choices) {
    if (!(options.*member).empty()) element.set(name, options.*member);
  }
  for (const auto& [name, member] : named_files) {
    if (!(options.*member).empty()) element.set(name, reference_to(options.*member, target));
  }
  if (options.facets) element.set("facets", true);
  if (const std::optional<Vec3>& up = options.shot.framing.up) element.add("Up").set(*up);
  for (const std::string_view definition : options.definitions) {
    const size_t equals = definition.find('=');
    const ElementWriter parameter = element.add("Parameter");
    parameter.set("name", trim(definition.substr(0, equals)));
    parameter.set("value", definition.substr(equals + 1));
  }
  write_setup(element, options.shot);
  write_parts(element, options.shot, files);
  std::ostringstream text;
  document.save(text, "  ", pugi::format_default | pugi::format_no_declaration);
  return std::move(text).str();
}

}  // namespace lancer::scn
