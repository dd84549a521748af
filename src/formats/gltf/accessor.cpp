#include "formats/gltf/accessor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/format.h>

#include "base/limits.h"

namespace lancer::gltf {
namespace {

template <class T>
double number_in(const char* numbers, size_t k, bool is_normalized) {
  T value;
  std::memcpy(&value, numbers + k * sizeof value, sizeof value);
  return is_normalized ? std::max(value / double{std::numeric_limits<T>::max()}, -1.0) : value;
}

double number_in(const char* numbers, size_t k, ComponentType type, bool is_normalized) {
  switch (type) {
    case ComponentType::int8:
      return number_in<int8_t>(numbers, k, is_normalized);
    case ComponentType::uint8:
      return number_in<uint8_t>(numbers, k, is_normalized);
    case ComponentType::int16:
      return number_in<int16_t>(numbers, k, is_normalized);
    case ComponentType::uint16:
      return number_in<uint16_t>(numbers, k, is_normalized);
    case ComponentType::uint32:
      return number_in<uint32_t>(numbers, k, is_normalized);
    case ComponentType::float32:
      break;
  }
  return number_in<float>(numbers, k, false);
}

}  // namespace

ComponentType Accessor::type_of(Json entry) {
  const uint32_t code = entry["componentType"].whole();
  if (code < 5120 || code > 5126)
    entry["componentType"].fail("is not the code of a type of number");
  // glTF has no signed 32-bit type, but some writers use it for indices.
  return code == 5124 ? ComponentType::uint32 : static_cast<ComponentType>(code);
}

size_t Accessor::width_of(Json entry) {
  static const std::map<std::string_view, size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto found = widths.find(entry["type"].text());
  if (found == widths.end()) entry["type"].fail("does not suit its use");
  return found->second;
}

size_t Accessor::bytes_of(ComponentType type) {
  if (type >= ComponentType::uint32) return 4;
  return type >= ComponentType::int16 ? 2 : 1;
}

Accessor::Accessor(Json entry, size_t min_width, size_t max_width)
    : entry_(entry),
      type_(type_of(entry)),
      count_(entry["count"].whole()),
      width_(width_of(entry)),
      is_normalized_(entry["normalized"].flag_or(false)) {
  if (width_ < min_width || width_ > max_width)
    entry["type"].fail(
        fmt::format("does not suit its use, which needs {} numbers each", max_width));
}

Accessor::Accessor(Json entry, size_t min_width, size_t max_width, Buffers& buffers)
    : Accessor(entry, min_width, max_width) {
  if (entry["bufferView"]) dense_ = elements_in(entry, count_, width_ * bytes_of(type_), buffers);
  if (const Json sparse = entry["sparse"]) read_sparse(sparse, buffers);
}

Accessor::Accessor(Json entry, size_t min_width, size_t max_width, std::string packed)
    : Accessor(entry, min_width, max_width) {
  own_bytes_ = std::make_shared<const std::string>(std::move(packed));
  dense_ = {*own_bytes_, width_ * bytes_of(type_)};
  count_ = own_bytes_->size() / dense_.stride;
}

Buffers::View Accessor::elements_in(Json owner, size_t count, size_t element_bytes,
                                    Buffers& buffers) {
  auto [bytes, stride] = buffers.view(owner["bufferView"]);
  stride = std::max(stride, element_bytes);
  const size_t offset = owner["byteOffset"].whole_or(0);
  const size_t end = count == 0 ? offset : offset + (count - 1) * stride + element_bytes;
  if (end > bytes.size()) {
    owner.fail(fmt::format("is out of range: it ends at byte {} of a buffer view that has {}", end,
                           bytes.size()));
  }
  return {bytes.substr(offset), stride};
}

void Accessor::read_sparse(Json sparse, Buffers& buffers) {
  const size_t count = sparse["count"].whole();
  const ComponentType index_type = type_of(sparse["indices"]);
  const Buffers::View indices =
      elements_in(sparse["indices"], count, bytes_of(index_type), buffers);
  const Buffers::View values =
      elements_in(sparse["values"], count, width_ * bytes_of(type_), buffers);
  for (size_t i = 0; i < count; ++i) {
    const double index = number_in(&indices.bytes[i * indices.stride], 0, index_type, false);
    if (std::isnan(index) || index < 0 || index >= static_cast<double>(count_))
      sparse["indices"].fail(
          fmt::format("has {}, and its accessor has {} elements", index, count_));
    sparse_.emplace_back(static_cast<uint32_t>(index), &values.bytes[i * values.stride]);
  }
  std::ranges::sort(sparse_);
}

const Accessor& Accessor::bounded() const {
  constexpr size_t max_elements = limits::model_nodes;
  if (dense_.stride == 0 && count_ > max_elements)
    entry_.fail(fmt::format("has no buffer view, and more than {} elements", max_elements));
  return *this;
}

const char* Accessor::element(size_t index) const {
  const auto found =
      std::ranges::lower_bound(sparse_, index, {}, &decltype(sparse_)::value_type::first);
  if (found != sparse_.end() && found->first == index) return found->second;
  return dense_.stride == 0 ? nullptr : &dense_.bytes[index * dense_.stride];
}

double Accessor::number(const char* element, size_t k) const {
  return number_in(element, k, type_, is_normalized_);
}

}  // namespace lancer::gltf
