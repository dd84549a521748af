#pragma once

#include <stdexcept>

namespace lancer {

/// A failure that the user can mend. Its message is a whole sentence for them.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lancer
