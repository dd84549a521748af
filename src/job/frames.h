#pragma once

#include <set>

#include "job/checkpoints/fingerprint.h"
#include "job/console.h"

namespace lancer::job {

/// "a.png" becomes "a-0007.png", and "a##.png" becomes "a07.png".
std::filesystem::path numbered(const std::filesystem::path& path, int frame);

/// Knows which images in a folder are finished frames, and of what. A hidden file there has a line
/// for each: a hash of its fingerprint and its content. Jobs that share a folder only append to it.
class FrameLog {
 public:
  static constexpr const char* name = ".lancer-frames";

  explicit FrameLog(const std::filesystem::path& folder);

  bool has(const std::filesystem::path& image, const Fingerprint& fingerprint) const;
  /// A failure is only a warning, since it costs no more than rendering the frame again.
  void add(const std::filesystem::path& image, const Fingerprint& fingerprint,
           const Console& console);

 private:
  std::filesystem::path path_;
  std::set<std::string> lines_;
};

}  // namespace lancer::job
