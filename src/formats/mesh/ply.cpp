#include "formats/mesh/mesh_file.h"
#include "formats/mesh/ply_values.h"
#include "formats/mesh/text_file.h"

namespace lancer {
namespace ply {
namespace {

/// What some of a file's elements hold.
struct Contents {
  Faces faces;  ///< With the attributes of the vertices. A part is an image's number.
  std::vector<Vec2f> corner_uvs;  ///< Three for each triangle, or none.
  std::vector<Rgba> face_colors;  ///< One for each triangle, or none.
  std::vector<float> radii;

  void append(const Contents& more, size_t pieces_left) {
    faces.append(more.faces, pieces_left);
    corner_uvs.insert(corner_uvs.end(), more.corner_uvs.begin(), more.corner_uvs.end());
    face_colors.insert(face_colors.end(), more.face_colors.begin(), more.face_colors.end());
    radii.insert(radii.end(), more.radii.begin(), more.radii.end());
  }
};

template <class Values>
class ElementReader {
 public:
  ElementReader(const Header& header, const Element& element, Values& values, Contents& contents)
      : header_(header), element_(element), values_(values), contents_(contents) {
    for (const Property& property : element.properties) has_[slot(property.role)] = true;
  }

  /// Reads the items from `first` up to `end`.
  void read(uint64_t first, uint64_t end) {
    for (; first < end && values_.begin_item(element_, first); ++first) {
      if (!read_item()) continue;
      if (element_.kind == Element::Kind::vertex) add_vertex();
      if (element_.kind == Element::Kind::face) add_face(indices_);
      if (element_.kind == Element::Kind::strips) add_strips();
    }
  }

 private:
  static constexpr size_t slot(Role role) { return static_cast<size_t>(role); }
  bool has(Role role) const { return has_[slot(role)]; }
  double value(Role role) const {
    return std::isnan(numbers_[slot(role)]) ? 0 : numbers_[slot(role)];
  }
  Rgba color() const {
    return {to_rgb({value(Role::red), value(Role::green), value(Role::blue)}), 1};
  }

  bool read_item() {
    return std::ranges::all_of(element_.properties, [&](const Property& property) {
      if (property.count_type) return read_list(property);
      const auto number =
          values_.next(property.type, property.role > Role::z || !header_.has_faces);
      numbers_[slot(property.role)] = number.value_or(0);
      return number.has_value();
    });
  }

  bool read_list(const Property& property) {
    const bool is_indices = property.role == Role::vertex_indices;
    if (is_indices) indices_.clear();
    if (property.role == Role::corner_uvs) uvs_.clear();
    const std::optional<double> count = values_.next(property.count_type.value_or(Type{}), false);
    if (!count) return false;
    if (*count < 0) values_.error("a list cannot have a negative length");
    for (auto left = static_cast<int64_t>(*count); left > 0; --left) {
      const std::optional<double> number = values_.next(property.type, !is_indices);
      if (!number || (is_indices && !add_index(*number))) return false;
      if (property.role == Role::corner_uvs)
        uvs_.push_back(std::isnan(*number) ? 0 : static_cast<float>(*number));
    }
    return true;
  }

  bool add_index(double number) {
    const auto index = static_cast<int64_t>(number);
    const bool ends_strip = index == -1 && element_.kind == Element::Kind::strips;
    if (static_cast<double>(index) == number &&
        (ends_strip || static_cast<uint64_t>(index) < header_.vertex_count)) {
      indices_.push_back(static_cast<uint32_t>(index));
      return true;
    }
    values_.error(fmt::format("there is no vertex {}: the file has {}, numbered from 0", number,
                              header_.vertex_count));
    return false;
  }

  void add_vertex() {
    Faces& faces = contents_.faces;
    const Vec3 position{numbers_[slot(Role::x)], numbers_[slot(Role::y)], numbers_[slot(Role::z)]};
    if (!is_finite(position)) return;
    faces.positions.push_back(position);
    if (has(Role::normal_x)) {
      const Vec3 normal{numbers_[slot(Role::normal_x)], numbers_[slot(Role::normal_y)],
                        numbers_[slot(Role::normal_z)]};
      faces.normals.values.push_back(narrow(normalize_or(normal, {})));
    }
    if (has(Role::u)) faces.uvs.values.push_back(narrow(Vec2{value(Role::u), 1 - value(Role::v)}));
    if (has(Role::red)) faces.colors.values.push_back(color());
    if (has(Role::radius)) contents_.radii.push_back(static_cast<float>(value(Role::radius)));
  }

  void add_face(std::span<const uint32_t> corners) {
    Faces& faces = contents_.faces;
    if (has(Role::image)) {
      const double image = value(Role::image);
      const uint32_t part =
          image >= 0 && image < no_index ? static_cast<uint32_t>(image) : no_index;
      if (faces.runs.empty() || faces.runs.back().part != part)
        faces.runs.push_back({static_cast<uint32_t>(faces.triangles.size()), part});
    }
    faces.add_face(corners);
    if (has(Role::red)) contents_.face_colors.resize(faces.triangles.size(), color());
    if (!has(Role::corner_uvs)) return;
    uvs_.resize(2 * corners.size());
    for (size_t last = 2; last < corners.size(); ++last) {
      for (const size_t k : {size_t{0}, last - 1, last})
        contents_.corner_uvs.push_back({uvs_[2 * k], 1 - uvs_[2 * k + 1]});
    }
  }

