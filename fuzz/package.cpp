#include "fuzz/package.h"

#include <array>
#include <bit>
#include <cstdint>

#include <zlib.h>

namespace lancer::fuzz {
namespace {

template <class T>
std::string bytes_of(T value) {
  const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
  return {raw.begin(), raw.end()};
}

}  // namespace

std::string zip_of_parts(std::string_view text) {
  constexpr std::string_view mark = "--- ";
  std::string body, directory;
  uint16_t count = 0;
  for (; text.starts_with(mark) && text.find('\n') != std::string_view::npos; ++count) {
    const std::string name(text.substr(mark.size(), text.find('\n') - mark.size()));
    text.remove_prefix(text.find('\n') + 1);
    const std::string content(text.substr(0, text.find("\n--- ")));
    text.remove_prefix(std::min(content.size() + 1, text.size()));
    const auto size = static_cast<uint32_t>(content.size());
    const auto crc =
        static_cast<uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(content.data()), size));
    // It is stored with no compression.
    const std::string fields = bytes_of(std::array<uint16_t, 5>{20, 0, 0, 0, 33}) +
                               bytes_of(std::array{crc, size, size}) +
                               bytes_of(static_cast<uint32_t>(name.size()));
    directory.append("PK\1\2").append(bytes_of(uint16_t{20})).append(fields).append(10, '\0');
    directory.append(bytes_of(static_cast<uint32_t>(body.size()))).append(name);
    body.append("PK\3\4").append(fields).append(name).append(content);
  }
  return body + directory + "PK\5\6" + bytes_of(std::array<uint16_t, 4>{0, 0, count, count}) +
         bytes_of(static_cast<uint32_t>(directory.size())) +
         bytes_of(static_cast<uint32_t>(body.size())) + bytes_of(uint16_t{0});
}

}  // namespace lancer::fuzz
