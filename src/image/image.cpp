#include "image/image.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include "base/error.h"
#include "base/limits.h"

namespace lancer {

void require_within_limits(ImageSize size) {
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > limits::image_side ||
      size.area() > limits::image_pixels) {
    throw Error(
        fmt::format("{}x{} is not a possible image size: a side is 1 to {} pixels, and "
                    "the whole at most {}",
                    size.width, size.height, limits::image_side, limits::image_pixels));
  }
}

// Fresh pages are already zero, and the threads that fill them share the cost of mapping them.
// Clearing a vector on one thread would take a tenth of a quick render's time.
Image::Image(ImageSize size) : size_(size) {
  require_within_limits(size);
  const size_t bytes = size.area() * sizeof(Rgba);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  pixels_ = {static_cast<Rgba*>(memory), Release{bytes}};
}

void Image::Release::operator()(Rgba* pixels) const { munmap(pixels, bytes); }

}  // namespace lancer
