#include "base/parallel.h"

#include <tbb/parallel_for.h>

namespace lancer {

void for_each_job(size_t count, const std::function<void(size_t)>& work) {
  count == 1 ? work(0) : tbb::parallel_for(size_t{0}, count, work);
}

}  // namespace lancer
