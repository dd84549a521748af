#pragma once

#include "formats/gltf/buffers.h"

namespace lancer::gltf {

/// OpenGL's codes.
enum class ComponentType : uint16_t {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126,
};

/// A typed view of a buffer. Nothing is copied, since many primitives may each use a little of one.
class Accessor {
 public:
  /// Its elements must have from `min_width` to `max_width` numbers.
  Accessor(Json entry, size_t min_width, size_t max_width, Buffers& buffers);

  /// The same over `packed`, which holds numbers of its type that were decompressed.
  Accessor(Json entry, size_t min_width, size_t max_width, std::string packed);

  size_t size() const { return count_; }
  size_t width() const { return width_; }
  Json entry() const { return entry_; }
  static size_t width_of(Json entry);
  static ComponentType type_of(Json entry);

  /// For one whose size nothing else bounds. With no buffer it could claim any.
  const Accessor& bounded() const;

  /// The numbers of an element, and then zeros.
  template <size_t count>
  std::array<double, count> get(size_t index) const {
    std::array<double, count> numbers{};
    const char* bytes = element(index);
    for (size_t k = 0; bytes != nullptr && k < std::min(count, width_); ++k)
      numbers[k] = number(bytes, k);
    return numbers;
  }

  /// Integers from 0 to 1, as some writers of colours and weights forget to say.
  void normalize() { is_normalized_ = true; }

 private:
  Accessor(Json entry, size_t min_width, size_t max_width);
  static Buffers::View elements_in(Json owner, size_t count, size_t element_bytes,
                                   Buffers& buffers);
  static size_t bytes_of(ComponentType type);
  void read_sparse(Json sparse, Buffers& buffers);
  /// Null if it is all zeros.
  const char* element(size_t index) const;
  double number(const char* element, size_t k) const;

  Json entry_;
  ComponentType type_;
  size_t count_, width_;
  bool is_normalized_;
  Buffers::View dense_;
  std::shared_ptr<const std::string> own_bytes_;
  std::vector<std::pair<uint32_t, const char*>> sparse_;  ///< By rising index.
};

}  // namespace lancer::gltf
