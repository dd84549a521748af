#include <cstring>
#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/mesh/checks.h"
#include "formats/mesh/lines.h"
#include "formats/text.h"

namespace lancer {
namespace {

constexpr size_t count_at = 80, facets_at = 84, facet_bytes = 50;

uint64_t promised_facets(std::string_view start) {
  uint32_t count = 0;
  if (start.size() >= facets_at) std::memcpy(&count, &start[count_at], sizeof count);
  return count;
}

/// A binary file may start with "solid" too, but its count and its facets hold zero bytes.
bool is_text(std::string_view start) {
  return start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff") ||
         start.find('\0') == std::string_view::npos;
}

/// Some exporters pad the file, and some never go back to fill in the count.
std::string mended_binary(std::string bytes) {
  const size_t body = bytes.size() - std::min(bytes.size(), facets_at);
  const uint64_t promised = promised_facets(bytes);
  const auto count = static_cast<uint32_t>(body % facet_bytes == 0 ? body / facet_bytes : promised);
  if (promised > body / facet_bytes || count == 0) {
    throw Error(fmt::format("its header promises {}, and it holds {}; it may be cut short",
                            counted(promised, "triangle"), body / facet_bytes));
  }
  bytes.resize(facets_at + facet_bytes * count);
  std::memcpy(&bytes[count_at], &count, sizeof count);
  return bytes;
}

void copy_coordinates(Lines& lines) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view number = lines.word();
    if (!lines.number(number)) break;
    lines.write_number(number);
  }
  lines.end_line();
}

/// Only the vertices count. Normals are worked out afresh, and are often "nan".
std::string plain_text(const Source& source, Diagnostics& diagnostics) {
  Lines lines(source, diagnostics);
  if (!lines.next_line() || !lines.keyword().starts_with("solid"))
    lines.fail(std::string_view(source.text), "an STL file that is text starts with 'solid'");
  lines.write("solid");
  lines.end_line();
  int corners = 0;
  bool is_whole = false, has_facet = false;
  while (lines.next_line()) {
    for (std::string_view word = lines.word(); !word.empty(); word = lines.word()) {
      is_whole = equal_ignoring_case(word, "endfacet");
      if (is_whole && std::exchange(corners, 0) != 3)
        lines.error(word, "this facet does not have three vertices");
      if (equal_ignoring_case(word, "solid") ||
          equal_ignoring_case(word.substr(0, 8), "endsolid") || equal_ignoring_case(word, "end")) {
        is_whole = corners == 0;
        lines.rest();
      } else if (equal_ignoring_case(word, "vertex")) {
        has_facet = true;
        lines.write(corners++ == 0 ? "facet normal 0 0 0 vertex" : "vertex");
        copy_coordinates(lines);
      }
    }
  }
  if (!is_whole) lines.error(lines.end(), "the file ends inside a facet; it may be cut short");
  lines.write("endsolid");
  lines.end_line();
  std::string plain = lines.finish();
  if (!has_facet) throw Error("it holds no face");
  return plain;
}

}  // namespace

std::optional<std::string> checked_stl(const std::filesystem::path& path,
                                       Diagnostics& diagnostics) {
  std::string start(2 * facets_at, '\0');
  start.resize(
      std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  const uint64_t promised = promised_facets(start);
  if (promised > 0 && file_size(path) == facets_at + facet_bytes * promised) return std::nullopt;
  return is_text(start) ? plain_text(read_text_file(path), diagnostics)
                        : mended_binary(read_file(path, limits::scene_file_bytes));
}

}  // namespace lancer
