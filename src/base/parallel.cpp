#include "base/parallel.h"

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

namespace lancer {

void for_each_job(size_t count, const std::function<void(size_t)>& work) {
  count == 1 ? work(0) : tbb::parallel_for(size_t{0}, count, work);
}

void side_by_side(const std::function<void()>& here, const std::function<void()>& elsewhere) {
  tbb::task_group group;
  group.run(elsewhere);
  try {
    here();
  } catch (...) {
    group.wait();
    throw;
  }
  group.wait();
}

}  // namespace lancer
