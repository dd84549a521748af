#include "image/read.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace lancer {
namespace {

bool has_alpha(const OIIO::ImageSpec& spec) {
  return spec.nchannels == 2 || spec.alpha_channel == 3;
}

/// Reads grey, grey and alpha, RGB or RGBA, as RGBA.
template <class T>
bool read_rgba(OIIO::ImageInput& input, T opaque, std::vector<T>& values) {
  const OIIO::ImageSpec spec = input.spec();
  const bool colored = spec.nchannels >= 3;
  const int channels = (colored ? 3 : 1) + (has_alpha(spec) ? 1 : 0);
  values.assign(4 * spec.image_pixels(), opaque);
  if (!input.read_image(0, 0, 0, channels, OIIO::BaseTypeFromC<T>::value, values.data(),
                        4 * sizeof(T))) {
    return false;
  }
  for (size_t i = 0; !colored && i < values.size(); i += 4) {
    if (has_alpha(spec)) values[i + 3] = values[i + 1];
    values[i + 1] = values[i + 2] = values[i];
  }
  return true;
}

Bitmap decode(const std::filesystem::path& path, OIIO::Filesystem::IOProxy* memory) {
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("cannot read the image {}: {}", path.string(),
                             trim(cause.substr(0, cause.find('\n')))));
  };
  OIIO::ImageSpec hints;
  hints["oiio:UnassociatedAlpha"] = 1;
  if (memory != nullptr)
    hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&memory));
  const auto input = OIIO::ImageInput::open(path.string(), &hints, memory);
  if (!input) throw failure(OIIO::geterror());

  const OIIO::ImageSpec spec = input->spec();
  if (spec.depth != 1 || spec.deep) throw failure("it is a volume");
  Bitmap bitmap{.size = {spec.width, spec.height},
                .high_range = spec.format.is_floating_point(),
                .has_alpha = has_alpha(spec)};
  require_within_limits(bitmap.size);
  const bool whole = spec.format == OIIO::TypeDesc::UINT8
                         ? read_rgba<uint8_t>(*input, 255, bitmap.bytes)
                         : read_rgba(*input, 1.0F, bitmap.floats);
  if (!whole) throw failure(input->geterror());
  return bitmap;
}

}  // namespace

Bitmap read_bitmap(const std::filesystem::path& path) {
  require_file(path);
  return decode(path, nullptr);
}

Bitmap decode_bitmap(std::span<const std::byte> bytes, const std::filesystem::path& name) {
  OIIO::Filesystem::IOMemReader memory(bytes.data(), bytes.size());
  return decode(name, &memory);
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
