#include "render/stopping.h"

#include <numeric>

#include <tbb/parallel_for.h>

#include "render/shown_noise.h"
#include "render/small_lights.h"

namespace lancer::render {
namespace {

/// The noise of photons is shared by a pass's samples and by neighbouring pixels. It is larger than
/// their variance suggests, and comes as blotches that the denoiser takes for detail.
constexpr double blotchiness = 100;

/// How much noisier than the target a line of pixels may be, whose tile is clean on average.
constexpr double outlier_noise = 2.5;
/// The denoiser keeps a ragged silhouette or crease, since its guides are as ragged. So those are
/// held to less noise, until they have enough stratified samples to be straight.
constexpr double edge_noise = 0.5, noisiest_edge = 6, edge_samples = 32;
constexpr double color_step = 0.12, color_edge_samples = 16;

/// Light that one tile has met by luck is expected in those this near, and may shift them by this
/// share of the target.
constexpr int rare_light_reach = 4;
constexpr double rare_light_noise = 1.0 / 3;
/// With fewer samples than this, any light can seem rare.
constexpr uint32_t samples_to_tell_rarity = 16;
/// After this many, a surface that has had no light at all is taken to be in the dark.
constexpr uint32_t samples_to_trust_darkness = 256;

/// The standard error of a pixel as it is shown, in levels of 255.
double noise_of(const PixelStatistics& pixel, double gain) {
  const double variance =
      pixel.mean_square - square(pixel.mean) + blotchiness * pixel.caustic_variance;
  const double error = std::sqrt(std::max(0.0, variance) / (pixel.samples - 1));
  if (gain * (pixel.mean - 3 * error) > 4) return 0;  // Surely white, with any view transform.
  return levels_of(gain * error, gain * pixel.mean);
}

bool is_on_edge(const PixelStatistics& pixel) {
  return pixel.normal_length > 0 && pixel.normal_length < 0.95;
}

/// A flat top against the floor, or a decal, has an edge that the normals do not show. Only the
/// tile's own pixels are asked, since another rank may hold the rest.
bool is_between_colors(const Film& film, Pixel pixel, Pixel last_of_tile) {
  const auto differs = [&](int x, int y) {
    const Pixel other{std::min(x, last_of_tile.x), std::min(y, last_of_tile.y)};
    const Rgb step =
        film.mean_at(pixel, Film::Channel::albedo) - film.mean_at(other, Film::Channel::albedo);
    return max_magnitude(to_vec3(step)) > color_step;
  };
  return differs(pixel.x + 1, pixel.y) || differs(pixel.x, pixel.y + 1);
}

bool is_on_lit_surface(const PixelStatistics& pixel) {
  return pixel.normal_length > 0 && pixel.albedo > 0;
}

/// Whether nearly all of its light came by one bounced path: its effective sample size is under 2.
bool has_rare_light(const PixelStatistics& pixel) {
  return pixel.mean_square > pixel.samples * square(pixel.mean) / 2 && pixel.seen < pixel.mean / 2;
}

}  // namespace

/// What is known of each tile's unfinished pixels, as numbers that the ranks can add up.
class StoppingRule::Findings {
 public:
  enum Kind : uint8_t {
    samples_left,  ///< Until the tile is clean on average.
    surface_pixels,
    surface_light,
    rare_light,
    noisy_pixels  ///< A number for each row, with a bit for each pixel.
  };

  explicit Findings(const Tiles& tiles) : tiles_(tiles), values_(stride * tiles.count()) {}

  double& at(int tile, int kind) { return values_[stride * tile + kind]; }
  double at(int tile, int kind) const { return values_[stride * tile + kind]; }
  void share(const Communicator& communicator) { communicator.all_reduce_sum(values_); }

  void mark_noisy(Pixel pixel) { at(tiles_.containing(pixel), row_of(pixel)) += bit_of(pixel); }
  bool is_noisy(Pixel pixel) const {
    const auto row = static_cast<uint32_t>(at(tiles_.containing(pixel), row_of(pixel)));
    return (row & bit_of(pixel)) != 0;
  }

  bool has_noisy_pixels(int tile) const {
    const auto rows = std::span(values_).subspan(stride * tile + noisy_pixels, Tiles::side);
    return std::ranges::max(rows) > 0;
  }

 private:
  static constexpr size_t stride = noisy_pixels + Tiles::side;
  static int row_of(Pixel pixel) { return noisy_pixels + pixel.y % Tiles::side; }
  static uint32_t bit_of(Pixel pixel) { return 1U << static_cast<unsigned>(pixel.x % Tiles::side); }

