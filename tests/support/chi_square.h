#pragma once

#include <functional>

#include <gtest/gtest.h>

#include "math/vector.h"

namespace lancer::test {

/// Pearson's test of a sampler of directions against its density per solid angle. `sample(u,
/// extra)` may give the zero vector, as often as the density falls short of 1. The density is
/// integrated at `quadrature` points.
testing::AssertionResult samples_follow(const std::function<Vec3(Vec2, double)>& sample,
                                        const std::function<double(Vec3)>& pdf,
                                        int quadrature = 200'000);

/// The same for counts. It fails at about five standard deviations.
testing::AssertionResult counts_follow(const std::vector<double>& observed,
                                       const std::vector<double>& expected);

}  // namespace lancer::test
