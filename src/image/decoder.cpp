#include "image/decoder.h"

#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/exr.h"

namespace lancer {
namespace {

Error failure(std::string_view cause) {
  return Error(std::string(trim(cause.substr(0, cause.find('\n')))));
}

template <class Work>
auto naming_image(const std::filesystem::path& name, Work work) {
  try {
    return work();
  } catch (const Error& cause) {
    throw Error(fmt::format("cannot read the image {}: {}", name.string(), cause.what()));
  }
}

std::unique_ptr<OIIO::Filesystem::IOProxy> open_file(const std::filesystem::path& path) {
  require_file(path);
  auto file =
      std::make_unique<OIIO::Filesystem::IOFile>(path.string(), OIIO::Filesystem::IOProxy::Read);
  naming_image(path, [&] {
    if (!file->opened()) throw Error(file->error());
  });
  return file;
}

/// Grey, grey and alpha, RGB or RGBA.
ChannelLayout plain_layout(const OIIO::ImageSpec& spec) {
  constexpr int absent = ChannelLayout::absent;
  if (spec.nchannels >= 3) return {.rgba = {0, 1, 2, spec.alpha_channel == 3 ? 3 : absent}};
  return {.rgba = {0, absent, absent, spec.nchannels == 2 ? 1 : absent}, .is_grey = true};
}

/// Reads rows into RGBA pixels, with one call for each run of channels that lie side by side.
template <class T>
bool read_band(OIIO::ImageInput& input, const ChannelLayout& layout, int top, int end, T* pixels) {
  const OIIO::ImageSpec& spec = input.spec();
  const OIIO::TypeDesc type = OIIO::BaseTypeFromC<T>::value;
  for (int slot = 0, count = 1; slot < 4; slot += count) {
    const int first = layout.rgba[slot];
    count = 1;
    if (first == ChannelLayout::absent) continue;
    while (slot + count < 4 && layout.rgba[slot + count] == first + count) ++count;
    if (spec.tile_height > 0
            ? !input.read_tiles(layout.part, 0, spec.x, spec.x + spec.width, spec.y + top,
                                spec.y + end, spec.z, spec.z + 1, first, first + count, type,
                                pixels + slot, 4 * sizeof(T))
            : !input.read_scanlines(layout.part, 0, spec.y + top, spec.y + end, spec.z, first,
                                    first + count, type, pixels + slot, 4 * sizeof(T))) {
      return false;
    }
  }
  return true;
}

template <class T>
bool read_rgba(OIIO::ImageInput& input, const ChannelLayout& layout, int top, int end, T opaque,
               std::vector<T>& values) {
  values.resize(size_t{4} * input.spec().width * (end - top));
  if (!read_band(input, layout, top, end, values.data())) return false;
  for (size_t i = 0; layout.is_grey && i < values.size(); i += 4)
    values[i + 1] = values[i + 2] = values[i];
  for (size_t i = 3; !layout.has_alpha() && i < values.size(); i += 4) values[i] = opaque;
  return true;
}

/// The hint only keeps the library from multiplying by alpha. These files are stored that way.
bool is_premultiplied(const OIIO::ImageInput& input) {
  const std::string_view format = input.format_name();
  return format == "openexr" ||
         (format == "tiff" && input.spec().get_int_attribute("oiio:UnassociatedAlpha") == 0);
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

/// Of the library's two readers of EXR, only the older one knows luminance with subsampled chroma.
/// The choice is global, but other threads lose nothing by it.
std::unique_ptr<OIIO::ImageInput> open_with_older_exr_reader(const std::string& name,
                                                             const OIIO::ImageSpec& hints,
                                                             OIIO::Filesystem::IOProxy* bytes) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const int usual = OIIO::get_int_attribute("openexr:core");
  OIIO::attribute("openexr:core", 0);
  bytes->seek(0);
  auto input = OIIO::ImageInput::open(name, &hints, bytes);
  OIIO::attribute("openexr:core", usual);
  return input;
}

/// The library gets the bytes, and a name that nothing can open. Its video decoder would take a
/// real name for an address on the network, or follow a playlist there.
std::unique_ptr<OIIO::ImageInput> open_input(OIIO::Filesystem::IOProxy* bytes,
                                             const std::filesystem::path& extension) {
  OIIO::ImageSpec hints;
  hints["oiio:UnassociatedAlpha"] = 1;
  hints.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&bytes));
  const std::string name = "/dev/null/image" + extension.string();
  auto input = OIIO::ImageInput::open(name, &hints, bytes);
  if (!input && OIIO::geterror(false).find("Subsampled") != std::string::npos) {
    OIIO::geterror();
    input = open_with_older_exr_reader(name, hints, bytes);
  }
  if (!input || std::string_view(input->format_name()) == "null") {
    const std::string cause = OIIO::geterror();
    throw failure(cause.empty() || cause.find("/dev/null") != std::string::npos
                      ? "it is damaged, or is not a PNG, JPEG, TIFF, EXR or other still image"
                      : cause);
  }
  return input;
}

}  // namespace

