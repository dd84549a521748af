#include "support/chi_square.h"

#include <numeric>

#include "math/random.h"
#include "math/warp.h"

namespace lancer::test {

testing::AssertionResult counts_follow(const std::vector<double>& observed,
                                       const std::vector<double>& expected) {
  double statistic = 0;
  int cells = 0;
  double pooled_observed = 0;
  double pooled_expected = 0;
  for (size_t i = 0; i < observed.size(); ++i) {
    if (expected[i] < 10) {
      pooled_observed += observed[i];
      pooled_expected += expected[i];
    } else {
      statistic += square(observed[i] - expected[i]) / expected[i];
      ++cells;
    }
  }
  statistic += square(pooled_observed - pooled_expected) / std::max(pooled_expected, 10.0);
  if (cells > 1 && statistic < cells + 5 * std::sqrt(2.0 * cells))
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "chi-square is " << statistic << " over " << cells << " cells";
}

testing::AssertionResult samples_follow(const std::function<Vec3(Vec2, double)>& sample,
                                        const std::function<double(Vec3)>& pdf, int quadrature) {
  constexpr int rows = 12, columns = 16, lost = rows * columns;
  constexpr int samples = 30'000;
  const auto cell_of = [](Vec3 d) {
    if (d == Vec3{}) return lost;
    const int row = std::min(static_cast<int>((1 - d.z) / 2 * rows), rows - 1);
    return row * columns + static_cast<int>(wrap_unit(std::atan2(d.y, d.x) / (2 * pi)) * columns);
  };
  std::vector<double> observed(lost + 1);
  std::vector<double> expected(lost + 1);
  for (int i = 0; i < samples; ++i)
    ++observed[cell_of(sample(uniform_point(hash(1, i)), uniform_point(hash(2, i)).x))];
  for (int i = 0; i < quadrature; ++i) {
    const Vec3 direction = uniform_cone(lattice_point(i, quadrature, {0.5, 0.5}), 2);
    expected[cell_of(direction)] += pdf(direction) * 4 * pi / quadrature * samples;
  }
  expected[lost] = std::max(0.0, samples - std::reduce(expected.begin(), expected.end()));
  // The quadrature's own error would pass for lost samples.
  if (observed[lost] == 0 && expected[lost] < 0.003 * samples) expected[lost] = 0;
  return counts_follow(observed, expected);
}

}  // namespace lancer::test
