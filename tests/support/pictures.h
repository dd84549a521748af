#pragma once

#include <gtest/gtest.h>

#include "job/renderer.h"
#include "support/files.h"
#include "support/scn.h"

namespace lancer::test {

using job::Options;
using kernel::Shading;

/// Loads the children of a `Scene`. Any diagnostic fails the test.
scene::Description load(Text body);

/// The diagnostics that a whole file gives, as printed.
std::string diagnostics_of(Text file);

/// Renders a scene. A sample that is not finite fails the test.
job::Rendering rendered(const scene::Description& description, const Options& options = {});
job::Rendering rendered(const job::Renderer& renderer);

Image picture(Text body, const Options& options = {});
Options sized(int width, int height, std::optional<Shading> shading = {});

/// The colour of the one ray from `from` through `to`.
Rgb seen(Text body, Vec3 from, Vec3 to, Options options = {});
/// The distance to what that ray hits, or 0.
double distance_seen(Text body, Vec3 from, Vec3 to, Options options = {});
Vec3 normal_seen(Text body, Vec3 from, Vec3 to);

/// Path mode with exactly this many samples, a box filter and no denoising.
Options unbiased(int samples, int side = 4);
Rgb mean_of(const Image& image);
/// The mean of a path render of a narrow view from `from` to `to`.
Rgb traced(Text body, Vec3 from, Vec3 to, const Options& options = unbiased(1024));

/// The pixels that differ by more than `levels` of 255.
int64_t differing(const Image& a, const Image& b, double levels = 1);
/// The pixels for which `holds` is true.
int64_t count_pixels(const Image& image, const std::function<bool(Rgb)>& holds);

testing::AssertionResult is_near(Rgb actual, Rgb expected, double tolerance = 1e-5);
testing::AssertionResult is_near(Vec3 actual, Vec3 expected, double tolerance = 1e-6);
testing::AssertionResult mentions(Text text, Text part);

/// The unpolarised Fresnel reflectance, in its form with sines and tangents.
double fresnel_reference(double angle, double index_before, double index_after);

}  // namespace lancer::test
