#pragma once

#include <optional>
#include <vector>

#include "base/diagnostics.h"

namespace lancer::ply {

enum class Encoding : uint8_t { ascii, little_endian, big_endian };

enum class Type : uint8_t { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

/// What Lancer makes of a property. The last two are lists.
enum class Role : uint8_t {
  x,
  y,
  z,
  normal_x,
  normal_y,
  normal_z,
  u,
  v,
  red,
  green,
  blue,
  radius,
  image,
  unused,
  vertex_indices,
  corner_uvs,
};

struct Property {
  Role role = Role::unused;
  Type type = Type::float32;
  std::optional<Type> count_type;  ///< Only a list has one.
};

struct Element {
  enum class Kind : uint8_t { vertex, face, strips, other };
  std::string name;
  Kind kind = Kind::other;
  uint64_t count = 0;
  std::vector<Property> properties;

  const Property* find(Role role) const;
};

struct Header {
  Encoding encoding = Encoding::ascii;
  std::vector<Element> elements;  ///< Those that have any data.
  std::vector<std::pair<std::string, SourceOffset>> images;
  uint64_t vertex_count = 0;
  bool has_faces = false;
  size_t size = 0;  ///< In bytes.
};

/// `source` need only be the start of the file. Throws `Error` after reporting the fault.
Header read_header(const Source& source, size_t file_bytes, Diagnostics& diagnostics);

}  // namespace lancer::ply
