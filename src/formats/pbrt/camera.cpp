#include "formats/pbrt/camera.h"

#include <fmt/format.h>

#include "base/limits.h"

namespace lancer::pbrt {
namespace {

/// A part of the screen or of the film, along one axis. It may run backwards.
struct Interval {
  double from = 0, to = 1;

  double extent() const { return to - from; }
  double middle() const { return (from + to) / 2; }
  Interval part(Interval shares) const {
    return {std::lerp(from, to, shares.from), std::lerp(from, to, shares.to)};
  }
  Interval scaled(double factor) const { return {factor * from, factor * to}; }
};

/// From left to right, and from top to bottom.
struct Window {
  Interval x, y;
};

ImageSize read_resolution(Parameters& film) {
  const auto side = [&](std::string_view name, int otherwise) {
    return static_cast<int>(std::min(film.size(name).value_or(otherwise), 1e9));
  };
  const ImageSize size{side("xresolution", 1280), side("yresolution", 720)};
  try {
    require_within_limits(size);
  } catch (const Error& failure) {
    film.tokens().fail(film.kind(), failure.what());
  }
  return size;
}

/// The pixels that are rendered.
Window read_crop(Parameters& film, ImageSize size) {
  const bool in_shares = film.peek("cropwindow") != nullptr;
  const std::string_view name = in_shares ? "cropwindow" : "pixelbounds";
  const std::span<const double> bounds = film.numbers(name, 4);
  const auto along = [&](size_t first, double pixels) {
    if (bounds.empty()) return Interval{0, pixels};
    // pbrt multiplies in floats, which decides whether an edge such as 0.3 of 10 is at 3.
    const auto edge = [&](double value) {
      const float pixel = static_cast<float>(value) * static_cast<float>(in_shares ? pixels : 1);
      return std::clamp<double>(std::ceil(pixel), 0, pixels);
    };
    const auto [low, high] = std::minmax(bounds[first], bounds[first + 1]);
    if (edge(low) == edge(high)) film.reject(name, "a part of the picture that holds a pixel");
    return Interval{edge(low), edge(high)};
  };
  return {along(0, size.width), along(2, size.height)};
}

Window read_screen(Parameters& camera, ImageSize size) {
  const double aspect = camera.size("frameaspectratio").value_or(1.0 * size.width / size.height);
  if (aspect == 0) camera.reject("frameaspectratio", "above 0");
  const std::span<const double> window = camera.numbers("screenwindow", 4);
  if (window.empty()) {
    return {Interval{-1, 1}.scaled(std::max(1.0, aspect)),
            Interval{1, -1}.scaled(std::max(1.0, 1 / aspect))};
  }
  if (window[0] == window[1] || window[2] == window[3])
    camera.reject("screenwindow", "a window with a width and a height");
  return {{window[0], window[1]}, {window[3], window[2]}};
}

/// How far the screen's 1 is from the axis, at distance 1.
double read_slope(Parameters& camera) {
  const std::optional<double> half = camera.number("halffov");
  const double field = camera.number("fov").value_or(90);
  if (half && (*half <= 0 || *half >= 90)) camera.reject("halffov", "above 0 and under 90");
  if (field <= 0 || field >= 180) camera.reject("fov", "above 0 and under 180");
  return std::tan(radians(half.value_or(field / 2)));
}

/// Files give their matrices to a few digits, which must not count as a stretch.
Vec3 scales_of(const Affine& frame) {
  const Vec3 scales{length(frame.x), length(frame.y), length(frame.z)};
  return max_component(scales) < 1.0001 * min_component(scales) ? splat(mean_scale(frame)) : scales;
}

}  // namespace

Rgb read_exposure(CameraStatements& statements) {
  auto& [camera, film, frame] = statements;
  const double time =
      camera.number("shutterclose").value_or(1) - camera.number("shutteropen").value_or(0);
  if (film.is_v3()) return film.size("scale").value_or(1) * white;
  if (time <= 0) camera.reject("shutterclose", "later than 'shutteropen'");
  const Rgb exposure = (time * film.size("iso").value_or(100) / 100) * white;
  const double kelvin = film.size("whitebalance").value_or(0);
  if (kelvin == 0) return exposure;
  film.tokens().warn(film.find("whitebalance")->at,
                     "white balance is approximated by a gain for red, green and blue");
  return balanced(exposure, xyz_of_daylight(kelvin));
}

void add_camera(CameraStatements& statements, scene::Description& description) {
  auto& [lens, film, frame] = statements;
  const Token& kind = lens.kind();
  const bool is_orthographic = kind.text == "orthographic";
  if (!is_orthographic && kind.text != "perspective") {
    lens.tokens().warn(
        kind, fmt::format("the camera \"{}\" is approximated by a perspective one", kind.text));
  }
  const ImageSize full = read_resolution(film);
  const Window crop = read_crop(film, full);
  const Window screen = read_screen(lens, full);
  const Vec3 scales = scales_of(frame);
  const double unit = is_orthographic ? 1 : read_slope(lens) / scales.z;
  const Interval x = screen.x.part(crop.x.scaled(1.0 / full.width)).scaled(unit * scales.x);
  const Interval y = screen.y.part(crop.y.scaled(1.0 / full.height)).scaled(unit * scales.y);
  // A window that runs backwards mirrors the picture.
  const Vec2 signs{std::copysign(1.0, x.extent()), std::copysign(1.0, -y.extent())};
  const Vec2 middle{signs.x * x.middle(), signs.y * y.middle()};
  Affine world_from_camera =
      frame * scaling({signs.x / scales.x, signs.y / scales.y, -1 / scales.z});

  scene::Camera camera{
      .size = {static_cast<int>(crop.x.extent()), static_cast<int>(crop.y.extent())},
      .aperture = 2 * scales.x * lens.size("lensradius").value_or(0),
      .focus_distance =
          std::max(scales.z * lens.size("focaldistance").value_or(1e6), 1 / limits::magnitude),
      .spans_shorter_side = lens.peek("screenwindow") == nullptr,
      .up = world_from_camera.y};
  const double pixel_height = std::abs(y.extent()) / camera.size.height;
  const double pixel_aspect = std::abs(x.extent()) / camera.size.width / pixel_height;
  if (!(std::abs(std::log10(pixel_aspect)) <= 6))
    lens.tokens().fail(kind, "this camera stretches its picture over a million times");
  if (std::abs(pixel_aspect - 1) > 1e-9) camera.pixel_aspect = pixel_aspect;
  const double span =
      pixel_height * (camera.spans_shorter_side ? std::min(camera.size.width, camera.size.height)
                                                : camera.size.height);
  camera.field_of_view = is_orthographic ? pi / 2 : 2 * std::atan(span / 2);
  if (is_orthographic) {
    camera.orthographic_height = span;
    world_from_camera = world_from_camera * translation({middle.x, middle.y, 0});
  } else {
    camera.shift = middle;
  }
  description.add({description.cameras.add(camera), world_from_camera});

  // A scene does not choose where its picture goes, and only a real lens needs the diagonal.
  film.ignore({"filename", "savefp16", "diagonal"});
  lens.finish();
  film.finish();
}

}  // namespace lancer::pbrt
