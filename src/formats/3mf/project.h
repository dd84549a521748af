#pragma once

#include "formats/3mf/model_part.h"

// What Bambu Studio, OrcaSlicer, PrusaSlicer and their kin add to a package.

namespace lancer::three_mf {

/// A piece of a slicer's object.
struct Volume {
  enum class Role : uint8_t { printed, negative, modifier };
  Role role = Role::printed;
  std::string name;
  uint32_t filament = 0;  ///< From 1. With 0 it is the object's.
  /// Bambu Studio names a component's object, and PrusaSlicer a range of the object's triangles.
  uint32_t object = no_index, first_triangle = 0, last_triangle = no_index;
};

struct ObjectSettings {
  std::string name;
  uint32_t filament = 0;
  std::vector<Volume> volumes;
};

struct Plate {
  std::string name;
  /// An object's id, and which of the build's items of that object is meant.
  std::vector<std::pair<uint32_t, uint32_t>> instances;
};

struct Project {
  std::vector<Rgb> filaments;
  std::map<uint32_t, ObjectSettings> objects;
  std::vector<Plate> plates;

  /// From 1.
  Rgb filament_color(uint32_t number) const;
};

/// Empty for a package that no slicer wrote.
Project read_project(const Package& package);

}  // namespace lancer::three_mf