  /// A strip ends at -1, and every second triangle in it is listed backwards.
  void add_strips() {
    size_t length = 0;
    for (size_t i = 0; i < indices_.size(); ++i) {
      length = indices_[i] == no_index ? 0 : length + 1;
      if (length < 3) continue;
      const size_t turn = length % 2 == 0 ? 1 : 0;
      add_face(Corners{indices_[i - 2 + turn], indices_[i - 1 - turn], indices_[i]});
    }
  }

  const Header& header_;
  const Element& element_;
  Values& values_;
  Contents& contents_;
  std::array<bool, slot(Role::corner_uvs) + 1> has_{};
  std::array<double, slot(Role::unused) + 1> numbers_{};
  std::vector<uint32_t> indices_;
  std::vector<float> uvs_;
};

Contents read_binary(const Header& header, std::string_view file) {
  Contents contents;
  BinaryValues values(header, file);
  for (const Element& element : header.elements) {
    constexpr uint64_t piece_items = 1U << 14U;
    for (uint64_t first = 0; first < element.count; first += piece_items) {
      Contents piece;
      ElementReader(header, element, values, piece)
          .read(first, std::min(first + piece_items, element.count));
      contents.append(piece, (element.count - first) / piece_items);
    }
  }
  return contents;
}

/// Which element a line belongs to follows from how many lines come before it.
Contents read_text(const Header& header, TextFile& file) {
  Contents contents;
  uint64_t lines = 0;
  file.read({.counts_lines = true}, [&](const TextFile::Run& run) {
    const auto values = std::make_shared<TextValues>(run.text, run.offset);
    const auto piece = std::make_shared<Contents>();
    uint64_t start = 0;
    for (const Element& element : header.elements) {
      const auto item = [&](uint64_t line) {
        return std::clamp(line, start, start + element.count) - start;
      };
      ElementReader(header, element, *values, *piece)
          .read(item(run.first_line), item(run.end_line));
      start += element.count;
    }
    return [&, values, piece] {
      file.report(values->lines);
      contents.append(*piece, run.runs_left);
      lines = run.end_line;
    };
  });
  for (const Element& element : header.elements) {
    if (lines < element.count) {
      file.error(static_cast<SourceOffset>(file.size()), cut_short(element, lines));
      break;
    }
    lines -= element.count;
  }
  file.stop_on_errors();
  return contents;
}

/// MeshLab writes colours for both vertices and faces, and leaves those that are not in use alike.
void choose_colors(const Header& header, Contents& contents) {
  Attribute<Rgba>& colors = contents.faces.colors;
  const bool uses_faces =
      !contents.face_colors.empty() &&
      (colors.values.empty() || (is_uniform(colors.values) && !is_uniform(contents.face_colors)));
  if (uses_faces) {
    colors.values = std::move(contents.face_colors);
    colors.values.resize(contents.faces.triangles.size());
    for (uint32_t t = 0; t < colors.values.size(); ++t) colors.corners.push_back({t, t, t});
  }
  for (const Element& element : header.elements) {
    const Property* red = element.find(Role::red);
    if (red == nullptr || uses_faces == (element.kind == Element::Kind::vertex)) continue;
    decode_colors(colors.values, red->type == Type::uint8 ? 255 : 0);
    return;
  }
}

void choose_uvs(Contents& contents) {
  if (contents.corner_uvs.empty()) return;
  Attribute<Vec2f>& uvs = contents.faces.uvs;
  uvs.values = std::move(contents.corner_uvs);
  uvs.values.resize(3 * contents.faces.triangles.size());
  for (uint32_t i = 0; i < uvs.values.size(); i += 3) uvs.corners.push_back({i, i + 1, i + 2});
}

}  // namespace
}  // namespace ply

MeshFile read_ply(const MeshJob& job) {
  TextFile text(job.path, job.diagnostics);
  const Source source{job.path, text.next_run("end_header").text};
  const ply::Header header = ply::read_header(source, text.size(), job.diagnostics);
  text.put_back(std::string_view(source.text).substr(header.size));
  ply::Contents contents = header.encoding == ply::Encoding::ascii
                               ? ply::read_text(header, text)
                               : ply::read_binary(header, text.source().text);
  if (header.has_faces && contents.faces.triangles.empty())
    throw Error("it holds no face with three corners");
  choose_colors(header, contents);
  choose_uvs(contents);
  mend_concave_polygons(contents.faces);

  MeshFile file{.faces = std::move(contents.faces), .radii = std::move(contents.radii)};
  MeshImages images(job.scene, job.diagnostics);
  for (const auto& [name, place] : header.images) {
    images.find(name, job.path);
    if (job.is_bare || file.faces.uvs.values.empty()) continue;
    MeshFile::Part& part = file.parts.emplace_back(as_utf8(name));
    const Id<scene::Texture> texture = images.read(name, source, place);
    if (!texture) continue;
    scene::Material material = scene::plastic(white);
    material.color_map = job.scene.texture_maps.add(
        {.texture = texture, .linear_filter = true, .holds_color = true});
    part.material = job.scene.materials.add(material);
  }
  return file;
}

}  // namespace lancer
