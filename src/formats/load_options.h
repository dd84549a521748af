#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/description.h"

namespace lancer {

/// What is asked of a scene from outside its file.
struct LoadOptions {
  std::vector<std::string> definitions;  ///< NAME=VALUE, in OpenSCAD's language.
  bool facets = false;                   ///< OpenSCAD's own facets, in place of round shapes.
  std::string preset;                    ///< Of OpenSCAD's Customizer, by name or from 1.
  std::filesystem::path parameters;      ///< Its file, if that is not the design's own.
  std::optional<double> time;            ///< OpenSCAD's $t.
  std::string variant;                   ///< Of a glTF file's materials, by name or from 1.
  std::string animation;                 ///< Of a glTF file, by name or from 1.
  std::string plate;                     ///< Of a slicer's project, by name or from 1.

  std::filesystem::path shot_file;
  scene::Shot shot;                   ///< It overrides that of the file.
  std::filesystem::path environment;  ///< A latitude-longitude image to light it with.
  std::optional<scene::Mode> mode;    ///< Decides whether a .scn's colours are linear.
};

}  // namespace lancer
