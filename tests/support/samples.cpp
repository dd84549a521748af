#include "support/samples.h"

#include <fmt/format.h>

#include "fuzz/package.h"

namespace lancer::test {
namespace {

uint32_t crc_of(Text bytes) {
  uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ (0xedb88320U * (crc & 1U));
  }
  return ~crc;
}

std::string big_endian(uint32_t value) { return bytes_of(__builtin_bswap32(value)); }

}  // namespace

std::string file_3mf(Text objects, int item) {
  const std::string triangle =
      "<vertices><vertex x='0' y='0' z='0'/><vertex x='1.5' y='0' z='0'/><vertex x='0' y='1' "
      "z='0'/></vertices><triangles><triangle v1='0' v2='1' v3='2'/></triangles>";
  return fuzz::zip_of_parts(fmt::format(
      "--- _rels/.rels\n<Relationships><Relationship Target='/3D/3dmodel.model' Id='a' "
      "Type='http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>\n"
      "--- 3D/3dmodel.model\n<model><resources><object "
      "id='1'><mesh>{}</mesh></object>{}</resources>"
      "<build><item objectid='{}'/></build></model>",
      triangle, objects, item));
}

std::string png_chunk(Text name, Text content) {
  return big_endian(content.size()) + name + content + big_endian(crc_of(name + content));
}

std::string file_png(uint32_t width, uint32_t height, char depth, char color_type, Text rows,
                     Text chunks) {
  uint32_t low = 1, high = 0;
  for (const unsigned char byte : rows) high += low += byte;
  const auto size = static_cast<uint16_t>(rows.size());
  const std::string stored = "\x78\1\1" + bytes_of(size) + bytes_of(static_cast<uint16_t>(~size)) +
                             rows + big_endian((high % 65521) << 16U | low % 65521);
  return "\x89PNG\r\n\x1a\n" +
         png_chunk("IHDR", big_endian(width) + big_endian(height) +
                               std::string{depth, color_type, 0, 0, 0}) +
         chunks + png_chunk("IDAT", stored) + png_chunk("IEND", "");
}

}  // namespace lancer::test
