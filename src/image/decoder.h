#pragma once

#include <functional>

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include "image/exr_layers.h"
#include "image/read.h"

namespace lancer {

/// Reads an image from the top, a band of rows at a time. It throws `Error` with the image's name.
class Decoder {
 public:
  explicit Decoder(const std::filesystem::path& path);
  /// The bytes must outlive it. The extension of `name` says what kind of file they are.
  Decoder(std::span<const std::byte> bytes, const std::filesystem::path& name);

  /// With no texels.
  const Bitmap& header() const { return header_; }
  bool has_bytes() const { return spec_.format == OIIO::TypeDesc::UINT8; }

  /// Replaces `band` with the next rows. There must be some left.
  void read(Bitmap& band);

 private:
  Decoder(std::unique_ptr<OIIO::Filesystem::IOProxy> bytes, std::filesystem::path name);

  bool is(std::string_view format) const { return input_->format_name() == format; }
  /// Of an EXR, these are rows of the data window.
  void read_stored(Bitmap& band);

  std::filesystem::path name_;
  std::unique_ptr<OIIO::Filesystem::IOProxy> bytes_;
  std::unique_ptr<OIIO::ImageInput> input_;
  OIIO::ImageSpec spec_;
  ChannelLayout layout_;
  Bitmap header_;
  int next_row_ = 0;
};

/// The bands that `read` gives in turn, as one image.
Bitmap joined(int height, const std::function<void(Bitmap& band)>& read);

}  // namespace lancer
