#include "formats/mitsuba/sensor.h"

#include "formats/mitsuba/values.h"

namespace lancer::mitsuba {
namespace {

using scene::FilterKind;

struct Film {
  ImageSize full{768, 576};
  ImageSize crop = full;
  Vec2 crop_offset;  ///< From the top left, in pixels.
  FilterKind filter = FilterKind::gaussian;
};

FilterKind read_filter(const Plugin& filter) {
  const std::string_view type = filter.type();
  if (type != "box" && type != "tent" && type != "gaussian") {
    filter.approximate("a Gaussian");
    return FilterKind::gaussian;
  }
  if (filter.number("stddev", 0.5) != 0.5 || (type == "tent" && filter.number("radius", 1) != 1))
    filter.approximate("one of the usual width");
  filter.finish();
  if (type == "box") return FilterKind::box;
  return type == "tent" ? FilterKind::tent : FilterKind::gaussian;
}

Film read_film(const Plugin& plugin) {
  Film film;
  film.full = {plugin.integer("width", film.full.width),
               plugin.integer("height", film.full.height)};
  try {
    require_within_limits(film.full);
  } catch (const Error& failure) {
    plugin.element().fail(failure.what());
  }
  film.crop = {plugin.integer("crop_width", film.full.width),
               plugin.integer("crop_height", film.full.height)};
  film.crop_offset = {plugin.size("crop_offset_x", 0), plugin.size("crop_offset_y", 0)};
  if (film.crop.width < 1 || film.crop_offset.x + film.crop.width > film.full.width ||
      film.crop.height < 1 || film.crop_offset.y + film.crop.height > film.full.height)
    plugin.element().fail("the crop window must hold a pixel, and lie within the film");
  if (const Element* filter = plugin.only("rfilter")) film.filter = read_filter(Plugin(*filter));
  // A scene does not choose how its picture is stored.
  plugin.ignore({"file_format", "pixel_format", "component_format", "banner", "attach_log", "gamma",
                 "sample_border", "high_quality_edges", "compensate"});
  plugin.finish();
  return film;
}

/// A pixel's side at distance 1.
double read_pixel_size(const Plugin& sensor, ImageSize size) {
  const double diagonal = std::hypot(size.width, size.height);
  if (sensor.find("fov") == nullptr) {
    std::string_view text = sensor.text("focal_length", "50mm");
    if (text.ends_with("mm")) text.remove_suffix(2);
    const double focal_length = number_in(text, sensor.element());
    if (focal_length < 1e-3) sensor.reject("focal_length", "a length such as \"50mm\"");
    sensor.ignore({"fov_axis"});
    return std::hypot(36, 24) / focal_length / diagonal;  // As on 35 mm film.
  }
  const double field = sensor.number("fov", 0);
  if (field < 1e-9 || field >= 180) sensor.reject("fov", "above 0 and under 180");
  const std::map<std::string_view, double> spans{{"x", size.width},
                                                 {"y", size.height},
                                                 {"diagonal", diagonal},
                                                 {"smaller", std::min(size.width, size.height)},
                                                 {"larger", std::max(size.width, size.height)}};
  const auto span = spans.find(sensor.text("fov_axis", "x"));
  if (span == spans.end()) sensor.reject("fov_axis", "x, y, diagonal, smaller or larger");
  return 2 * std::tan(radians(field / 2)) / span->second;
}

std::optional<int> read_sample_count(const Plugin& sensor) {
  const Element* element = sensor.only("sampler");
  if (element == nullptr) return std::nullopt;
  const Plugin sampler(*element);
  const int count = sampler.integer("sample_count", 4);
  if (count < 1) sampler.reject("sample_count", "1 or more");
  return std::min(count, limits::samples);
}

}  // namespace

scene::Object read_sensor(const Plugin& sensor, scene::Description& description) {
  const Element* film_element = sensor.only("film");
  const Film film = film_element != nullptr ? read_film(Plugin(*film_element)) : Film{};
  const std::optional<int> samples = read_sample_count(sensor);
  if (description.cameras.size() == 0) {
    description.defaults.filter = film.filter;
    description.defaults.samples = samples;
  }

  // Mitsuba's camera looks along +Z, with +X to the left.
  const Affine given = sensor.to_world();
  Affine frame{-normalize(given.x), normalize(given.y), -normalize(given.z), given.origin};
  scene::Camera camera{.size = film.crop, .near = sensor.size("near_clip", 0.01), .up = frame.y};
  // Of the picture's centre, in pixels to the right and up.
  Vec2 centre{film.crop_offset.x + (film.crop.width - film.full.width) / 2.0,
              (film.full.height - film.crop.height) / 2.0 - film.crop_offset.y};
  if (sensor.type() == "orthographic") {
    const Vec2 pixel = (2.0 / film.full.width) * Vec2{length(given.x), length(given.y)};
    camera.orthographic_height = pixel.y * film.crop.height;
    camera.near *= length(given.z);
    // Files give their matrices to a few digits, which must not count as a stretch.
    if (std::abs(pixel.x / pixel.y - 1) > 1e-4) camera.pixel_aspect = pixel.x / pixel.y;
    frame = frame * translation({pixel.x * centre.x, pixel.y * centre.y, 0});
  } else {
    if (sensor.type() != "perspective" && sensor.type() != "thinlens")
      sensor.approximate("a perspective one");
    const double pixel = read_pixel_size(sensor, film.full);
    camera.field_of_view = 2 * std::atan(pixel * film.crop.height / 2);
    centre = centre + Vec2{film.full.width * sensor.number("principal_point_offset_x", 0),
                           -film.full.height * sensor.number("principal_point_offset_y", 0)};
    camera.shift = pixel * centre;
  }
  if (sensor.type() == "thinlens") {
    camera.aperture = 2 * sensor.size("aperture_radius", 0);
    camera.focus_distance = std::max(sensor.size("focus_distance", sensor.size("far_clip", 1e4)),
                                     1 / limits::magnitude);
  }
  sensor.ignore({"far_clip", "focus_distance", "shutter_open", "shutter_close"});
  return {description.cameras.add(camera), frame};
}

}  // namespace lancer::mitsuba
