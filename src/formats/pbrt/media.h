#pragma once

#include "formats/medium.h"
#include "formats/pbrt/names.h"
#include "formats/pbrt/statements.h"

namespace lancer::pbrt {

/// The names of the media behind a surface's normal and in front of it. An empty one is a vacuum.
struct MediumInterface {
  Token inside, outside;
};

inline constexpr Medium whole_milk{{0.0011F, 0.0024F, 0.014F}, {2.55F, 3.21F, 3.77F}};

/// From `sigma_a`, `sigma_s`, `scale` and `g`, or the substance that the parameter `preset` names.
Medium read_coefficients(Parameters& parameters, std::string_view preset, Medium usual);

class Media {
 public:
  Media(const ParsedScene& scene, scene::Description& description);

  /// A grid is left in the space of its statement, as a node in world space.
  void define(Statement& statement);

  void surround_camera(const Token& name) { around_camera_ = name.text; }
  /// The camera's medium fills the world, unless the clear surface of some shape holds it.
  void finish() const;

  /// What is inside a shape, and what is outside.
  std::pair<Medium, Medium> across(const MediumInterface& media, const Parameters& shape,
                                   bool is_clear);

 private:
  Medium read(const Token& keyword, Parameters& parameters);
  Medium around_camera() const;

  scene::Description& description_;
  Names<Medium> by_name_;
  std::string_view around_camera_;
  bool is_around_held_ = false;
  std::string_view blind_integrator_;  ///< The scene's, if it is one that does not see media.
};

}  // namespace lancer::pbrt
