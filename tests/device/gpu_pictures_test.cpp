#include <fmt/format.h>

#include "support/models.h"
#include "support/random_solids.h"
#include "support/simulator.h"

// The CUDA device, run by the simulator, against the CPU's, pixel by pixel. Both draw the same
// numbers, so few samples make a sharp test.

namespace lancer::test {
namespace {

/// Holds the picture, and the denoiser's guides, to the CPU's in all but a share of the pixels.
void expect_alike(const job::Rendering& found, const job::Rendering& wanted, double share) {
  const double most = share * static_cast<double>(wanted.image.size().area());
  EXPECT_LE(differing(found.image, wanted.image, 2), most) << found.gpu;
  for (size_t i = 0; i < wanted.layers.size(); ++i)
    EXPECT_LE(differing(found.layers[i].image, wanted.layers[i].image, 2), most) << found.gpu;
}

/// Paths that stray must add as much light as they take, to within four standard deviations.
void expect_no_bias(const Image& found, const Image& wanted) {
  double light = 0, sum = 0, squares = 0;
  for (size_t i = 0; i < wanted.pixels().size(); ++i) {
    const double change = found.pixels()[i].rgb.g - wanted.pixels()[i].rgb.g;
    light += wanted.pixels()[i].rgb.g;
    sum += change;
    squares += change * change;
  }
  EXPECT_LE(std::abs(sum), 4 * std::sqrt(squares) + 1e-4 * light);
}

/// On a card whose doubles are slow, which must choose this `precision`, and on one whose are not.
/// In floats, `strays` of the pixels may have a path that has taken another way.
void expect_cpu_picture(const scene::Description& scene, Options options, Text precision,
                        double strays = 0.005) {
  options.layers = {render::Aov::albedo, render::Aov::normal};
  const job::Renderer on_cpu(scene, options);
  const job::Rendering wanted = rendered(on_cpu);
  const auto simulate = [&] {
    return rendered(job::Renderer(scene, on_gpu(options), on_cpu.staged()));
  };

  job::Rendering found = simulate();
  EXPECT_TRUE(mentions(found.gpu, precision));
  if (found.gpu.ends_with("floats")) {
    expect_alike(found, wanted, strays);
    expect_no_bias(found.image, wanted.image);
    const Simulated fast("SLOWDOWN", "2");
    found = simulate();
  }
  EXPECT_TRUE(mentions(found.gpu, "doubles"));
  expect_alike(found, wanted, 0.001);
}

std::string square_mesh(Text inside) {
  std::string text;
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
    text += tag("Vertex", fmt::format("x='{}' y='{}'", corner.x, corner.y),
                fmt::format("<UV u='{}' v='{}'/>", corner.x, corner.y));
  return tag("Maillage", "",
             text + "<Triangle A='0' B='1' C='2'/><Triangle A='0' B='2' C='3'/>" + inside);
}

std::string stage() {
  return floor_at(-1, matte(grey(0.6F))) + ambient(grey(0.2F)) + lamp({-3, -3, 5}, "radius='0.4'") +
         camera({0.3, -6, 3}, {});
}

std::string instances() {
  std::string text = tag("Define", "name='cube'", cube_mesh());
  for (int i = 0; i < 40; ++i)
    text += tag("Use", "name='cube'",
                at({i % 8 - 3.5, 0.3 * i - 5, 0.1 * (i % 3)}, turn({1, 1.0 * i, 2}, 17.0 * i)) +
                    (i % 7 == 0 ? glass(1.5, {0.5F, 0.1F, 0}) : surface(red, i % 2, 0.3)));
  return text;
}

TEST(GpuPictures, MeshesAndInstances) {
  expect_cpu_picture(load(stage() + instances()), plain(4, 48), "floats");
}

TEST(GpuPictures, EmittersOfEachKind) {
  write_bytes_image("stripes.png", 2, 1, 3, {255, 0, 0, 0, 255, 90});
  const std::string textured =
      tag("Material", "",
          tag("EmissiveColor", "red='5' green='5' blue='5'", "<Texture file='stripes.png'/>"));
  expect_cpu_picture(
      load(stage() + sphere(0.3, {2, 0, 0}, glow(grey(9))) + square_mesh(textured + at({0, 1, 1})) +
           cube_mesh(glow(grey(3)) + at({-2, 0, 0})) + cylinder(0.2, 1, {0, -2, -0.5}, glow(blue)) +
           tag("Plane", "width='1' height='1'", glow(grey(4)) + at({1, -1, 0.5}))),
      plain(4, 48), "floats");
}

TEST(GpuPictures, SurfacesInTheSamePlace) {
  const std::string askew = at({0.31, 0.17, 0.23}, turn({1, 2, 0.3}, 21));
  const std::string decal = tag("Material", "alpha='0.5'", rgb("DiffuseColor", green));
  for (const std::string& other :
       {square_mesh(matte(blue) + askew), square_mesh(decal + askew),
        tag("Plane", "width='3' height='1'", matte(blue) + askew),
        square_mesh(matte(blue) + "<BackMaterial alpha='0'/>" + askew)}) {
    SCOPED_TRACE(other);
    expect_cpu_picture(load(stage() + square_mesh(matte(red) + askew) + other), plain(2, 48),
                       "floats");
  }
  const std::string second = tag("Material", "alpha='0.3'", rgb("DiffuseColor", blue));
  expect_cpu_picture(load(square_mesh(matte(red) + askew) + square_mesh(decal + askew) +
                          square_mesh(second + askew) + ambient() +
                          camera({3, -50, 30}, {}, "orthographicHeight='3'")),
                     plain(2, 48), "floats");
}

TEST(GpuPictures, ManyAndNestedBalls) {
  std::string balls;
  for (int i = 0; i < 30; ++i)
    balls += sphere(0.25, {i % 6 - 2.5, 0.2 * i - 3, -0.7}, surface(green, 0, 0.5)) +
             sphere(0.05 * (i + 1), {0, 2, 1}, tag("Material", "alpha='0.05'"));
  expect_cpu_picture(load(stage() + balls), plain(2, 48), "floats");
}

TEST(GpuPictures, ACameraInColouredGlass) {
  expect_cpu_picture(load(stage() + box({2, 2, 2}, {0.3, -6, 3}, glass(1.3, {0.6F, 0.1F, 0}))),
                     plain(4, 32), "floats");
}

TEST(GpuPictures, AnImageThatIsNotHeld) {
  constexpr int width = 2200, height = 2048;
  std::string text = fmt::format("P5 {} {} 65535\n", width, height);
  for (int y = 0; y < height; ++y) text.append(size_t{2} * width, static_cast<char>(y / 8));
  write_text("large.pgm", text);
  expect_cpu_picture(load(stage() + square_mesh(matte(white, "<Texture file='large.pgm'/>"))),
                     plain(2, 32), "floats");
}

TEST(GpuPictures, AModelFarFromTheOriginIsInDoubles) {
  expect_cpu_picture(load(node(at({3e6, -1e6, 2e5}) + stage() + instances())), plain(2, 32),
                     "doubles");
}

/// A ray that met the surface that it had left, or slipped between two, would darken the room.
TEST(GpuPictures, InFloatsAGlowingRoomKeepsItsClosedForm) {
  // Walls that emit 1 and reflect half have a radiance of 2, whatever their shape.
  const std::string walls = matte(grey(0.5F), rgb("EmissiveColor", white));
  const std::string clutter = sphere(0.4, {1, 0.5, 0}, walls) +
                              cylinder(0.3, 1, {1, -0.5, -1}, walls) +
                              cube_mesh(walls + at({1, 0, 1}, "<scale x='0.002' y='2'/>"));
  std::string room;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {-1, 1})
      room += cube_mesh(walls + at(3.5 * side * unit_axis(axis), "<scale x='4' y='4' z='4'/>"));
  }
  for (const Vec3 place : {Vec3{}, Vec3{200, -150, 90}}) {
    const job::Rendering found = rendered(
        load(node(at(place, turn({1, 2, 3}, 40)) + room + clutter + camera({-1, 0, 0}, {1, 0, 0}))),
        on_gpu(plain(32, 48)));
    EXPECT_TRUE(mentions(found.gpu, "floats"));
    EXPECT_NEAR(mean_of(found.image).r, 2, 0.01);
  }
}

