#pragma once

#include <bit>

#include "formats/mesh/read_mesh.h"
#include "support/models.h"

namespace lancer::test {

/// One of the small, clean files that the fuzzers start from.
inline std::string sample(Text name) { return read_text(LANCER_SOURCE "/fuzz/seeds/" + name); }

inline std::string replaced(std::string text, Text from, Text to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

template <class T>
std::string bytes_of(T value) {
  const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
  return {raw.begin(), raw.end()};
}

inline scene::Mesh read_mesh(const std::filesystem::path& path, double crease_angle) {
  return prepare_mesh(read_raw_mesh(path), crease_angle);
}

/// A 3MF file whose object 1 is a triangle. `objects` are more, and `item` is the one to build.
std::string file_3mf(Text objects, int item);

/// A PNG file, from the fields of its header and its filtered rows. `chunks` go before those.
std::string file_png(uint32_t width, uint32_t height, char depth, char color_type, Text rows,
                     Text chunks = "");
std::string png_chunk(Text name, Text content);

}  // namespace lancer::test
