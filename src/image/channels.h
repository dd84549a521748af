#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "image/image.h"

// An EXR of any floats, a row at a time so that no second copy of them is needed.
// Every function here throws `Error` with the path and the cause.

namespace lancer {

struct ChannelsHeader {
  ImageSize size;
  std::vector<std::string> channels;
  std::map<std::string, std::string> notes;
};

/// A row has the channels of each pixel side by side.
using RowVisitor = std::function<void(int y, std::span<float> row)>;

/// The file is on the disk when this returns, or else is as it was.
void write_channels(const std::filesystem::path& path, const ChannelsHeader& header,
                    const RowVisitor& fill);

/// Its notes are those whose names start with `prefix`.
ChannelsHeader read_channels_header(const std::filesystem::path& path, std::string_view prefix);

void read_channels(const std::filesystem::path& path, std::span<const std::string> channels,
                   const RowVisitor& take);

}  // namespace lancer
