#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

namespace lancer {

/// An index into a `Table<T>`; by default it names nothing.
template <class T>
struct Id {
  static constexpr uint32_t nothing = std::numeric_limits<uint32_t>::max();
  uint32_t index = nothing;

  explicit constexpr operator bool() const { return index != nothing; }
  constexpr Id value_or(Id other) const { return *this ? *this : other; }
  friend auto operator<=>(const Id&, const Id&) = default;
};

/// An array that only ids of its own type can index. Copies share their items until one of them is
/// changed, which makes a copy of a whole scene cheap.
template <class T>
class Table {
 public:
  Id<T> add(T item) {
    own_items().push_back(std::move(item));
    return {size() - 1};
  }

  T& operator[](Id<T> id) { return own_items()[id.index]; }
  const T& operator[](Id<T> id) const { return (*items_)[id.index]; }
  uint32_t size() const { return static_cast<uint32_t>(items_->size()); }
  auto begin() const { return items_->cbegin(); }
  auto end() const { return items_->cend(); }

  bool is_unchanged_copy_of(const Table& other) const { return items_ == other.items_; }

 private:
  std::vector<T>& own_items() {
    if (items_.use_count() > 1) items_ = std::make_shared<std::vector<T>>(*items_);
    return *items_;
  }

  std::shared_ptr<std::vector<T>> items_ = std::make_shared<std::vector<T>>();
};

}  // namespace lancer
