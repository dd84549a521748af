#pragma once

#include <array>
#include <cmath>

namespace lancer {

struct ValueAndSlope {
  double value, slope;
};

/// Up to four numbers, in rising order.
struct Roots {
  std::array<double, 4> at{};
  int count = 0;

  constexpr void add(double x) { at[count++] = x; }
};

/// The root of `f` between `low` and `high`, where its sign differs. Newton's steps, with bisection
/// whenever one leaves the bracket, so it cannot fail.
template <class Function>
double bracketed_root(Function f, double low, double high, bool rises, double accuracy) {
  constexpr int max_steps = 80;
  double x = 0.5 * (low + high);
  for (int step = 0; step < max_steps; ++step) {
    const auto [value, slope] = f(x);
    ((value < 0) == rises ? low : high) = x;
    const double newton = x - value / slope;
    const double next = newton >= low && newton <= high ? newton : 0.5 * (low + high);
    if (std::abs(next - x) <= accuracy) return next;
    x = next;
  }
  return x;
}

/// The roots of `f` in [low, high], given `turns` between which it has at most one. Finding a
/// polynomial's roots from its derivative's is slower than the closed forms, but never invents or
/// loses one (Yuksel, "High-Performance Polynomial Root Finding for Graphics", 2022).
template <class Function>
Roots roots_between(Function f, double low, double high, const Roots& turns, double accuracy) {
  Roots roots;
  bool negative = f(low).value < 0;
  for (int i = 0; i <= turns.count; ++i) {
    const double end = i < turns.count ? turns.at[i] : high;
    if (end <= low || end > high) continue;
    if ((f(end).value < 0) != negative) {
      roots.add(bracketed_root(f, low, end, negative, accuracy));
      negative = !negative;
    }
    low = end;
  }
  return roots;
}

}  // namespace lancer
