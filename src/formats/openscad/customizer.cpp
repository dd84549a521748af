#include "formats/openscad/customizer.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "formats/choice.h"
#include "formats/text.h"

namespace lancer::openscad {

namespace fs = std::filesystem;

std::optional<CustomizerPreset> chosen_preset(const fs::path& design, const LoadOptions& options) {
  if (options.preset.empty() && options.parameters.empty()) return std::nullopt;
  const fs::path file =
      options.parameters.empty() ? fs::path(design).replace_extension(".json") : options.parameters;
  auto json = nlohmann::ordered_json::parse(read_text_file(file).text, nullptr, false);
  const auto sets = json.find("parameterSets");
  if (sets == json.end() || !sets->is_object() || sets->empty())
    throw Error(fmt::format("{} holds no presets of OpenSCAD's Customizer", file.string()));
  std::vector<std::string> names;
  for (const auto& set : sets->items()) names.push_back(set.key());
  if (options.preset.empty() && names.size() > 1)
    throw Error(fmt::format("{} has several presets; choose with --preset among {}", file.string(),
                            printable(fmt::format("{}", fmt::join(names, ", ")))));
  const std::string& name = names[choose("preset", options.preset, names).value_or(0)];
  nlohmann::ordered_json& values = sets->at(name);
  if (!values.is_object())
    throw Error(fmt::format("{}: the preset {} holds no values", file.string(), printable(name)));
  for (const std::string_view definition : options.definitions)
    values.erase(std::string(trim(definition.substr(0, definition.find('=')))));
  return CustomizerPreset{file, name, json.dump()};
}

}  // namespace lancer::openscad
