#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/mesh/checks.h"
#include "formats/mesh/lines.h"
#include "formats/text.h"

namespace lancer {
namespace {

class ObjCheck {
 public:
  ObjCheck(const Source& source, Diagnostics& diagnostics) : lines_(source, diagnostics) {}

  std::string run() {
    while (lines_.next_line()) {
      const std::string_view keyword = lines_.keyword();
      if (keyword == "v") {
        copy_vertex();
      } else if (keyword == "f") {
        copy_face();
      } else if (keyword == "vn" || keyword == "vt") {
        copy_vertex_data(keyword);
      } else if (keyword == "mtllib") {
        copy_library();
      } else if (keyword == "usemtl" || keyword == "o" || keyword == "g") {
        lines_.write(keyword);
        lines_.write(lines_.rest());
      }
      lines_.end_line();
    }
    if (highest_index_ > vertices_) report_index(highest_corner_);
    std::string plain = lines_.finish();
    if (faces_ == 0)
      throw Error("it holds no face; it may be cut short, or not be a Wavefront OBJ");
    return plain;
  }

 private:
  /// Three coordinates, then a weight or a colour.
  void copy_vertex() {
    std::array<std::string_view, 6> words;
    size_t count = 0;
    ++vertices_;
    for (; count < words.size(); ++count) {
      words[count] = lines_.word();
      if (count >= 3 && words[count].empty()) break;
      if (!lines_.number(words[count])) return;
    }
    lines_.write("v");
    for (size_t i = 0; i < (count == words.size() ? count : 3); ++i) lines_.write_number(words[i]);
  }

  /// Exporters write "nan" for a face of no area. A normal of 0 is worked out afresh.
  void copy_vertex_data(std::string_view keyword) {
    std::array<std::string_view, 3> words;
    for (std::string_view& word : words) word = lines_.word();
    const auto is_sound = [](std::string_view word) {
      return std::abs(parse_number(word).value_or(HUGE_VAL)) <= limits::magnitude;
    };
    const bool is_normal = keyword == "vn";
    const bool is_lost = is_normal && !std::ranges::all_of(words, is_sound);
    lines_.write(keyword);
    for (const std::string_view word : std::span(words).first(is_normal ? 3 : 2))
      lines_.write_number(!is_lost && is_sound(word) ? word : "0");
  }

  /// Assimp would put the folder of a library on another machine before the names of its images.
  void copy_library() {
    std::string_view name = lines_.rest();
    std::error_code ignored;
    if (name.find(':') == 1 || (name.starts_with('/') && !std::filesystem::exists(name, ignored)))
      name.remove_prefix(name.find_last_of("/\\") + 1);
    lines_.write("mtllib");
    lines_.write(name);
  }

  void copy_face() {
    corners_.clear();
    std::string_view word = lines_.word();
    for (; !word.empty(); word = lines_.word()) {
      if (!check_corner(word)) return;
      corners_.push_back(word);
    }
    if (corners_.size() < 3) {
      if (lines_.is_unfinished_line())
        lines_.error(word, "the file ends inside this face; it may be cut short");
      return;
    }
    ++faces_;
    lines_.write("f");
    for (const std::string_view corner : corners_) lines_.write(corner);
  }

  /// A corner is "vertex/uv/normal". It may name a vertex that comes later, or count backwards.
  bool check_corner(std::string_view corner) {
    int64_t index = 0;
    const char* begin = std::to_address(corner.begin());
    const char* end = begin + corner.size();
    const char* stop = std::from_chars(begin, end, index).ptr;
    if (index == 0 || index < -vertices_ || (stop != end && *stop != '/')) {
      report_index(corner);
      return false;
    }
    if (index > highest_index_) {
      highest_index_ = index;
      highest_corner_ = corner;
    }
    return true;
  }

  void report_index(std::string_view corner) const {
    lines_.error(
        corner,
        fmt::format("there is no vertex '{:.40}': the file has {}, numbered from 1",
                    corner.substr(0, corner.find('/')), counted(vertices_, "vertex", "vertices")));
  }

  Lines lines_;
  int64_t vertices_ = 0, faces_ = 0, highest_index_ = 0;
  std::string_view highest_corner_;
  std::vector<std::string_view> corners_;
};

}  // namespace

std::optional<std::string> checked_obj(const std::filesystem::path& path,
                                       Diagnostics& diagnostics) {
  return ObjCheck(read_text_file(path), diagnostics).run();
}

std::optional<std::string> checked_mtl(const std::filesystem::path& path,
                                       Diagnostics& diagnostics) {
  constexpr auto numeric =
      std::to_array<std::string_view>({"kd", "ks", "ke", "ns", "ni", "d", "tr", "pr", "pm"});
  const Source source = read_text_file(path);
  Lines lines(source, diagnostics);
  while (lines.next_line()) {
    std::string keyword(lines.keyword());
    const bool is_numeric = std::ranges::count(numeric, keyword) > 0;
    // Assimp takes most in either case, but these only with a capital.
    if (keyword.size() == 2 && keyword[0] >= 'a') keyword[0] += 'A' - 'a';
    lines.write(keyword);
    if (!is_numeric) lines.write(lines.rest());
    for (std::string_view word = lines.word(); !word.empty(); word = lines.word()) {
      if (word != "-halo" && lines.number(word)) lines.write_number(word);
    }
    lines.end_line();
  }
  return lines.finish() + '\n';
}

}  // namespace lancer
