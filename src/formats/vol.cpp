#include "formats/vol.h"

#include <cstring>
#include <fstream>

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/memory.h"

namespace lancer {
namespace {

constexpr int32_t floats = 1, unsigned_bytes = 3;

struct Header {
  std::array<char, 4> magic{'V', 'O', 'L', 3};
  int32_t encoding = floats;
  std::array<int32_t, 3> size{};
  int32_t channels = 1;
  std::array<float, 3> low{0, 0, 0}, high{1, 1, 1};

  double cells() const { return 1.0 * size[0] * size[1] * size[2]; }
  size_t cell_bytes() const { return (encoding == floats ? sizeof(float) : 1) * channels; }
};

Header read_header(std::ifstream& stream, uintmax_t file_bytes) {
  Header header;
  stream.read(reinterpret_cast<char*>(&header), sizeof header);
  if (!stream || header.magic != Header().magic) throw Error("it is not a .vol file of version 3");
  if (header.encoding != floats && header.encoding != unsigned_bytes)
    throw Error("its values must be 32-bit floats or bytes");
  if (header.channels != 1 && header.channels != 3)
    throw Error(fmt::format("it has {} channels, and must have 1 or 3", header.channels));
  if (std::ranges::min(header.size) < 1 || header.cells() > limits::grid_cells)
    throw Error(fmt::format("a grid must have from 1 to {} cells", limits::grid_cells));
  if (static_cast<size_t>(header.cells()) * header.cell_bytes() > file_bytes - sizeof header)
    throw Error("it is cut short");
  require_memory(sizeof(float) * header.cells(), "this grid");
  return header;
}

float value_in(const char* bytes, int32_t encoding) {
  if (encoding == unsigned_bytes) return static_cast<float>(static_cast<uint8_t>(*bytes)) / 255;
  float value = 0;
  std::memcpy(&value, bytes, sizeof value);
  if (!(std::abs(value) <= limits::magnitude)) throw Error("a value is past 1e15, or not a number");
  return std::max(0.0F, value);  // Simulations leave some that are slightly negative.
}

VolFile read_cells(std::ifstream& stream, const Header& header) {
  const Vec3 low{header.low[0], header.low[1], header.low[2]};
  const Vec3 high{header.high[0], header.high[1], header.high[2]};
  VolFile file{.grid = {.size = header.size}, .box = translation(low) * scaling(high - low)};
  const auto count = static_cast<size_t>(header.cells());
  const size_t step = header.channels == 1 ? 0 : header.cell_bytes() / 3;
  std::vector<float>& values = file.grid.values;
  values.reserve(count);
  Vec3 sum;
  for (std::string block; values.size() < count;) {
    block.resize(std::min<size_t>(count - values.size(), 65'536) * header.cell_bytes());
    if (!stream.read(block.data(), std::ssize(block))) throw Error("it is cut short");
    for (size_t at = 0; at < block.size(); at += header.cell_bytes()) {
      const auto channel = [&](size_t i) {
        return value_in(&block[at + i * step], header.encoding);
      };
      const Rgb color{channel(0), channel(1), channel(2)};
      file.is_grey = file.is_grey && color == grey(color.r);
      values.push_back(step == 0 ? color.r : average(color));
      sum += to_vec3(color);
    }
  }
  if (!file.is_grey) file.tint = to_rgb(3 * sum / (sum.x + sum.y + sum.z));
  return file;
}

}  // namespace

VolFile read_vol(const std::filesystem::path& path) {
  require_file(path);
  try {
    std::ifstream stream(path, std::ios::binary);
    std::error_code ignored;
    VolFile file = read_cells(stream, read_header(stream, file_size(path, ignored)));
    file.grid.file = path;
    return file;
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read {}: {}", path.string(), cause.what()));
  }
}

scene::Grid read_grid(const std::filesystem::path& path) { return read_vol(path).grid; }

void write_grid(const std::filesystem::path& path, const scene::Grid& grid) {
  const Header header{.size = grid.size};
  write_lasting_file(path, [&](std::FILE* stream) {
    const size_t count = grid.values.size();
    if (std::fwrite(&header, sizeof header, 1, stream) != 1 ||
        std::fwrite(grid.values.data(), sizeof(float), count, stream) != count)
      throw Error(fmt::format("cannot write {}; the disk may be full", path.string()));
  });
}

}  // namespace lancer
