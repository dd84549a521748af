#include "support/gltf_writer.h"

#include <fmt/ranges.h>

#include "support/samples.h"

namespace lancer::test {

int GltfWriter::view(Text bytes, Text more) {
  views_.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})",
                               bytes_.size(), bytes.size(), more));
  bytes_ += bytes;
  bytes_.resize((bytes_.size() + 3) / 4 * 4);
  return static_cast<int>(views_.size()) - 1;
}

int GltfWriter::accessor(Text members) {
  accessors_.push_back("{" + members + "}");
  return static_cast<int>(accessors_.size()) - 1;
}

int GltfWriter::packed(Text type, int code, size_t count, Text bytes, Text more) {
  size_t width = type == "SCALAR" ? 1 : type.back() - '0';
  if (type == "MAT4") width = 16;
  return accessor(
      fmt::format(R"("bufferView": {}, "componentType": {}, "type": "{}", "count": {}{})",
                  view(bytes), code, type, count / width, more));
}

std::filesystem::path GltfWriter::write(Text members) const {
  std::string json = fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}}}], "bufferViews": [{}], "accessors": [{}],)"
      "\n{}}}",
      bytes_.size(), fmt::join(views_, ", "), fmt::join(accessors_, ", "), members);
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](size_t value) { return bytes_of(static_cast<uint32_t>(value)); };
  return write_text("gltf/written.glb", "glTF" + word(2) + word(28 + json.size() + bytes_.size()) +
                                            word(json.size()) + "JSON" + json +
                                            word(bytes_.size()) + std::string("BIN\0", 4) + bytes_);
}

}  // namespace lancer::test
