#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// Every function here throws `Error` with the path and the cause.

namespace lancer {

/// Checks that `path` is an ordinary file. Reading a device or a pipe might never end.
void require_file(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path, uint64_t max_bytes);

/// Checks, before the work is done, that `path` can be written and is none of `inputs`.
void require_writable(const std::filesystem::path& path,
                      std::span<const std::filesystem::path> inputs);

/// For an output that the user did not name. A download could hold a link of that name.
void require_no_link(const std::filesystem::path& path);

/// Replaces the file with `bytes`, or leaves it as it was.
void write_whole_file(const std::filesystem::path& path, std::span<const unsigned char> bytes);
inline void write_whole_file(const std::filesystem::path& path, std::string_view bytes) {
  write_whole_file(path, {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()});
}

/// The same for what `write` puts in the stream, and it is on the disk when this returns. If the
/// program is killed meanwhile, the next call clears away what was left.
void write_lasting_file(const std::filesystem::path& path,
                        const std::function<void(std::FILE*)>& write);

}  // namespace lancer
