#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace lancer {

/// A failure that the user can mend. Its message is a whole sentence for them.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace lancer
