#pragma once

#include <map>
#include <mutex>
#include <optional>

#include <fmt/format.h>

#include "base/limits.h"
#include "formats/openscad/node.h"
#include "formats/openscad/report.h"

namespace lancer::openscad {

/// Does `work` for a statement, and gives any `Error` that statement's place.
template <class Work>
auto located(const Node& node, Work work) {
  try {
    return work();
  } catch (const Fault&) {
    throw;
  } catch (const Error& cause) {
    throw Fault(node.source, fmt::format("cannot make this {}: {}", node.name, cause.what()));
  }
}

/// One result for all subtrees that are written alike. A thread that needs what another is making
/// waits for it.
template <class T>
class Memo {
 public:
  /// `make` may recurse, so this is where the depth of a subtree is limited.
  template <class Make>
  const T& get(const Node& node, Make make) {
    if (node.height > limits::evaluated_nesting) {
      throw Fault(node.source, fmt::format("what is in this {} nests over {} deep", node.name,
                                           limits::evaluated_nesting));
    }
    Entry& entry = find(node);
    const std::scoped_lock lock(entry.mutex);
    if (!entry.result) entry.result = located(node, make);
    return *entry.result;
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<T> result;
  };

  Entry& find(const Node& node) {
    const std::scoped_lock lock(mutex_);
    return entries_[node.twin];
  }

  std::mutex mutex_;
  std::map<uint32_t, Entry> entries_;
};

}  // namespace lancer::openscad
