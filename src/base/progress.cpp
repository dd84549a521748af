#include "base/progress.h"

#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

namespace lancer {
namespace {

constexpr double seconds_between_draws = 0.1;
constexpr const char* wipe_line = "\r\033[K";

std::string clock_time(double seconds) {
  const long whole = std::lround(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

std::string progress_line(double fraction_done, double seconds_elapsed) {
  constexpr size_t width = 30;
  const std::string filled(static_cast<size_t>(fraction_done * width), '#');
  std::string line =
      fmt::format("[{:-<{}}] {:3}%", filled, width, static_cast<int>(100 * fraction_done));
  if (fraction_done > 0) {
    line += fmt::format("  {} left", clock_time(seconds_elapsed * (1 / fraction_done - 1)));
  }
  return line;
}

ProgressBar::ProgressBar(bool wanted) : shown_(wanted && isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (last_drawn_ > 0) std::fputs(wipe_line, stderr);
}

void ProgressBar::update(double fraction_done) {
  if (!shown_) return;
  const double now = stopwatch_.seconds();
  if (now - last_drawn_ < seconds_between_draws) return;
  last_drawn_ = now;
  // Unlike fmt::print, this does not throw if the terminal has gone.
  std::fputs((wipe_line + progress_line(fraction_done, now)).c_str(), stderr);
  std::clearerr(stderr);
}

}  // namespace lancer
