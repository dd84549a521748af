#include "image/compare.h"

#include <array>
#include <functional>
#include <vector>

#include <fmt/format.h>

namespace lancer {
namespace {

/// Keeps a difference of exactly two byte levels from measuring 2.00001.
constexpr double rounding_slack = 1e-3;

double difference(Rgba a, Rgba b) {
  const auto levels = [](float x, float y) {
    if (x == y) return 0.0;
    return std::isfinite(x - y) ? 255.0 * std::abs(x - y) : 255.0;
  };
  return std::max({levels(a.rgb.r, b.rgb.r), levels(a.rgb.g, b.rgb.g), levels(a.rgb.b, b.rgb.b),
                   levels(a.alpha, b.alpha)});
}

bool exceeds(double levels, double tolerance) { return levels > tolerance + rounding_slack; }

Rgb heat_color(double levels) {
  constexpr std::array<Rgb, 3> stops{{{0.1F, 0.3F, 1}, {1, 0.1F, 0.1F}, {1, 1, 0.3F}}};
  const double position = std::clamp(std::log2(levels) / 4, 0.0, 2.0);
  return position < 1 ? mix(stops[0], stops[1], position) : mix(stops[1], stops[2], position - 1);
}

/// A way in which the second image may have gone wrong, and the difference once it is undone.
struct Slip {
  std::string description;
  std::function<double(int x, int y)> difference;
};

void add_moves(const Image& a, const Image& b, std::vector<Slip>& slips) {
  const int right = a.width() - 1;
  const int bottom = a.height() - 1;
  const auto add = [&](std::string description, auto place_in_b) {
    slips.push_back({std::move(description), [&a, &b, right, bottom, place_in_b](int x, int y) {
                       const auto [bx, by] = place_in_b(x, y);
                       return difference(a.at(x, y),
                                         b.at(std::clamp(bx, 0, right), std::clamp(by, 0, bottom)));
                     }});
  };
  add("is flipped top to bottom", [=](int x, int y) { return std::pair{x, bottom - y}; });
  add("is flipped left to right", [=](int x, int y) { return std::pair{right - x, y}; });
  add("is flipped both ways", [=](int x, int y) { return std::pair{right - x, bottom - y}; });
  constexpr int reach = 8;
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      add(fmt::format("is shifted by {} in x and {} in y (pixels, from the top left)", dx, dy),
          [=](int x, int y) { return std::pair{x + dx, y + dy}; });
    }
  }
}

void add_recolorings(const Image& a, const Image& b, std::vector<Slip>& slips) {
  slips.push_back({"has red and blue swapped", [&](int x, int y) {
                     Rgba pixel = b.at(x, y);
                     std::swap(pixel.rgb.r, pixel.rgb.b);
                     return difference(a.at(x, y), pixel);
                   }});
  // The brighter image is decoded: encoding the darker one would magnify its rounding.
  const auto add_gamma = [&](std::string_view name, auto decode) {
    const auto against = [decode](const Image& dark, const Image& bright) {
      return [&dark, &bright, decode](int x, int y) {
        const auto [rgb, alpha] = bright.at(x, y);
        return difference(dark.at(x, y), {{decode(rgb.r), decode(rgb.g), decode(rgb.b)}, alpha});
      };
    };
    slips.push_back({fmt::format("has {} and the first is linear", name), against(a, b)});
    slips.push_back({fmt::format("is linear and the first has {}", name), against(b, a)});
  };
  add_gamma("the sRGB gamma", [](float v) { return linear_from_srgb(v); });
  add_gamma("a gamma of 2.2", [](float v) { return std::pow(v, 2.2F); });
  add_gamma("a gamma of 2", [](float v) { return v * v; });
}

}  // namespace

Comparison compare(const Image& a, const Image& b, double tolerance) {
  Comparison result{.pixels = a.size().area()};
  double sum = 0;
  double sum_of_squares = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const double levels = difference(a.at(x, y), b.at(x, y));
      sum += levels;
      sum_of_squares += levels * levels;
      if (exceeds(levels, tolerance)) ++result.differing;
      if (levels > result.worst) {
        result.worst = levels;
        result.worst_x = x;
        result.worst_y = y;
      }
    }
  }
  result.mean = sum / static_cast<double>(result.pixels);
  result.root_mean_square = std::sqrt(sum_of_squares / static_cast<double>(result.pixels));
  return result;
}

Image heat_map(const Image& a, const Image& b, double tolerance) {
  Image map(a.size());
  for (size_t i = 0; i < map.pixels().size(); ++i) {
    const double levels = difference(a.pixels()[i], b.pixels()[i]);
    const Rgb dim = grey(0.25F * std::min(1.0F, average(a.pixels()[i].rgb)));
    map.pixels()[i] = {exceeds(levels, tolerance) ? heat_color(levels) : dim, 1};
  }
  return map;
}

std::optional<std::string> explain_difference(const Image& a, const Image& b, double tolerance) {
  // Some tens of thousands of pixels tell the slips apart as well as all of them would.
  const int step = 1 + static_cast<int>(std::sqrt(a.size().area()) / 200);
  const auto total = [&](const Slip& slip) {
    double sum = 0;
    for (int y = 0; y < a.height(); y += step) {
      for (int x = y / step % step; x < a.width(); x += step) {
        sum += std::max(0.0, slip.difference(x, y) - tolerance / 2);
      }
    }
    return sum;
  };
  std::vector<Slip> slips;
  add_moves(a, b, slips);
  add_recolorings(a, b, slips);

  double least = total({"", [&](int x, int y) { return difference(a.at(x, y), b.at(x, y)); }}) / 4;
  std::optional<std::string> explanation;
  for (const Slip& slip : slips) {
    if (const double remaining = total(slip); remaining < least) {
      least = remaining;
      explanation = "the second image " + slip.description;
    }
  }
  return explanation;
}

}  // namespace lancer
