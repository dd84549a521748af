#pragma once

#include "formats/load_options.h"

namespace lancer::openscad {

/// A set of values that OpenSCAD's Customizer has saved.
struct CustomizerPreset {
  std::filesystem::path file;
  std::string name;
  /// For OpenSCAD, which would let the file win over `-D`, and ignores one with a byte order mark.
  std::string clean_text;
};

/// The one that the options ask for, if any. Throws `Error` with those that there are.
std::optional<CustomizerPreset> chosen_preset(const std::filesystem::path& design,
                                              const LoadOptions& options);

}  // namespace lancer::openscad
