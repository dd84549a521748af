#include "formats/gltf/draco.h"

#include <draco/compression/decode.h>

namespace lancer::gltf {
namespace {

template <class T>
std::optional<std::string> packed(const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                                  size_t width) {
  std::vector<T> numbers(width * mesh.num_points());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    if (!attribute.ConvertValue<T>(attribute.mapped_index(point), static_cast<int8_t>(width),
                                   &numbers[width * point.value()]))
      return std::nullopt;
  }
  const auto* bytes = reinterpret_cast<const char*>(numbers.data());
  return std::string(bytes, bytes + numbers.size() * sizeof(T));
}

}  // namespace

DracoMesh::DracoMesh(Json extension, Buffers& buffers) : extension_(extension) {
  const std::string_view bytes = buffers.view(extension["bufferView"]).bytes;
  draco::DecoderBuffer buffer;
  buffer.Init(std::to_address(bytes.begin()), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    extension.fail("cannot be decompressed: " + decoded.status().error_msg_string());
  mesh_ = std::move(decoded).value();
}

std::vector<uint32_t> DracoMesh::indices() const {
  std::vector<uint32_t> indices;
  indices.reserve(3 * size_t{mesh_->num_faces()});
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex point : mesh_->face(face)) indices.push_back(point.value());
  }
  return indices;
}

std::optional<std::string> DracoMesh::attribute(std::string_view name, Json accessor) const {
  const Json id = extension_["attributes"][name];
  if (!id) return std::nullopt;
  const draco::PointAttribute* attribute = mesh_->GetAttributeByUniqueId(id.whole());
  if (attribute == nullptr) id.fail("names no attribute of the compressed mesh");
  auto pack = packed<float>;
  switch (Accessor::type_of(accessor)) {
    case ComponentType::int8:
      pack = packed<int8_t>;
      break;
    case ComponentType::uint8:
      pack = packed<uint8_t>;
      break;
    case ComponentType::int16:
      pack = packed<int16_t>;
      break;
    case ComponentType::uint16:
      pack = packed<uint16_t>;
      break;
    case ComponentType::uint32:
      pack = packed<uint32_t>;
      break;
    case ComponentType::float32:
      break;
  }
  std::optional<std::string> numbers = pack(*mesh_, *attribute, Accessor::width_of(accessor));
  if (!numbers) id.fail("holds numbers that do not fit the type of its accessor");
  return numbers;
}

}  // namespace lancer::gltf
