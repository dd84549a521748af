#include "image/read.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

namespace lancer {
namespace {

bool has_alpha(const OIIO::ImageSpec& spec) {
  return spec.nchannels == 2 || spec.alpha_channel == 3;
}

/// Reads grey, grey and alpha, RGB or RGBA, as RGBA. It goes by bands, so that a short file that
/// claims to be huge fails before it has taken the memory.
template <class T>
bool read_rgba(OIIO::ImageInput& input, T opaque, std::vector<T>& values) {
  const OIIO::ImageSpec spec = input.spec();
  const bool colored = spec.nchannels >= 3;
  const int channels = (colored ? 3 : 1) + (has_alpha(spec) ? 1 : 0);
  const OIIO::TypeDesc type = OIIO::BaseTypeFromC<T>::value;
  const int band = spec.tile_height > 0 ? std::min(spec.tile_height, spec.height) : 256;
  for (int top = 0; top < spec.height; top += band) {
    const int end = std::min(top + band, spec.height);
    const size_t first = values.size();
    values.resize(size_t{4} * spec.width * end, opaque);
    if (spec.tile_height > 0
            ? !input.read_tiles(0, 0, spec.x, spec.x + spec.width, spec.y + top, spec.y + end,
                                spec.z, spec.z + 1, 0, channels, type, &values[first],
                                4 * sizeof(T))
            : !input.read_scanlines(0, 0, spec.y + top, spec.y + end, spec.z, 0, channels, type,
                                    &values[first], 4 * sizeof(T))) {
      return false;
    }
    if (top > 0) continue;
    require_memory(4.0 * sizeof(T) * static_cast<double>(spec.image_pixels()), "it");
    values.reserve(4 * spec.image_pixels());
  }
  for (size_t i = 0; !colored && i < values.size(); i += 4) {
    if (has_alpha(spec)) values[i + 3] = values[i + 1];
    values[i + 1] = values[i + 2] = values[i];
  }
  return true;
}

/// The hint only keeps the library from multiplying by alpha. These files are stored that way.
bool is_premultiplied(const OIIO::ImageInput& input) {
  const std::string_view format = input.format_name();
  return has_alpha(input.spec()) &&
         (format == "openexr" ||
          (format == "tiff" && input.spec().get_int_attribute("oiio:UnassociatedAlpha") == 0));
}

void divide_by_alpha(Bitmap& bitmap) {
  for (size_t i = 0; i < bitmap.floats.size(); ++i) {
    if (const float alpha = bitmap.floats[i | 3U]; i % 4 != 3 && alpha > 0)
      bitmap.floats[i] /= alpha;
  }
  for (size_t i = 0; i < bitmap.bytes.size(); ++i) {
    if (const int alpha = bitmap.bytes[i | 3U]; i % 4 != 3 && alpha > 0)
      bitmap.bytes[i] = std::min(255, (255 * bitmap.bytes[i] + alpha / 2) / alpha);
  }
}

/// The library gets the bytes, and a name that nothing can open. Its video decoder would take a
/// real name for an address on the network, or follow a playlist there.
Bitmap decode(OIIO::Filesystem::IOProxy* bytes, const std::filesystem::path& extension) {
  const auto failure = [](std::string_view cause) {
    return Error(std::string(trim(cause.substr(0, cause.find('\n')))));
  };
  OIIO::ImageSpec hints;
  hints["oiio:UnassociatedAlpha"] = 1;
  hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&bytes));
  const auto input = OIIO::ImageInput::open("/dev/null/image" + extension.string(), &hints, bytes);
  if (!input || std::string_view(input->format_name()) == "null") {
    const std::string cause = OIIO::geterror();
    throw failure(cause.empty() || cause.find("/dev/null") != std::string::npos
                      ? "it is damaged, or is not a PNG, JPEG, TIFF, EXR or other still image"
                      : cause);
  }
  const OIIO::ImageSpec spec = input->spec();
  if (spec.depth != 1 || spec.deep) throw failure("it is a volume");
  Bitmap bitmap{.size = {spec.width, spec.height},
                .high_range = spec.format.is_floating_point(),
                .has_alpha = has_alpha(spec)};
  require_within_limits(bitmap.size);
  const bool whole = spec.format == OIIO::TypeDesc::UINT8
                         ? read_rgba<uint8_t>(*input, 255, bitmap.bytes)
                         : read_rgba(*input, 1.0F, bitmap.floats);
  // The decoders of JPEG and TIFF only complain of an early end, and make up the rest.
  const std::string complaint = input->geterror();
  if (!whole || complaint.find("Premature end") != std::string::npos ||
      (!complaint.empty() && std::string_view(input->format_name()) == "tiff")) {
    throw failure("it is cut short or damaged: " + complaint);
  }
  if (is_premultiplied(*input)) divide_by_alpha(bitmap);
  return bitmap;
}

Bitmap decode_named(OIIO::Filesystem::IOProxy& bytes, const std::filesystem::path& name) {
  try {
    return decode(&bytes, name.extension());
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the image {}: {}", name.string(), cause.what()));
  }
}

}  // namespace

Bitmap read_bitmap(const std::filesystem::path& path) {
  require_file(path);
  OIIO::Filesystem::IOFile file(path.string(), OIIO::Filesystem::IOProxy::Read);
  if (!file.opened())
    throw Error(fmt::format("cannot read the image {}: {}", path.string(), file.error()));
  return decode_named(file, path);
}

Bitmap decode_bitmap(std::span<const std::byte> bytes, const std::filesystem::path& name) {
  OIIO::Filesystem::IOMemReader memory(bytes.data(), bytes.size());
  return decode_named(memory, name);
}

Bitmap as_texture(Bitmap bitmap) {
  constexpr float brightest_half = 65504;
  for (float& value : bitmap.floats) {
    if (!(value >= 0)) value = 0;
    if (std::isinf(value)) value = brightest_half;
  }
  return bitmap;
}

Image to_image(const Bitmap& bitmap) {
  const auto value = [&](size_t i) {
    return bitmap.bytes.empty() ? bitmap.floats[i] : static_cast<float>(bitmap.bytes[i]) / 255;
  };
  Image image(bitmap.size);
  size_t i = 0;
  for (Rgba& pixel : image.pixels()) {
    pixel = {{value(i), value(i + 1), value(i + 2)}, value(i + 3)};
    i += 4;
  }
  return image;
}

}  // namespace lancer
