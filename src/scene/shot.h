#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "math/color.h"
#include "math/vector.h"

// How a model is photographed. Nothing here names a vertex or an index, so that a shot still suits
// the model's next revision.

namespace lancer::scene {

struct Description;

enum class Preset : uint8_t {
  matte,
  glossy,
  metal,
  glass,
  lacquer,
  velvet,
  wax,
  oak,
  marble,
  walnut,
  pine,
  cherry,
  brushed,
  cast,
  anodised,
  rubber,
  resin,
  frosted,
  printed
};

/// Chooses the parts that have this name or this colour.
struct PartQuery {
  std::string name;          ///< In any letter case, and perhaps with a shell's wildcards.
  std::optional<Rgb> color;  ///< In sRGB.
  /// It was written for another model, so it is only a warning if it finds nothing.
  bool is_optional = false;
  friend bool operator==(const PartQuery&, const PartQuery&) = default;
};

/// A change of material that is asked for from outside the file.
struct Restyling {
  static constexpr double usual_layer_height = 0.2;

  std::optional<PartQuery> parts;  ///< Absent: everything that no other restyling names.
  std::optional<Preset> preset;
  std::optional<Rgb> new_color;        ///< In sRGB.
  std::optional<double> layer_height;  ///< Of printed plastic, in millimetres.
  /// In place of those three: a description whose default material is the new one.
  std::shared_ptr<const Description> swatch;

  bool is_for(const std::optional<PartQuery>& query) const;
  friend bool operator==(const Restyling&, const Restyling&) = default;
};

/// In radians: from the front towards the right side, and up from the floor.
struct Orbit {
  double azimuth = 0, elevation = 0;
  friend bool operator==(const Orbit&, const Orbit&) = default;
};

struct Framing {
  std::optional<Orbit> orbit;  ///< Frames the whole from there, whatever camera there is.
  /// Moves the framed camera along its own axes, in units of its distance to the target.
  Vec3 shift;
  std::optional<double> zoom;  ///< How many times larger things look.
  bool is_orthographic = false;
  std::optional<Vec3> up;
  friend bool operator==(const Framing&, const Framing&) = default;
};

enum class LightRig : uint8_t { studio, soft, dramatic, daylight };

/// What is absent is left to the studio.
struct Shot {
  Framing framing;
  std::optional<Vec3> focus;
  std::optional<double> blur;  ///< Scales the aperture.

  std::optional<LightRig> lighting;
  std::optional<double> light_angle;  ///< In radians, anticlockwise from above.
  std::optional<Rgb> backdrop;        ///< In sRGB, as the picture shows it.
  double exposure = 0;                ///< In stops.

  std::optional<double> explode;
  std::vector<PartQuery> hidden;
  std::vector<Restyling> restylings;

  bool has_same_parts(const Shot& other) const {
    return explode == other.explode && hidden == other.hidden && restylings == other.restylings;
  }
  friend bool operator==(const Shot&, const Shot&) = default;
};

/// `base`, with all that `changes` gives in its place. Lists are joined.
Shot overridden(Shot base, const Shot& changes);

}  // namespace lancer::scene
