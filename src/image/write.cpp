#include "image/write.h"

#include <array>
#include <vector>

#include <OpenImageIO/color.h>
#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace lancer {
namespace {

std::unique_ptr<OIIO::ImageOutput> encoder_for(const std::filesystem::path& path) {
  auto encoder = path.has_extension() ? OIIO::ImageOutput::create(path.string()) : nullptr;
  if (!encoder || encoder->supports("ioproxy") == 0) {
    OIIO::geterror();  // The library prints, at exit, any error that nobody has fetched.
    throw Error(
        fmt::format("cannot write {}: end its name in .png, .jpg, .tif, .exr or another "
                    "image format's extension",
                    path.string()));
  }
  return encoder;
}

uint8_t to_byte(float value) {
  // This order of arguments sends NaN to 0. NOLINTNEXTLINE(bugprone-incorrect-roundings)
  return static_cast<uint8_t>(std::min(std::max(0.0F, value), 1.0F) * 255 + 0.5F);
}

std::vector<uint8_t> to_bytes(const Image& image, const ViewTransform& view, int channels) {
  const bool is_plain = view.tone == Tone::linear && view.gain == 1;
  std::vector<uint8_t> bytes(channels * image.pixels().size());
  tbb::parallel_for(0, image.height(), [&](int y) {
    const auto row = image.pixels().subspan(int64_t{y} * image.width(), image.width());
    uint8_t* out = &bytes[channels * int64_t{y} * image.width()];
    for (const Rgba& pixel : row) {
      const Rgb color = is_plain ? pixel.rgb : displayed(view, pixel.rgb);
      *out++ = to_byte(color.r);
      *out++ = to_byte(color.g);
      *out++ = to_byte(color.b);
      if (channels == 4) *out++ = to_byte(pixel.alpha);
    }
  });
  return bytes;
}

/// Adds the layers' channels to `spec`, and returns all the values of each pixel side by side.
/// An EXR's colour is multiplied by its alpha.
std::vector<float> interleave(const Image& image, std::span<const Layer> layers,
                              OIIO::ImageSpec& spec) {
  for (const Layer& layer : layers)
    spec.channelnames.insert(spec.channelnames.end(), layer.channels.begin(), layer.channels.end());
  spec.nchannels = static_cast<int>(spec.channelnames.size());
  std::vector<float> values;
  values.reserve(image.pixels().size() * spec.nchannels);
  const auto append = [&](Rgba pixel, size_t count) {
    const std::array channels{pixel.rgb.r, pixel.rgb.g, pixel.rgb.b, pixel.alpha};
    values.insert(values.end(), channels.begin(), channels.begin() + count);
  };
  for (size_t i = 0; i < image.pixels().size(); ++i) {
    const auto [color, alpha] = image.pixels()[i];
    append({alpha * color, alpha}, 4);
    for (const Layer& layer : layers) append(layer.image.pixels()[i], layer.channels.size());
  }
  return values;
}

OIIO::ImageSpec layout_for(std::string_view format, const std::filesystem::path& path,
                           ImageSize size, bool has_alpha) {
  const bool is_pfm = lower_case(path.extension().string()) == ".pfm";
  const bool exr = format == "openexr";
  OIIO::ImageSpec spec(
      size.width, size.height, exr || has_alpha ? 4 : 3,
      exr || is_pfm || format == "hdr" ? OIIO::TypeDesc::FLOAT : OIIO::TypeDesc::UINT8);
  if (!exr) spec["oiio:UnassociatedAlpha"] = 1;
  // Some encoders stamp the time by default, and then equal pictures make different files.
  if (exr || format == "tiff") spec["DateTime"] = "1970:01:01 00:00:00";
  if (format == "png") {
    // Ten times as fast as the defaults, which would take longer than most classic renders.
    constexpr int sub_filter = 16;
    spec["compression"] = "rle";
    spec["png:filter"] = sub_filter;
  }
  return spec;
}

}  // namespace

void require_writable_image(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs, Alpha alpha) {
  require_writable(path, inputs);
  const auto encoder = encoder_for(path);
  if (alpha == Alpha::kept && encoder->supports("alpha") == 0)
    throw Error(fmt::format(
        "cannot write {}: that format has no transparency; use .png, .tif or .exr", path.string()));
}

std::future<void> warm_up_encoders() {
  return std::async([] { OIIO::ColorConfig::default_colorconfig(); });
}

void write_image(const std::filesystem::path& path, const Image& image, const ViewTransform& view,
                 std::span<const Layer> layers, Alpha alpha) {
  std::vector<unsigned char> encoded;
  OIIO::Filesystem::IOVecOutput sink(encoded);
  const auto encoder = encoder_for(path);
  OIIO::ImageSpec spec =
      layout_for(encoder->format_name(), path, image.size(), alpha == Alpha::kept);
  const std::vector<float> layered =
      layers.empty() && (alpha == Alpha::unused || spec.format != OIIO::TypeDesc::FLOAT)
          ? std::vector<float>{}
          : interleave(image, layers, spec);
  const auto encode = [&] {
    if (!layered.empty()) return encoder->write_image(spec.format, layered.data());
    return spec.format == OIIO::TypeDesc::FLOAT
               ? encoder->write_image(spec.format, image.pixels().data(), sizeof(Rgba))
               : encoder->write_image(spec.format, to_bytes(image, view, spec.nchannels).data());
  };
  if (!encoder->set_ioproxy(&sink) || !encoder->open(path.string(), spec) || !encode() ||
      !encoder->close()) {
    throw Error(fmt::format("cannot write {}: {}", path.string(), encoder->geterror()));
  }
  write_whole_file(path, encoded);
}

}  // namespace lancer
