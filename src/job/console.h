#pragma once

#include <functional>
#include <string_view>

namespace lancer::job {

/// Where a job's remarks go, a line at a time. A job prints none itself.
struct Console {
  std::function<void(std::string_view)> tell, warn;
};

}  // namespace lancer::job
