#include "formats/3mf/project.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"

namespace lancer::three_mf {
namespace {

Rgb color_or_unpainted(std::optional<Rgba> color) {
  return color ? color->rgb : linear_from_srgb(scene::unpainted_color);
}

/// From a line such as `; filament_colour = #FF8000;"#DB5182"`.
std::vector<std::optional<Rgba>> listed_colors(std::string_view settings, const std::string& key) {
  const size_t at = settings.find("; " + key + " =");
  if (at == std::string_view::npos) return {};
  settings.remove_prefix(settings.find('=', at) + 1);
  std::vector<std::optional<Rgba>> colors;
  for (const auto item : std::views::split(settings.substr(0, settings.find('\n')), ';')) {
    std::string text(item.begin(), item.end());
    std::erase(text, '"');
    colors.push_back(parse_color(trim(text)));
  }
  return colors;
}

/// PrusaSlicer shows an extruder's colour if it has one, and else its filament's.
std::vector<Rgb> prusa_filaments(std::string_view settings) {
  std::vector<std::optional<Rgba>> filaments = listed_colors(settings, "filament_colour");
  std::vector<std::optional<Rgba>> extruders = listed_colors(settings, "extruder_colour");
  filaments.resize(std::max(filaments.size(), extruders.size()));
  extruders.resize(filaments.size());
  std::vector<Rgb> colors;
  colors.reserve(filaments.size());
  for (size_t i = 0; i < filaments.size(); ++i)
    colors.push_back(color_or_unpainted(extruders[i] ? extruders[i] : filaments[i]));
  return colors;
}

std::vector<Rgb> bambu_filaments(const std::string& text) {
  const nlohmann::json settings = nlohmann::json::parse(text, nullptr, false);
  if (settings.is_discarded()) throw Error("its project_settings.config is not JSON");
  const auto list = settings.find("filament_colour");
  if (list == settings.end()) return {};
  std::vector<Rgb> colors;
  for (const nlohmann::json& color : *list)
    colors.push_back(
        color_or_unpainted(parse_color(color.is_string() ? color.get<std::string>() : "")));
  return colors;
}

Volume::Role role_of(std::string_view type) {
  if (type == "NegativeVolume" || type == "negative_part") return Volume::Role::negative;
  return type.empty() || type == "ModelPart" || type == "normal_part" ? Volume::Role::printed
                                                                      : Volume::Role::modifier;
}

class SettingsReader {
 public:
  explicit SettingsReader(Project& project) : project_(project) {}

  void start(const Tag& tag, std::string_view parent) {
    const std::string_view name = tag.name();
    if (name == "metadata") {
      note(tag, parent, tag.text("key"));
    } else if (name == "object") {
      object_ = &project_.objects[tag.index("id")];
    } else if (object_ != nullptr && (name == "part" || name == "volume")) {
      object_->volumes.push_back({.role = role_of(tag.text("subtype")),
                                  .object = tag.index("id", no_index),
                                  .first_triangle = tag.index("firstid", 0),
                                  .last_triangle = tag.index("lastid", no_index)});
    } else if (name == "plate") {
      project_.plates.emplace_back();
    } else if (name == "model_instance" && !project_.plates.empty()) {
      project_.plates.back().instances.emplace_back();
    }
  }

 private:
  template <class Owner>
  static void note_common(const Tag& tag, std::string_view key, Owner& owner) {
    if (key == "name") owner.name = tag.text("value");
    if (key == "extruder")
      owner.filament = static_cast<uint32_t>(std::clamp(tag.number("value", 0), 0.0, 1e6));
  }

  void note(const Tag& tag, std::string_view parent, std::string_view key) {
    if (parent == "object" && object_ != nullptr) note_common(tag, key, *object_);
    if ((parent == "part" || parent == "volume") && object_ != nullptr &&
        !object_->volumes.empty()) {
      Volume& volume = object_->volumes.back();
      note_common(tag, key, volume);
      if (key == "volume_type") volume.role = role_of(tag.text("value"));
      if (key == "modifier" && tag.text("value") == "1" && volume.role == Volume::Role::printed)
        volume.role = Volume::Role::modifier;
    }
    if (!project_.plates.empty()) note_of_plate(tag, parent, key, project_.plates.back());
  }

  static void note_of_plate(const Tag& tag, std::string_view parent, std::string_view key,
                            Plate& plate) {
    if (parent == "plate" && key == "plater_name") plate.name = tag.text("value");
    if (parent != "model_instance" || plate.instances.empty()) return;
    if (key == "object_id") plate.instances.back().first = tag.index("value");
    if (key == "instance_id") plate.instances.back().second = tag.index("value");
  }

  Project& project_;
  ObjectSettings* object_ = nullptr;
};

}  // namespace

Rgb Project::filament_color(uint32_t number) const {
  const uint32_t index = std::max(number, 1U) - 1;
  if (!filaments.empty()) return filaments[index < filaments.size() ? index : 0];
  // A model that was saved without its project still shows where it was painted.
  constexpr std::array<Rgb, 6> stand_ins{{scene::unpainted_color,
                                          {0.2F, 0.45F, 0.85F},
                                          {0.85F, 0.25F, 0.25F},
                                          {0.3F, 0.7F, 0.35F},
                                          {0.9F, 0.9F, 0.9F},
                                          {0.25F, 0.25F, 0.25F}}};
  return linear_from_srgb(stand_ins[index % stand_ins.size()]);
}

Project read_project(const Package& package) {
  Project project;
  if (const char* name = "Metadata/project_settings.config"; package.has(name))
    project.filaments = bambu_filaments(package.read(name));
  if (const char* name = "Metadata/Slic3r_PE.config";
      package.has(name) && project.filaments.empty())
    project.filaments = prusa_filaments(package.read(name));
  for (const char* name : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"}) {
    if (!package.has(name) || !project.objects.empty()) continue;
    SettingsReader reader(project);
    package.parse(name,
                  [&](const Tag& tag, std::string_view parent) { reader.start(tag, parent); });
  }
  return project;
}

}  // namespace lancer::three_mf
