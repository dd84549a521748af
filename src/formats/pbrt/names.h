#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace lancer::pbrt {

/// What a scene has named. A later definition hides an earlier one until it is forgotten. The text
/// of the names must outlive this.
template <class T>
class Names {
 public:
  void define(std::string_view name, T value) {
    definitions_[name].push_back(std::move(value));
    in_order_.push_back(name);
  }

  /// Null if nothing has the name.
  const T* find(std::string_view name) const {
    const auto found = definitions_.find(name);
    return found == definitions_.end() || found->second.empty() ? nullptr : &found->second.back();
  }

  size_t count() const { return in_order_.size(); }
  /// Forgets all but the first so many definitions.
  void keep_first(size_t kept) {
    for (; count() > kept; in_order_.pop_back()) definitions_[in_order_.back()].pop_back();
  }

 private:
  std::map<std::string_view, std::vector<T>> definitions_;
  std::vector<std::string_view> in_order_;
};

}  // namespace lancer::pbrt