TEST(GpuPictures, RandomBooleanTrees) {
  for (uint32_t seed = 0; seed < 24; ++seed) {
    RandomSolids random(seed, seed % 2 == 0);
    const OracleSolid solid{.kind = OracleSolid::Kind::subtract,
                            .children = {{.kind = OracleSolid::Kind::box, .size = splat(3)},
                                         random.tree(3, seed % 6 == 0 ? 80 : 4)}};
    const std::string text = node((seed % 3 == 0 ? glass(1.4) : matte(red)) + solid.scn());
    SCOPED_TRACE(text);
    Options options = plain(2, 24);
    if (seed % 4 == 1) options.section = {.normal = {0.2, -1, 0.1}};
    expect_cpu_picture(load(stage() + text), options, "GPU");
  }
}

TEST(GpuPictures, Examples) {
  for (const char* name : {"beams.scn", "bearing.scn", "caustics.scn", "lens.scn", "materials.scn",
                           "still-life.scn", "two-balls.xml"}) {
    SCOPED_TRACE(name);
    expect_cpu_picture(load_file(std::string(LANCER_SOURCE "/examples/") + name), plain(2, 48),
                       "GPU");
  }
}

TEST(GpuPictures, WithPhotonsAndWhatWasLearned) {
  const std::string paint = matte(grey(0.6F));
  const std::string two_rooms =
      subtract(box({9, 5, 4}, {}, paint) + box({8, 4, 3}, {})) +
      box({0.1, 4, 4}, {0, -1, 0}, paint) + box({0.1, 4, 4}, {0, 3.1, 0}, paint) +
      sphere(0.3, {3, -1.5, 0}, glow(grey(2000))) + camera({-0.5, 0, 0}, {-4, 0, -1});
  Options options = unbiased(4, 32);
  options.first_sample = 1024;
  expect_cpu_picture(load(two_rooms), options, "doubles");
  expect_cpu_picture(load(stage() + sphere(1, {}, glass(1.5))), options, "floats");
  expect_cpu_picture(load_file(LANCER_SOURCE "/examples/beams.scn"), options, "doubles");
}

