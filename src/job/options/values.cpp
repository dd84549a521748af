#include "job/options/values.h"

#include <ranges>
#include <vector>

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "device/cuda/device.h"
#include "formats/text.h"

namespace lancer::job {
namespace {

[[noreturn]] void expected(std::string_view form, std::string_view text) {
  throw Error(fmt::format("expected {}, not '{}'", form, text));
}

/// Empty unless every field is a number within the limit.
std::vector<double> numbers(std::string_view text, char separator) {
  const fast_float::parse_options options(fast_float::chars_format::general |
                                          fast_float::chars_format::allow_leading_plus);
  std::vector<double> values;
  for (const auto part : std::views::split(text, separator)) {
    const std::string_view field = trim({part.begin(), part.end()});
    const char* begin = std::to_address(field.begin());
    const char* end = begin + field.size();
    const auto [stop, failure] =
        fast_float::from_chars_advanced(begin, end, values.emplace_back(), options);
    if (failure != std::errc{} || stop != end || !(std::abs(values.back()) <= limits::magnitude))
      return {};
  }
  return values;
}

/// Empty unless the whole text is one number within the limit. It may have a decimal comma.
std::vector<double> lone_number(std::string_view text) {
  if (const size_t comma = text.find(','); comma != std::string_view::npos &&
                                           trim(text.substr(comma + 1)).size() == 3 &&
                                           !trim(text).starts_with('0'))
    expected("a decimal point, since that comma could also mark thousands", text);
  const std::optional<double> value = parse_number(trim(text));
  return value && std::abs(*value) <= limits::magnitude ? std::vector{*value}
                                                        : std::vector<double>{};
}

bool is_whole(double value, double low, double high) {
  return value == std::floor(value) && value >= low && value <= high;
}

/// The axis of "x" or "-x".
std::optional<int> named_axis(std::string_view text) {
  if (text.starts_with('+') || text.starts_with('-')) text.remove_prefix(1);
  const size_t axis =
      text.size() == 1 ? std::string_view("xyz").find(lower_case(text[0])) : std::string_view::npos;
  return axis == std::string_view::npos ? std::nullopt : std::optional(static_cast<int>(axis));
}

std::string without_degree_signs(const std::string& text) {
  std::string plain = lower_case(text);
  for (const std::string_view unit : {"deg", "°"}) {
    for (size_t at = 0; (at = plain.find(unit, at)) != std::string::npos;)
      plain.erase(at, unit.size());
  }
  return plain;
}

}  // namespace

ImageSize parse_size(const std::string& text) {
  constexpr std::string_view times = "×";
  std::string plain = lower_case(text);
  if (const size_t at = plain.find(times); at != std::string::npos)
    plain.replace(at, times.size(), "x");
  const std::vector<double> lengths = numbers(plain, 'x');
  if (lengths.size() != 2 || !is_whole(lengths[0], 0, 1e9) || !is_whole(lengths[1], 0, 1e9)) {
    expected("WIDTHxHEIGHT, such as 1920x1080", text);
  }
  const ImageSize size{static_cast<int>(lengths[0]), static_cast<int>(lengths[1])};
  require_within_limits(size);
  return size;
}

render::Pixel parse_pixel(const std::string& text) {
  const std::vector<double> values = numbers(text, ',');
  if (values.size() != 2 || !is_whole(values[0], 0, 1e9) || !is_whole(values[1], 0, 1e9))
    expected("X,Y in whole pixels from 0,0 at the top left", text);
  return {static_cast<int>(values[0]), static_cast<int>(values[1])};
}

FrameRange parse_frames(const std::string& text) {
  const std::vector<double> ends = numbers(text, '-');
  if (ends.empty() || ends.size() > 2 || !is_whole(ends.front(), 0, ends.back()) ||
      !is_whole(ends.back(), 0, limits::frame))
    expected(fmt::format("FIRST-LAST or one frame, from 0 to {}", limits::frame), text);
  return {static_cast<int>(ends.front()), static_cast<int>(ends.back())};
}

Vec3 parse_point(const std::string& text) {
  const std::vector<double> values = numbers(text, ',');
  if (values.size() != 3) expected("X,Y,Z, such as 3,-4,1.5", text);
  return {values[0], values[1], values[2]};
}

Vec3 parse_direction(const std::string& text) {
  if (const auto axis = named_axis(trim(text)))
    return (trim(text)[0] == '-' ? -1.0 : 1.0) * unit_axis(*axis);
  const std::vector<double> values = numbers(text, ',');
  if (values.size() != 3 || length({values[0], values[1], values[2]}) == 0) {
    expected("an axis such as z or -y, or X,Y,Z not all 0", text);
  }
  return {values[0], values[1], values[2]};
}

double parse_field_of_view(const std::string& text) {
  const std::vector<double> values = lone_number(without_degree_signs(text));
  if (values.size() != 1 || values[0] <= 0 || values[0] >= 180)
    expected("degrees above 0 and under 180", text);
  return radians(values[0]);
}

double parse_angle(const std::string& text) {
  const std::vector<double> values = lone_number(without_degree_signs(text));
  if (values.size() != 1) expected("an angle in degrees", text);
  return radians(values[0]);
}

scene::Orbit parse_orbit(const std::string& text) {
  const std::vector<double> values = numbers(without_degree_signs(text), ',');
  if (values.size() != 2 || std::abs(values[1]) > 90)
    expected("AZIMUTH,ELEVATION in degrees, such as 40,25; an elevation is from -90 to 90", text);
  return {radians(values[0]), radians(values[1])};
}

compile::Section parse_section(const std::string& text) {
  const size_t equals = text.find('=');
  const std::string direction(trim(std::string_view(text).substr(0, equals)));
  compile::Section section{.normal = parse_direction(direction)};
  if (equals == std::string::npos) return section;
  const std::vector<double> position = lone_number(text.substr(equals + 1));
  if (position.size() != 1) expected("a number after '=', as in x=0.5", text);
  // In "-x=2" the sign only chooses the side; the plane is still x = 2.
  section.offset = named_axis(direction) && direction[0] == '-' ? -position[0] : position[0];
  return section;
}

double parse_not_negative(const std::string& text) {
  const std::vector<double> values = lone_number(text);
  if (values.size() != 1 || values[0] < 0) expected("a number, 0 or more", text);
  return values[0];
}

double parse_positive(const std::string& text) {
  const std::vector<double> values = lone_number(text);
  if (values.size() != 1 || values[0] <= 0) expected("a number above 0", text);
  return values[0];
}

double parse_within(const std::string& text, double low, double high) {
  const std::vector<double> values = lone_number(text);
  if (values.size() != 1 || values[0] < low || values[0] > high)
    expected(fmt::format("a number from {} to {}", low, high), text);
  return values[0];
}

std::filesystem::path parse_path(const std::string& text) {
  if (text.empty()) throw Error("expected a file name");
  return text;
}

std::set<render::Aov> parse_layers(const std::string& text) {
  const std::span<const render::AovInfo> table = render::aov_table();
  const std::string all =
      fmt::format("{}", fmt::join(table | std::views::transform(&render::AovInfo::name), ","));
  const std::string list = lower_case(text) == "all" ? all : lower_case(text);
  std::set<render::Aov> aovs;
  for (const auto part : std::views::split(list, ',')) {
    const auto found =
        std::ranges::find(table, trim({part.begin(), part.end()}), &render::AovInfo::name);
    if (found == table.end()) expected("all, or some of " + all, text);
    aovs.insert(found->aov);
  }
  return aovs;
}

std::shared_ptr<cuda::Device> parse_device(const std::string& text) {
  constexpr std::string_view numbered = "cuda:";
  const std::string name = lower_case(trim(text));
  if (name == "cpu") return nullptr;
  if (name == "cuda") return std::make_shared<cuda::Device>();
  if (!name.starts_with(numbered))
    throw Error(fmt::format("expected cpu, cuda or cuda:N, not '{}'", text));
  return std::make_shared<cuda::Device>(parse_whole(name.substr(numbered.size()), 0, 1023));
}

int64_t parse_whole(const std::string& text, int64_t low, int64_t high) {
  const std::vector<double> values = numbers(text, ',');
  if (values.size() != 1 ||
      !is_whole(values[0], static_cast<double>(low), static_cast<double>(high))) {
    expected(fmt::format("a whole number from {} to {}", low, high), text);
  }
  return static_cast<int64_t>(values[0]);
}

}  // namespace lancer::job
