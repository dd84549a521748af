#include "formats/mesh/obj_run.h"

#include <charconv>

#include "formats/text.h"

namespace lancer {
namespace {

/// No file within the limits has this many of anything.
constexpr int64_t largest_index = 1'000'000'000;
/// An index that counts backwards is kept as this plus its distance from the run's start.
constexpr int64_t relative_zero = 3 * largest_index;

/// ZBrush paints vertices in comments, with eight hexadecimal digits for each: a mask, then RGB.
std::vector<Rgba> colors_in_comments(std::string_view text) {
  constexpr std::string_view mark = "#MRGB ";
  std::vector<Rgba> colors;
  for (size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at)) {
    uint32_t bits = 0;
    for (at += mark.size(); at + 8 <= text.size(); at += 8) {
      if (std::from_chars(&text[at], &text[at] + 8, bits, 16).ptr != &text[at] + 8) break;
      colors.push_back({unpack_color(bits), 1});
    }
  }
  return colors;
}

}  // namespace

ObjRun::ObjRun(const std::string& text, SourceOffset offset)
    : lines(text, offset), zbrush_colors(colors_in_comments(text)) {
  while (lines.next_line()) read_statement();
}

void ObjRun::resolve_relative_indices(const Counts& before) {
  const std::array lists{&faces.triangles, &faces.uvs.corners, &faces.normals.corners};
  for (size_t list = 0; list < list_count; ++list) {
    if (lowest[list].written == 0) continue;
    for (Corners& corners : *lists[list]) {
      for (uint32_t& index : corners) {
        if (index == no_index || index < relative_zero / 2) continue;
        const int64_t resolved = before[list] + index - relative_zero;
        index = resolved < 0 ? no_index : static_cast<uint32_t>(resolved);
      }
    }
  }
}

void ObjRun::read_statement() {
  const std::string_view keyword = lines.word();
  const auto is = [&](std::string_view name) { return equal_ignoring_case(keyword, name); };
  const auto note = [&](Statement::Kind kind, std::string_view value) {
    statements.push_back({kind, value, lines.offset_of(std::to_address(keyword.begin())),
                          static_cast<uint32_t>(faces.triangles.size())});
  };
  if (is("v")) {
    read_vertex();
  } else if (is("f") || is("fo")) {
    read_face();
  } else if (is("vt")) {
    // Exporters write "nan" for a face of no area.
    const auto sound = [](double value) { return std::isnan(value) ? 0 : value; };
    const Vec2 uv{sound(lines.number_or_nan()), sound(lines.number_or_nan())};
    faces.uvs.values.push_back(narrow(Vec2{uv.x, 1 - uv.y}));
  } else if (is("vn")) {
    const Vec3 normal{lines.number_or_nan(), lines.number_or_nan(), lines.number_or_nan()};
    faces.normals.values.push_back(narrow(normalize_or(normal, {})));
  } else if (is("usemtl")) {
    note(Statement::Kind::material, lines.rest());
  } else if (is("mtllib")) {
    note(Statement::Kind::library, lines.rest());
  } else if (is("s")) {
    note(Statement::Kind::smoothing, lines.word());
  } else if (is("surf")) {
    note(Statement::Kind::free_form, {});
  }
}

/// Three coordinates, then perhaps a weight, and a colour.
void ObjRun::read_vertex() {
  std::array<double, 7> numbers{};
  size_t count = 0;
  for (; count < 3 || (count < numbers.size() && lines.has_word()); ++count) {
    const std::optional<double> number = lines.number();
    if (!number) break;
    numbers[count] = *number;
  }
  if (count >= 6) {
    faces.colors.values.resize(faces.positions.size());
    faces.colors.values.push_back({to_rgb({numbers[3], numbers[4], numbers[5]}), 1});
  }
  faces.positions.push_back({numbers[0], numbers[1], numbers[2]});
}

void ObjRun::read_face() {
  for (std::vector<uint32_t>& indices : corners_) indices.clear();
  while (lines.has_word()) {
    if (!read_corner()) return;
  }
  const size_t count = corners_[vertex_list].size();
  if (count < 3) {
    if (lines.is_unfinished_line())
      lines.error(lines.place(), "the file ends inside this face; it may be cut short");
    return;
  }
  for (std::vector<uint32_t>& indices : corners_) {
    if (!indices.empty()) indices.resize(count, no_index);
  }
  faces.add_face(corners_[vertex_list], corners_[uv_list], corners_[normal_list]);
}

bool ObjRun::read_corner() {
  const char* start = lines.place();
  const size_t corner = corners_[vertex_list].size();
  size_t list = 0;
  do {
    const uint32_t index = read_index(list);
    if (index == no_index) continue;
    if (corners_[list].size() != corner) corners_[list].resize(corner, no_index);
    corners_[list].push_back(index);
  } while (++list < list_count && lines.skip('/'));
  if (corners_[vertex_list].size() > corner && lines.is_at_word_end()) return true;
  lines.error(start, "a corner is a vertex, numbered from 1, then perhaps /uv and /normal");
  return false;
}

uint32_t ObjRun::read_index(size_t list) {
  const SourceOffset place = lines.offset();
  const bool is_relative = !lines.skip('+') && lines.skip('-');
  const int64_t number = std::min(lines.digits(), largest_index);
  if (number == 0) return no_index;
  if (!is_relative) {
    if (number > highest[list].index) highest[list] = {number, number, place};
    return static_cast<uint32_t>(number - 1);
  }
  const int64_t index = counts_of(faces)[list] - number;
  if (lowest[list].written == 0 || index < lowest[list].index)
    lowest[list] = {index, -number, place};
  return static_cast<uint32_t>(relative_zero + index);
}

}  // namespace lancer
