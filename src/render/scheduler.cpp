#include "render/scheduler.h"

namespace lancer::render {

Status Control::synchronize(Status own) const {
  const auto vote = [](bool is_so) { return is_so ? 1.0 : 0.0; };
  std::array votes{vote(own.has_tiles_left), vote(own.is_interrupted), vote(own.is_late),
                   vote(is_checkpoint_due())};
  communicator.all_reduce_sum(votes);
  return {votes[0] > 0, votes[1] > 0, votes[2] > 0, votes[3] > 0};
}

Film gather(const Film& part, const Communicator& communicator) {
  constexpr int band_rows = 32;
  const auto [width, height] = part.size();
  Film whole(communicator.is_root() ? part.size() : ImageSize{});
  const size_t stride = Film::values_a_pixel * width;
  std::vector<double> band(band_rows * stride);
  for (int top = 0; top < height; top += band_rows) {
    const int rows = std::min(band_rows, height - top);
    for (int y = 0; y < rows; ++y) part.copy_row(top + y, std::span(band).subspan(y * stride));
    communicator.reduce_sum(std::span(band).first(rows * stride));
    for (int y = 0; communicator.is_root() && y < rows; ++y)
      whole.add_row(top + y, std::span(band).subspan(y * stride));
  }
  return whole;
}

}  // namespace lancer::render
