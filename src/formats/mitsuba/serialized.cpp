#include "formats/mitsuba/serialized.h"

#include <bit>
#include <cstring>

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/mesh/faces.h"

// Each mesh is a magic number, a version and a zlib stream. The file ends with where each mesh
// starts, and then their count.

namespace lancer::mitsuba {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint16_t magic = 0x041c;
constexpr uint32_t normals_flag = 0x1, uvs_flag = 0x2, colors_flag = 0x8, doubles_flag = 0x2000;
constexpr const char* cut_short = "it is cut short or damaged";

template <class T>
T value_at(std::string_view file, uint64_t offset) {
  if (offset > file.size() || file.size() - offset < sizeof(T)) throw Error(cut_short);
  T value;
  std::memcpy(&value, &file[offset], sizeof(T));
  return value;
}

class Inflater {
 public:
  explicit Inflater(std::string_view bytes) {
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  /// In pieces, so that a false count takes no more memory than the data that is there.
  template <class T>
  std::vector<T> take(size_t count) {
    std::vector<T> values;
    while (values.size() < count) {
      const size_t piece = std::min<size_t>(count - values.size(), 1U << 20U);
      values.resize(values.size() + piece);
      stream_.next_out = reinterpret_cast<Bytef*>(&values[values.size() - piece]);
      stream_.avail_out = static_cast<uInt>(piece * sizeof(T));
      if (inflate(&stream_, Z_SYNC_FLUSH) < 0 || stream_.avail_out > 0) throw Error(cut_short);
    }
    return values;
  }

  template <class T>
  T take() {
    return take<T>(1).front();
  }

 private:
  z_stream stream_{};
};

uint64_t start_of_mesh(std::string_view file, uint32_t index, uint16_t version) {
  if (index == 0) return 0;
  const uint64_t end = file.size() - sizeof(uint32_t);
  const auto count = value_at<uint32_t>(file, end);
  if (index >= count)
    throw Error(fmt::format("it holds {}, numbered from 0", counted(count, "mesh", "meshes")));
  const uint64_t from_end = count - index;
  return version == 3 ? value_at<uint32_t>(file, end - 4 * from_end)
                      : value_at<uint64_t>(file, end - 8 * from_end);
}

template <class Real>
void read_vertices(Inflater& stream, uint32_t flags, size_t count, scene::Mesh& mesh) {
  const auto count_if = [&](uint32_t flag) { return (flags & flag) != 0 ? count : 0; };
  const auto sound = [](Real value) {
    return std::abs(value) < 1e30 ? static_cast<float>(value) : 0;
  };
  for (const auto [x, y, z] : stream.take<std::array<Real, 3>>(count))
    mesh.positions.push_back({x, y, z});
  for (const auto [x, y, z] : stream.take<std::array<Real, 3>>(count_if(normals_flag)))
    mesh.normals.push_back({sound(x), sound(y), sound(z)});
  for (const auto [u, v] : stream.take<std::array<Real, 2>>(count_if(uvs_flag)))
    mesh.uvs.push_back({sound(u), sound(v)});
  for (const auto [r, g, b] : stream.take<std::array<Real, 3>>(count_if(colors_flag)))
    mesh.colors.push_back({max(black, Rgb{sound(r), sound(g), sound(b)}), 1});
}

}  // namespace

scene::Mesh read_serialized(std::string_view file, uint32_t index) {
  const auto version = value_at<uint16_t>(file, 2);
  if (value_at<uint16_t>(file, 0) != magic || (version != 3 && version != 4))
    throw Error("it is not a serialized mesh of version 3 or 4");
  const uint64_t start = start_of_mesh(file, index, version);
  if (value_at<uint32_t>(file, start) != value_at<uint32_t>(file, 0)) throw Error(cut_short);

  Inflater stream(file.substr(start + 4));
  const auto flags = stream.take<uint32_t>();
  for (bool is_in_name = version == 4; is_in_name;) is_in_name = stream.take<char>() != '\0';
  const auto vertex_count = stream.take<uint64_t>();
  const auto triangle_count = stream.take<uint64_t>();
  require_room_for_triangles(static_cast<double>(triangle_count));
  require_memory(100 * static_cast<double>(vertex_count), "this mesh");

  scene::Mesh mesh;
  const auto read = (flags & doubles_flag) != 0 ? read_vertices<double> : read_vertices<float>;
  read(stream, flags, vertex_count, mesh);
  if (!std::ranges::all_of(mesh.positions, is_finite)) throw Error("a position is not finite");
  require_sound_positions(mesh.positions);
  mesh.triangles = stream.take<Corners>(triangle_count);
  if (mesh.triangles.empty()) throw Error("it holds no face");
  for (const Corners& corners : mesh.triangles) {
    if (const uint32_t last = std::ranges::max(corners); last >= vertex_count)
      throw Error(fmt::format("there is no vertex {}", last));
  }
  return mesh;
}

}  // namespace lancer::mitsuba
