#pragma once

#include <set>

#include "image/write.h"
#include "render/film.h"
#include "render/setup.h"

// Arbitrary output variables: what a picture may hold beside its colour.

namespace lancer::render {

/// The fingerprints of finished frames hold these numbers.
enum class Aov : uint8_t { albedo = 0, normal = 1, depth = 2, id = 3 };

struct AovInfo {
  Aov aov;
  std::string name;
  std::vector<std::string> channels;  ///< In an EXR.
  /// Where a path render's film has it, for the denoiser.
  std::optional<Film::Channel> film_channel;
};

std::span<const AovInfo> aov_table();
const AovInfo& info_of(Aov aov);

/// Those of `wanted` that a path render's film has.
std::vector<Layer> denoiser_aovs(const Film& film, const std::set<Aov>& wanted);

/// From the first hit of one ray through the centre of each pixel.
Layer first_hit_aov(Aov aov, const Setup& setup);

}  // namespace lancer::render
