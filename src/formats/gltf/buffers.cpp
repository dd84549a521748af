#include "formats/gltf/buffers.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/references.h"

namespace lancer::gltf {
namespace {

void undo_filter(Json filter, void* elements, size_t count, size_t stride) {
  const std::string_view name = filter.text_or("NONE");
  const bool is_four_numbers = stride == 4 || stride == 8;
  if (name == "OCTAHEDRAL" && is_four_numbers) {
    meshopt_decodeFilterOct(elements, count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(elements, count, stride);
  } else if (name == "EXPONENTIAL") {
    meshopt_decodeFilterExp(elements, count, stride);
  } else if (name == "COLOR" && is_four_numbers) {
    meshopt_decodeFilterColor(elements, count, stride);
  } else if (name != "NONE") {
    filter.fail("is not a filter that suits this stride");
  }
}

}  // namespace

std::string_view Buffers::buffer(Json index) {
  const Json entry = index.in(file_["buffers"]);
  const Json uri = entry["uri"];
  if (!uri && index.whole() == 0 && !file_.binary().empty()) return file_.binary();
  if (const auto known = bytes_.find(entry); known != bytes_.end()) return known->second;
  if (std::optional<std::string> data = data_in_uri(uri)) return bytes_[entry] = std::move(*data);
  files_.push_back(find_referenced_file(name_in_uri(uri), file_.path()));
  return bytes_[entry] = read_file(files_.back(), limits::scene_file_bytes);
}

std::string_view Buffers::slice(Json owner) {
  const std::string_view bytes = buffer(owner["buffer"]);
  const size_t offset = owner["byteOffset"].whole_or(0);
  const size_t length = owner["byteLength"].whole();
  if (offset + length > bytes.size()) {
    owner.fail(fmt::format("ends at byte {} of a buffer that has {}; it may be cut short",
                           offset + length, bytes.size()));
  }
  return bytes.substr(offset, length);
}

std::string Buffers::decompressed(Json meshopt) {
  const std::string_view packed = slice(meshopt);
  const size_t count = meshopt["count"].whole();
  const size_t stride = meshopt["byteStride"].whole();
  const std::string& mode = meshopt["mode"].text();
  const bool is_indices = mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0);
  // The library asserts these, and no stream of its own shrinks by more than this.
  constexpr size_t max_ratio = 1024;
  if (is_indices ? stride != 2 && stride != 4
                 : mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256)
    meshopt.fail("has a mode, a count and a stride that do not go together");
  if (count * stride > max_ratio * packed.size()) meshopt.fail("is too short for its count");
  require_memory(static_cast<double>(count * stride), "decompressing it");

  std::string bytes(count * stride, '\0');
  auto decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(bytes.data(), count, stride,
             reinterpret_cast<const unsigned char*>(std::to_address(packed.begin())),
             packed.size()) != 0)
    meshopt.fail("cannot be decompressed; its data is damaged");
  if (!is_indices) undo_filter(meshopt["filter"], bytes.data(), count, stride);
  return bytes;
}

Buffers::View Buffers::view(Json index) {
  const Json entry = index.in(file_["bufferViews"]);
  const size_t stride = entry["byteStride"].whole_or(0);
  Json meshopt = entry.extension("EXT_meshopt_compression");
  if (!meshopt) meshopt = entry.extension("KHR_meshopt_compression");
  if (!meshopt) return {slice(entry), stride};
  if (!bytes_.contains(entry)) bytes_[entry] = decompressed(meshopt);
  return {bytes_[entry], stride};
}

}  // namespace lancer::gltf