  const Tiles& tiles_;
  std::vector<double> values_;
};

void StoppingRule::examine(const RenderState& state, int tile, Findings& findings) const {
  const Schedule& schedule = setup_.schedule;
  cpu::PerRay<Pixel> room;
  const std::span<const Pixel> pixels = tiles_.pixels(tile, room);
  const Pixel last{std::ranges::max(pixels, {}, &Pixel::x).x,
                   std::ranges::max(pixels, {}, &Pixel::y).y};
  const double edge_limit = std::min(edge_noise, noisiest_edge / schedule.noise);
  const double straight_after = std::min(edge_samples, schedule.max_samples / 2.0);
  double squares = 0;
  for (const Pixel pixel : pixels) {
    if (state.is_pixel_finished[index_of(pixel, setup_.size())] != 0) continue;
    const PixelStatistics found = state.film.statistics_at(pixel);
    const double noise = noise_of(found, setup_.view_transform.gain) / schedule.noise;
    squares += square(noise);
    if (noise >
            (is_on_edge(found) && found.samples < straight_after ? edge_limit : outlier_noise) ||
        (found.samples < color_edge_samples && is_between_colors(state.film, pixel, last)))
      findings.mark_noisy(pixel);
    if (!is_on_lit_surface(found)) continue;
    findings.at(tile, Findings::surface_pixels) += 1;
    findings.at(tile, Findings::surface_light) += found.mean;
    if (has_rare_light(found)) findings.at(tile, Findings::rare_light) += found.mean;
  }
  const double done = state.next_sample - schedule.first_sample;
  const auto count = static_cast<double>(pixels.size());
  const double needed = std::min<double>(done * squares / count, schedule.max_samples);
  findings.at(tile, Findings::samples_left) = std::max(0.0, needed - done) * count;
}

/// Whether the whole tile must, since it is noisy or may not have met all of its light yet.
bool StoppingRule::must_go_on(const Findings& findings, int tile, uint32_t done) const {
  const auto is_noisy = [&](int other) { return findings.at(other, Findings::samples_left) > 0; };
  if (std::ranges::any_of(tiles_.around(tile), is_noisy)) return true;

  const double pixels = findings.at(tile, Findings::surface_pixels);
  if (pixels == 0) return false;
  const double brightness = findings.at(tile, Findings::surface_light) / pixels;
  if (brightness == 0 && done < samples_to_trust_darkness) return true;
  if (done < samples_to_tell_rarity) return false;

  double rare_light = 0;
  int tiles_near = 0;
  tiles_.for_each_near(tile, rare_light_reach, [&](int other) {
    rare_light += findings.at(other, Findings::rare_light);
    ++tiles_near;
  });
  const double gain = setup_.view_transform.gain;
  const double expected = rare_light / (tiles_near * square(Tiles::side));
  return levels_of(gain * expected, gain * brightness) > rare_light_noise * setup_.schedule.noise;
}

double StoppingRule::finish_clean_pixels(RenderState& state) {
  const Schedule& schedule = setup_.schedule;
  const ImageSize size = setup_.size();
  if (fewest_samples_.empty()) fewest_samples_ = samples_for_small_lights(setup_);
  const uint32_t done = state.next_sample - schedule.first_sample;
  const bool may_go_on = done < schedule.max_samples;

  Findings findings(tiles_);
  tbb::parallel_for(0, tiles_.count(), [&](int tile) {
    if (may_go_on && partition_.has_tile(tile)) examine(state, tile, findings);
  });
  findings.share(communicator_);

  // A few samples may all fall on one side of an edge, in several pixels along it.
  const int reach = done < 8 ? 2 : 1;
  const auto is_by_noisy_line = [&](Pixel pixel) {
    int count = findings.is_noisy(pixel) ? -1 : 0;
    for_each_pixel_near(pixel, reach, size,
                        [&](Pixel other) { count += findings.is_noisy(other) ? 1 : 0; });
    return count >= 2;
  };
  std::vector<double> samples_left(tiles_.count());
  tbb::parallel_for(0, tiles_.count(), [&](int tile) {
    const bool goes_on = may_go_on && must_go_on(findings, tile, done);
    bool has_lines = false;
    tiles_.for_each_near(tile, 1,
                         [&](int other) { has_lines |= findings.has_noisy_pixels(other); });
    double left = findings.at(tile, Findings::samples_left);
    cpu::PerRay<Pixel> room;
    for (const Pixel pixel : tiles_.pixels(tile, room)) {
      const int64_t index = index_of(pixel, size);
      if (state.is_pixel_finished[index] != 0) continue;
      if (const uint32_t fewest = fewest_samples_[index]; fewest > done) {
        left += fewest - done;
      } else if (!goes_on && !(has_lines && is_by_noisy_line(pixel))) {
        state.is_pixel_finished[index] = 1;
      }
    }
    if (partition_.has_tile(tile)) samples_left[tile] = left;
  });
  return std::reduce(samples_left.begin(), samples_left.end());
}

}  // namespace lancer::render
