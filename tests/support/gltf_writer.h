#pragma once

#include "support/probing.h"

namespace lancer::test {

/// Writes a .glb file around some JSON.
class GltfWriter {
 public:
  /// `more` is other members, each with a comma before it. These return the new entry's index.
  int view(Text bytes, Text more = "");
  int accessor(Text members);

  template <class T>
  int numbers(Text type, const std::vector<T>& values, Text more = "") {
    const auto* bytes = reinterpret_cast<const char*>(values.data());
    const int code = std::is_same_v<T, float>
                         ? 5126
                         : 5120 + (sizeof(T) / 2 * 2) + (std::is_signed_v<T> ? 0 : 1);
    return packed(type, code, values.size(), {bytes, bytes + values.size() * sizeof(T)}, more);
  }

  /// The unit square in the plane z = 0, as a strip that faces +Z.
  int square() { return numbers<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}); }

  size_t bytes() const { return bytes_.size(); }

  /// `members` are those of the whole, but for its asset, buffers, views and accessors.
  std::filesystem::path write(Text members) const;

 private:
  int packed(Text type, int code, size_t count, Text bytes, Text more);

  std::string bytes_;
  std::vector<std::string> views_, accessors_;
};

}  // namespace lancer::test
