#pragma once

#include <memory>

namespace lancer {

/// A value that is nearly always its default, and then takes only the room of a pointer.
template <class T>
class Boxed {
 public:
  const T& operator*() const {
    static const T unset;
    return value_ ? *value_ : unset;
  }
  const T* operator->() const { return &**this; }

  /// The reference lasts until this is copied.
  T& edit() {
    if (value_.use_count() != 1) value_ = std::make_shared<T>(**this);
    return *value_;
  }

  bool is_default() const { return *this == Boxed(); }
  friend bool operator==(const Boxed& a, const Boxed& b) {
    return a.value_ == b.value_ || *a == *b;
  }

 private:
  std::shared_ptr<T> value_;
};

}  // namespace lancer
