#pragma once

#include <mutex>

#include "base/diagnostics.h"

namespace lancer::openscad {

/// An error that has a place in the `.csg` text.
class Fault : public Error {
 public:
  Fault(SourceOffset at, const std::string& message) : Error(message), at_(at) {}

  SourceOffset at() const { return at_; }

 private:
  SourceOffset at_;
};

/// Takes warnings about the `.csg` text from any thread, and gives each once.
class Warnings {
 public:
  Warnings(const Source& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics) {}

  void add(SourceOffset at, const std::string& message) {
    const std::scoped_lock lock(mutex_);
    diagnostics_.warn_once(message, source_, at, message);
  }

 private:
  const Source& source_;
  Diagnostics& diagnostics_;
  std::mutex mutex_;
};

}  // namespace lancer::openscad