Decoder::Decoder(const std::filesystem::path& path) : Decoder(open_file(path), path) {}

Decoder::Decoder(std::span<const std::byte> bytes, const std::filesystem::path& name)
    : Decoder(std::make_unique<OIIO::Filesystem::IOMemReader>(bytes.data(), bytes.size()), name) {}

Decoder::Decoder(std::unique_ptr<OIIO::Filesystem::IOProxy> bytes, std::filesystem::path name)
    : name_(std::move(name)), bytes_(std::move(bytes)) {
  naming_image(name_, [&] {
    input_ = open_input(bytes_.get(), name_.extension());
    layout_ = is("openexr") ? seek_color_layer(*input_) : plain_layout(input_->spec());
    spec_ = input_->spec();
    if (spec_.depth != 1 || spec_.deep) throw failure("it is a volume");
    header_ = {.size = {spec_.width, spec_.height},
               .high_range = is("openexr") || spec_.format.is_floating_point(),
               .has_alpha = layout_.has_alpha()};
    require_within_limits(header_.size);
    if (is("openexr")) header_.size = {spec_.full_width, spec_.full_height};
    require_within_limits(header_.size);
  });
}

void Decoder::read_stored(Bitmap& band) {
  // An EXR packs as many as 256 rows together.
  const int usual_rows = is("openexr") ? 256 : 64;
  const int rows =
      std::min(spec_.tile_height > 0 ? spec_.tile_height : usual_rows, spec_.height - next_row_);
  const int top = std::exchange(next_row_, next_row_ + rows);
  band.size = {spec_.width, rows};
  band.high_range = header_.high_range;
  band.has_alpha = header_.has_alpha;
  const bool whole = has_bytes()
                         ? read_rgba<uint8_t>(*input_, layout_, top, next_row_, 255, band.bytes)
                         : read_rgba(*input_, layout_, top, next_row_, 1.0F, band.floats);
  // The decoders of JPEG and TIFF only complain of an early end, and make up the rest.
  const std::string complaint = input_->geterror();
  if (!whole || complaint.find("Premature end") != std::string::npos ||
      (!complaint.empty() && is("tiff"))) {
    throw failure("it is cut short or damaged: " + complaint);
  }
  if (band.has_alpha && is_premultiplied(*input_)) divide_by_alpha(band);
  if (is("openexr") && !layout_.is_grey) convert_to_rec709(spec_, band);
}

void Decoder::read(Bitmap& band) {
  naming_image(name_, [&] {
    if (is("openexr") && is_windowed(spec_)) {
      band = joined(spec_.height, [&](Bitmap& part) { read_stored(part); });
      fit_to_display_window(spec_, band);
    } else {
      read_stored(band);
    }
  });
}

Bitmap joined(int height, const std::function<void(Bitmap&)>& read) {
  Bitmap whole;
  read(whole);
  if (whole.size.height == height) return whole;
  // Only now, so that a short file that claims to be huge fails before it has taken the memory.
  const size_t values = size_t{4} * whole.size.width * height;
  const bool has_bytes = !whole.bytes.empty();
  require_memory(static_cast<double>(values * (has_bytes ? 1 : sizeof(float))), "the image");
  has_bytes ? whole.bytes.reserve(values) : whole.floats.reserve(values);
  for (Bitmap band; whole.size.height < height; whole.size.height += band.size.height) {
    read(band);
    whole.bytes.insert(whole.bytes.end(), band.bytes.begin(), band.bytes.end());
    whole.floats.insert(whole.floats.end(), band.floats.begin(), band.floats.end());
  }
  return whole;
}

}  // namespace lancer
