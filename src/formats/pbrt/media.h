#pragma once

#include "formats/pbrt/names.h"
#include "formats/pbrt/statements.h"

namespace lancer::pbrt {

/// The names of the media behind a surface's normal and in front of it. An empty one is a vacuum.
struct MediumInterface {
  Token inside, outside;
};

/// For each unit of length.
struct Absorption {
  Rgb inside, outside;
};

class Media {
 public:
  explicit Media(const ParsedScene& scene);

  void define(Statement& statement);
  bool is_defined(std::string_view name) const { return by_name_.find(name) != nullptr; }

  /// A medium around the camera that no shape holds has no end, and is left out.
  void surround_camera(const Token& name, const Tokens& tokens);

  /// Black on both sides of a surface that leaves a ray in the medium that it is in.
  Absorption across(const MediumInterface& media, const Parameters& shape) const;

 private:
  Names<Rgb> by_name_;
  std::set<std::string_view> held_;  ///< Those that are inside something.
  std::string_view infinite_;
  std::string_view blind_integrator_;  ///< The scene's, if it is one that does not see media.
};

}  // namespace lancer::pbrt
