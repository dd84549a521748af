#include "base/memory.h"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/error.h"

namespace lancer {
namespace {

uint64_t machine_memory() {
  const auto installed = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  uint64_t of_container = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> of_container;
  return of_container > 0 ? std::min(installed, of_container) : installed;
}

}  // namespace

uint64_t usable_memory() {
  static const uint64_t of_machine = machine_memory();
  uint64_t bytes = of_machine;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit cap{};
    if (getrlimit(resource, &cap) == 0) bytes = std::min<uint64_t>(bytes, cap.rlim_cur);
  }
  return bytes;
}

void require_memory(double bytes, std::string_view what) {
  const auto usable = static_cast<double>(usable_memory());
  if (bytes <= usable) return;
  throw Error(fmt::format("{} needs about {:.1f} GB of memory, and there is only {:.1f} GB", what,
                          bytes / 1e9, usable / 1e9));
}

}  // namespace lancer
