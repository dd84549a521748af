#pragma once

#include <span>
#include <vector>

#include "render/caustics/aim.h"
#include "render/caustics/source.h"
#include "render/caustics/survey.h"

namespace lancer::render {

/// A photon as it lands, with the beam that it stands for.
struct Landing {
  kernel::Photon photon;
  Aim::Hint origin;
  double beam_width;
  double penumbra;  ///< About how far the size of its source blurs its caustic.

  bool is_on_surface() const { return photon.normal != Vec3f{}; }
};

/// Sends photons from some sources through mirrors and glass, and learns where to send them.
class PhotonTracer {
 public:
  /// It starts by aiming at the survey's leads.
  PhotonTracer(const Setup& setup, Walks& walks,
               std::span<const std::unique_ptr<const Source>> sources, const Survey& survey);

  /// Those that land after a mirror or glass has turned them. Passes of one `key` fill each other's
  /// gaps.
  std::vector<Landing> trace(uint32_t count, uint64_t key, uint32_t pass) const;

  /// Aims by what the photons of a trial add to a picture that has this `brightness` without them.
  /// Returns about how much of the picture they make up.
  double learn(std::span<const Landing> landings, const Survey& survey, double brightness,
               uint64_t key);

 private:
  std::vector<Aim::Hint> hints_from(const Survey& survey) const;

  const Setup& setup_;
  Walks& walks_;
  std::span<const std::unique_ptr<const Source>> sources_;
  Aim aim_;
};

}  // namespace lancer::render
