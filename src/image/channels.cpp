#include "image/channels.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/hash.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

constexpr int band_rows = 16;
/// OpenEXR itself reads a last row that is cut short as zeros.
constexpr const char* checksum_name = "lancer:checksum";

uint64_t checksum_with(uint64_t so_far, std::span<const float> row) {
  return 31 * so_far +
         OIIO::farmhash::Fingerprint64(reinterpret_cast<const char*>(row.data()), row.size_bytes());
}

uint64_t checksum_of(const ChannelsHeader& header, const RowVisitor& fill) {
  std::vector<float> row(header.channels.size() * header.size.width);
  uint64_t checksum = 0;
  for (int y = 0; y < header.size.height; ++y) {
    fill(y, row);
    checksum = checksum_with(checksum, row);
  }
  return checksum;
}

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
  throw Error(
      fmt::format("cannot {} {}: {}", action, path.string(), cause.substr(0, cause.find('\n'))));
}

std::unique_ptr<OIIO::ImageInput> open_exr(const fs::path& path) {
  require_file(path);
  auto input = OIIO::ImageInput::create("exr");
  OIIO::ImageSpec spec;
  if (!input->open(path.string(), spec)) {
    input->geterror();
    fail("read", path, "it is not a whole EXR file");
  }
  require_within_limits({spec.width, spec.height});
  if (spec.get_string_attribute("compression") == "none" &&
      file_size(path) < spec.image_bytes(true))
    fail("read", path, "it is cut short");
  return input;
}

}  // namespace

void write_channels(const fs::path& path, const ChannelsHeader& header, const RowVisitor& fill) {
  const auto [width, height] = header.size;
  OIIO::ImageSpec spec(width, height, static_cast<int>(header.channels.size()),
                       OIIO::TypeDesc::FLOAT);
  spec.channelnames = header.channels;
  spec.alpha_channel = -1;
  spec["compression"] = "none";  // Noise hardly shrinks, and trying takes ten times as long.
  for (const auto& [name, text] : header.notes) spec[name] = text;
  spec[checksum_name] = std::to_string(checksum_of(header, fill));
  write_lasting_file(path, [&](std::FILE* file) {
    OIIO::Filesystem::IOFile sink(file, OIIO::Filesystem::IOProxy::Write);
    const auto output = OIIO::ImageOutput::create("exr");
    const size_t stride = header.channels.size() * spec.width;
    std::vector<float> band(band_rows * stride);
    bool is_sound = output->set_ioproxy(&sink) && output->open(path.string(), spec);
    for (int top = 0; is_sound && top < spec.height; top += band_rows) {
      const int end = std::min(top + band_rows, spec.height);
      for (int y = top; y < end; ++y) fill(y, std::span(band).subspan((y - top) * stride, stride));
      is_sound = output->write_scanlines(top, end, 0, OIIO::TypeDesc::FLOAT, band.data());
    }
    is_sound = output->close() && is_sound;
    const std::string cause = output->geterror();
    // The system's own reason, such as a full disk, is clearer, and the caller gives it.
    if (!is_sound && std::ferror(file) == 0) fail("write", path, cause);
  });
}

ChannelsHeader read_channels_header(const fs::path& path, std::string_view prefix) {
  const OIIO::ImageSpec spec = open_exr(path)->spec();
  ChannelsHeader header{{spec.width, spec.height}, spec.channelnames};
  for (const OIIO::ParamValue& note : spec.extra_attribs) {
    if (note.name().string().starts_with(prefix))
      header.notes[note.name().string()] = note.get_string();
  }
  return header;
}

void read_channels(const fs::path& path, std::span<const std::string> channels,
                   const RowVisitor& take) {
  const auto input = open_exr(path);
  const OIIO::ImageSpec spec = input->spec();
  std::vector<int> places;
  for (const std::string& name : channels) {
    if (places.emplace_back(spec.channelindex(name)) < 0)
      fail("read", path, "it lacks the channel " + name);
  }
  std::vector<float> stored(static_cast<size_t>(spec.width) * spec.nchannels);
  std::vector<float> row(spec.width * channels.size());
  uint64_t checksum = 0;
  for (int y = 0; y < spec.height; ++y) {
    if (!input->read_scanlines(0, 0, y, y + 1, 0, 0, spec.nchannels, OIIO::TypeDesc::FLOAT,
                               stored.data())) {
      input->geterror();
      fail("read", path, "it is cut short or damaged");
    }
    for (size_t i = 0; i < row.size(); ++i)
      row[i] = stored[i / places.size() * spec.nchannels + places[i % places.size()]];
    checksum = checksum_with(checksum, row);
    take(y, row);
  }
  if (spec.get_string_attribute(checksum_name) != std::to_string(checksum))
    fail("read", path, "it is cut short or damaged");
}

}  // namespace lancer
