#include <cstring>

#include <fmt/format.h>

#include "base/files.h"
#include "base/large_table.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/text_file.h"
#include "formats/text.h"

namespace lancer {
namespace {

constexpr size_t header_bytes = 80, facets_at = 84, facet_bytes = 50;

template <class T>
T value_at(std::string_view bytes, size_t at) {
  T value{};
  if (bytes.size() >= at + sizeof value) std::memcpy(&value, &bytes[at], sizeof value);
  return value;
}

/// A binary file may start with "solid" too, but its count and its facets hold zero bytes.
bool is_text(std::string_view bytes, uint64_t file_bytes) {
  const uint64_t promised = value_at<uint32_t>(bytes, header_bytes);
  if (promised > 0 && file_bytes == facets_at + facet_bytes * promised) return false;
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
         bytes.substr(0, 2 * facets_at).find('\0') == std::string_view::npos;
}

/// Each three positions in turn.
void add_triangles(Faces& faces) {
  faces.triangles = large_table<Corners>(faces.positions.size() / 3);
  for (uint32_t t = 0; t < faces.triangles.size(); ++t)
    faces.triangles[t] = {3 * t, 3 * t + 1, 3 * t + 2};
}

/// Some exporters pad the file, and some never go back to fill in the count.
size_t facet_count(std::string_view bytes) {
  const size_t body = bytes.size() - std::min(bytes.size(), facets_at);
  const uint64_t promised = value_at<uint32_t>(bytes, header_bytes);
  const size_t count = body % facet_bytes == 0 ? body / facet_bytes : promised;
  if (promised > body / facet_bytes || count == 0) {
    throw Error(fmt::format("its header promises {}, and it holds {}; it may be cut short",
                            counted(promised, "triangle"), body / facet_bytes));
  }
  return count;
}

/// Materialise's Magics writes the colour of the whole after this word. Others leave it blank.
std::optional<Rgb> header_color(std::string_view header, size_t word_at) {
  const std::string_view given = header.substr(word_at + 6, 4);
  if (given.size() < 4 || given == "    " || given == std::string(4, '\0')) return std::nullopt;
  const auto channel = [&](size_t i) { return static_cast<uint8_t>(given[i]) / 255.0; };
  return to_rgb({channel(0), channel(1), channel(2)});
}

/// A facet's last word may hold five bits of each colour. For VisCAM and SolidView it does if its
/// top bit is set, with blue lowest; for Magics if that bit is clear, with red lowest. Many other
/// programs leave 0 there, or only set the bit, and mean no black by it.
void add_colors(std::string_view bytes, Faces& faces) {
  constexpr uint16_t top_bit = 0x8000, full = 31;
  const std::string_view header = bytes.substr(0, header_bytes);
  const size_t word_at = header.find("COLOR=");
  const bool is_magics = word_at != std::string_view::npos;
  const std::optional<Rgb> whole = is_magics ? header_color(header, word_at) : std::nullopt;
  std::vector<uint16_t> words(faces.triangles.size());
  for (size_t t = 0; t < words.size(); ++t)
    words[t] = value_at<uint16_t>(bytes, facets_at + facet_bytes * (t + 1) - 2);

  // MeshLab sets the bit in both conventions.
  const bool is_meshlabs =
      header.find("MATERIAL=") != std::string_view::npos &&
      std::ranges::all_of(words, [](uint16_t word) { return word >= top_bit; }) &&
      std::ranges::min(words) != std::ranges::max(words);
  const auto is_color = [&](uint16_t word) {
    return (word >= top_bit) == (!is_magics || is_meshlabs);
  };
  const bool has_own = std::ranges::any_of(words, [&](uint16_t word) {
    return is_color(word) && word % top_bit != 0 && word != 0x2020;
  });
  if (!has_own && !whole) return;

  const Rgb otherwise = whole.value_or(scene::unpainted_color);
  for (const uint16_t word : words) {
    const auto bits = [&](unsigned shift) {
      return static_cast<float>(word >> shift & full) / full;
    };
    const Rgb own{bits(is_magics ? 0 : 10), bits(5), bits(is_magics ? 10 : 0)};
    faces.colors.values.insert(faces.colors.values.end(), 3,
                               {has_own && is_color(word) ? own : otherwise, 1});
  }
  decode_colors(faces.colors.values, 1);
}

Faces read_binary(std::string_view bytes, bool with_colors) {
  const size_t count = facet_count(bytes);
  require_room_for_triangles(static_cast<double>(count));
  Faces faces;
  reserve_mapped(faces.positions, 3 * count);
  for (size_t t = 0; t < count; ++t) {
    const size_t after_normal = facets_at + facet_bytes * t + sizeof(Vec3f);
    for (const Vec3f corner : value_at<std::array<Vec3f, 3>>(bytes, after_normal))
      faces.positions.push_back(widen(corner));
  }
  require_sound_positions(faces.positions);
  add_triangles(faces);
  if (with_colors) add_colors(bytes, faces);
  return faces;
}

/// Whole facets of a text file. Only the vertices count: normals are often "nan".
struct TextRun {
  explicit TextRun(const TextFile::Run& run) : lines(run.text, run.offset) {
    while (lines.next_line()) {
      while (lines.has_word()) read_word(lines.word());
    }
  }

  void read_word(std::string_view word) {
    if (equal_ignoring_case(word, "vertex")) {
      std::array<double, 3> numbers{};
      for (double& number : numbers) {
        const std::optional<double> given = lines.number();
        if (!given) break;
        number = *given;
      }
      faces.positions.push_back({numbers[0], numbers[1], numbers[2]});
      ++corners;
      is_whole = false;
    } else if (equal_ignoring_case(word, "endfacet")) {
      if (std::exchange(corners, 0) != 3)
        lines.error(std::to_address(word.begin()), "this facet does not have three vertices");
      is_whole = true;
    } else if (equal_ignoring_case(word, "solid") || equal_ignoring_case(word, "end") ||
               equal_ignoring_case(word.substr(0, 8), "endsolid")) {
      is_whole = corners == 0;
      lines.rest();
    } else {
      is_whole = false;
    }
  }

  Lines lines;
  Faces faces;
  int corners = 0;
  bool is_whole = true;
};

Faces read_text(const MeshJob& job) {
  TextFile file(job.path, job.diagnostics);
  const TextFile::Run start = file.next_run();
  Lines first(start.text);
  if (!first.next_line() || !equal_ignoring_case(first.word().substr(0, 5), "solid"))
    fail_at(file.source(), 0, "an STL file that is text starts with 'solid'", job.diagnostics);
  first.rest();
  file.put_back(std::string_view(start.text).substr(first.offset()));
  Faces faces;
  file.read({.last_word = "endfacet"}, [&](const TextFile::Run& run) {
    return [&, parsed = std::make_shared<TextRun>(run)] {
      Lines& lines = parsed->lines;
      if (!parsed->is_whole)
        lines.error(lines.place(), "the file ends inside a facet; it may be cut short");
      file.report(lines);
      faces.append(parsed->faces, run.runs_left);
    };
  });
  file.stop_on_errors();
  if (faces.positions.empty()) throw Error("it holds no face");
  add_triangles(faces);
  return faces;
}

}  // namespace

MeshFile read_stl(const MeshJob& job) {
  if (is_text(read_start(job.path), file_size(job.path))) return {read_text(job)};
  return {read_binary(read_file(job.path, limits::scene_file_bytes), !job.is_bare)};
}

}  // namespace lancer
