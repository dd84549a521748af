#include "support/pictures.h"

#include <fmt/format.h>

#include "formats/load.h"
#include "image/compare.h"

namespace lancer::test {

scene::Description load(Text body) {
  Diagnostics diagnostics;
  try {
    scene::Description description =
        load_scene(write_text("scene.scn", tag("Scene", "", body)), diagnostics);
    EXPECT_EQ(to_string(diagnostics), "");
    return description;
  } catch (const Error&) {
    ADD_FAILURE() << to_string(diagnostics);
    throw;
  }
}

std::string diagnostics_of(Text file) {
  Diagnostics diagnostics;
  try {
    load_scene(write_text("scene.scn", file), diagnostics);
  } catch (const Error& failure) {
    return to_string(diagnostics) + "failed: " + failure.what();
  }
  return to_string(diagnostics);
}

job::Rendering rendered(const job::Renderer& renderer) {
  job::Rendering rendering = renderer.render();
  EXPECT_EQ(rendering.invalid_samples, 0);
  return rendering;
}

job::Rendering rendered(const scene::Description& description, const Options& options) {
  return rendered(job::Renderer(description, options));
}

Image picture(Text body, const Options& options) { return rendered(load(body), options).image; }

Options sized(int width, int height, std::optional<Shading> shading) {
  return {.view = {.size = ImageSize{width, height}}, .shading = shading};
}

Rgb seen(Text body, Vec3 from, Vec3 to, Options options) {
  options.view.size = ImageSize{1, 1};
  return picture(body + camera(from, to, "fieldOfView='1e-6'"), options).at(0, 0).rgb;
}

double distance_seen(Text body, Vec3 from, Vec3 to, Options options) {
  options.shading = Shading::depth;
  return seen(body, from, to, options).r;
}

Vec3 normal_seen(Text body, Vec3 from, Vec3 to) {
  const Rgb color = seen(body, from, to, {.shading = Shading::normals});
  return 2 * Vec3{color.r, color.g, color.b} - splat(1);
}

Options unbiased(int samples, int side) {
  return {.mode = scene::Mode::path,
          .view = {.size = ImageSize{side, side}},
          .samples = samples,
          .filter = scene::FilterKind::box,
          .no_denoise = true};
}

Rgb mean_of(const Image& image) {
  Vec3 sum;
  for (const Rgba& pixel : image.pixels()) sum += to_vec3(pixel.rgb);
  return to_rgb(sum / static_cast<double>(image.pixels().size()));
}

Rgb traced(Text body, Vec3 from, Vec3 to, const Options& options) {
  return mean_of(picture(body + camera(from, to, "fieldOfView='0.01'"), options));
}

int64_t differing(const Image& a, const Image& b, double levels) {
  return compare(a, b, levels).differing;
}

int64_t count_pixels(const Image& image, const std::function<bool(Rgb)>& holds) {
  return std::ranges::count_if(image.pixels(), holds, &Rgba::rgb);
}

testing::AssertionResult is_near(Rgb actual, Rgb expected, double tolerance) {
  return is_near(Vec3{actual.r, actual.g, actual.b}, Vec3{expected.r, expected.g, expected.b},
                 tolerance);
}

testing::AssertionResult is_near(Vec3 actual, Vec3 expected, double tolerance) {
  if (is_finite(actual) && max_magnitude(actual - expected) <= tolerance)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << fmt::format("({}, {}, {}) is not within {} of ({}, {}, {})", actual.x, actual.y,
                        actual.z, tolerance, expected.x, expected.y, expected.z);
}

testing::AssertionResult mentions(Text text, Text part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

double fresnel_reference(double angle, double index_before, double index_after) {
  if (angle == 0) return square((index_before - index_after) / (index_before + index_after));
  const double sine = std::sin(angle) * index_before / index_after;
  if (sine >= 1) return 1;
  const double bent = std::asin(sine);
  return 0.5 * (square(std::sin(angle - bent) / std::sin(angle + bent)) +
                square(std::tan(angle - bent) / std::tan(angle + bent)));
}

}  // namespace lancer::test