TEST(GpuPictures, PublishedInteriors) {
  if (!corpus("mitsuba")) GTEST_SKIP() << "LANCER_CORPUS is not set";
  // With one sample, a pixel is a path. Of those that stray, most have had many bounces.
  Options options = unbiased(1, 128);
  options.first_sample = 64;
  for (const auto& folder : std::filesystem::directory_iterator(corpus("mitsuba").value_or(""))) {
    SCOPED_TRACE(folder.path());
    Diagnostics diagnostics;
    expect_cpu_picture(load_scene(folder.path() / "scene.xml", diagnostics), options, "GPU", 0.015);
  }
}

TEST(GpuPictures, PublishedModels) {
  if (!corpus("gltf")) GTEST_SKIP() << "LANCER_CORPUS is not set";
  int models = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(corpus("gltf").value_or(""))) {
    if (file.path().extension() != ".glb" && file.path().extension() != ".gltf") continue;
    SCOPED_TRACE(file.path());
    Diagnostics diagnostics;
    const scene::Description model = load_scene(file.path(), diagnostics);
    // Each reflection inside curved glass magnifies a rounding, so long paths stray far more.
    Options options = plain(1, 64);
    expect_cpu_picture(model, options, "GPU", 0.03);
    options.depth = 4;
    expect_cpu_picture(model, options, "GPU");
    ++models;
  }
  EXPECT_GT(models, 0);
}

}  // namespace
}  // namespace lancer::test
