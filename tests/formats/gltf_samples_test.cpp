// The telling pixels of Khronos's sample models, as their own READMEs describe them.

#include <ranges>

#include "render/pixel.h"
#include "support/models.h"

namespace lancer::test {
namespace {

class GltfSamples : public testing::Test {
 protected:
  void SetUp() override {
    if (!corpus("gltf")) GTEST_SKIP() << "LANCER_CORPUS is not set";
  }

  void open(Text name, Text file = "") {
    const std::filesystem::path folder = corpus("gltf").value_or("") / name;
    model_ = load_file(folder / (file.empty() ? "glTF-Binary/" + name + ".glb" : "glTF/" + file));
  }

  void light_evenly() { model_.add({model_.lights.add({.kind = scene::LightKind::environment})}); }

  /// Face on, a square of this side around (x, y).
  Image patch(double x, double y, double side, int pixels, Options options) const {
    constexpr double distance = 60;
    options.view = {ImageSize{pixels, pixels},
                    Vec3{x, y, distance},
                    Vec3{x, y, 0},
                    {},
                    2 * std::atan(side / 2 / distance),
                    {},
                    true};
    return picture_of(model_, options);
  }

  Rgb classic(double x, double y) const {
    return patch(x, y, 1e-4, 1, {.mode = scene::Mode::classic, .depth = 16}).at(0, 0).rgb;
  }

  /// With no light falling on it, the base colour in each pixel.
  Image albedo(double x, double y, double side, int pixels = 24) const {
    scene::Description matte = model_;
    for (uint32_t i = 0; i < matte.materials.size(); ++i)
      matte.materials[{i}].model = MaterialModel::lab;
    matte.lights_join_studio = false;
    matte.add({matte.lights.add({.kind = scene::LightKind::ambient})});
    Options options{.mode = scene::Mode::classic};
    options.view = {ImageSize{pixels, pixels},
                    Vec3{x, y, 60},
                    Vec3{x, y, 0},
                    {},
                    2 * std::atan(side / 120),
                    {},
                    true};
    return picture_of(matte, options);
  }

  const scene::Description& model() const { return model_; }

 private:
  scene::Description model_;
};

bool is_red(Rgb color) { return color.r > 0.1 && color.r > 3 * std::max(color.g, color.b); }
bool is_green(Rgb color) { return color.g > 0.1 && color.g > 2 * std::max(color.r, color.b); }

testing::AssertionResult shows_a_check(const Image& image) {
  const int64_t greens = count_pixels(image, is_green);
  const int64_t reds = count_pixels(image, is_red);
  return testing::AssertionResult(greens > 20 && reds == 0)
         << greens << " green, " << reds << " red";
}

TEST_F(GltfSamples, NoneHasAnExtensionThatIsLeftOut) {
  for (const std::filesystem::path& file :
       std::filesystem::recursive_directory_iterator(corpus("gltf").value_or(""))) {
    if (file.extension() != ".glb" && file.extension() != ".gltf") continue;
    EXPECT_FALSE(mentions(complaints_about(file), "left out")) << file;
  }
}

TEST_F(GltfSamples, EachSettingShowsACheckAsBrightAsTheSample) {
  open("TextureSettingsTest");
  const Options lit{.samples = 64, .no_denoise = true};
  for (const double y : {2.54, 1.52, 0.47, -0.57, -1.6, -2.64, -3.68, -4.71}) {
    EXPECT_TRUE(shows_a_check(albedo(0.45, y, 0.8))) << y;
    EXPECT_TRUE(
        is_near(mean_of(patch(0.45, y, 0.8, 8, lit)), mean_of(patch(2.6, y, 0.8, 8, lit)), 0.06))
        << y;
  }
}

TEST_F(GltfSamples, NegativeScaleKeepsFrontsAndNormals) {
  open("NegativeScaleTest");
  for (const double y : {2.68, 1.52}) {
    for (const double x : {0.0, 1.9})
      EXPECT_TRUE(shows_a_check(albedo(x, y, 0.8))) << x << ", " << y;
  }
  const auto lit = [&](double x, double y) {
    return patch(x, y, 1e-4, 1, {.shading = Shading::phong}).at(0, 0).rgb;
  };
  for (const double y : {-1.0, -2.25, -3.5})
    EXPECT_TRUE(is_near(lit(3 - 0.2, y + 0.3), lit(1 - 0.2, y + 0.3), 0.01)) << y;
}

TEST_F(GltfSamples, AlphaIsIgnoredBlendedOrCutAtItsArrow) {
  open("AlphaBlendModeTest");
  const auto top_of_stripes = [&](double x) {
    const Image column = albedo(x, 1.05, 1.8, 90);
    int row = 0;
    const auto has_stripe = [&] {
      return std::ranges::any_of(std::views::iota(30, 60), [&](int i) {
        const Rgb color = column.at(i, row).rgb;
        return color.g > 0.2 && color.g > 2.5 * std::min(color.r, color.b);
      });
    };
    while (row < 89 && !has_stripe()) ++row;
    return 1.95 - 0.02 * row;
  };
  const double cut_at_half = top_of_stripes(1.5);
  EXPECT_GT(top_of_stripes(-3), 1.8);
  EXPECT_NEAR(cut_at_half, 1.07, 0.05);
  EXPECT_NEAR(top_of_stripes(0) - cut_at_half, cut_at_half - top_of_stripes(3), 0.05);
  EXPECT_GT(top_of_stripes(0) - cut_at_half, 0.3);
  EXPECT_EQ(count_pixels(albedo(-2.1, 0, 2.8, 200), is_red), 0);
}

TEST_F(GltfSamples, TransformsShowChecksAndPointArrowsAtTheGreenMarks) {
  open("TextureTransformTest", "TextureTransformTest.gltf");
  const auto corner = [&](double x) { return albedo(x - 0.4, 0.95, 0.01, 1).at(0, 0).rgb; };
  EXPECT_TRUE(is_green(corner(-1.1)));
  EXPECT_GT(corner(0).b, 5 * corner(0).g);
  EXPECT_NEAR(corner(1.1).b, corner(1.1).g, 0.01);
  // Each arrow starts at its quad's top left corner, and is black on the way to its mark.
  for (const auto& [x, mark] :
       {std::pair{-1.1, Vec2{-0.08, -0.52}}, {0.0, Vec2{0.02, -0.02}}, {1.1, Vec2{-0.07, -0.25}}}) {
    const Vec2 start{-0.5, 0.5};
    const Vec2 tip = mark + 0.2 * (start - mark);
    EXPECT_LT(average(albedo(x + tip.x, tip.y - 0.55, 0.01, 1).at(0, 0).rgb), 0.05) << x;
  }
}

TEST_F(GltfSamples, EveryEncodingOfAColourLooksTheSame) {
  open("TextureEncodingTest");
  light_evenly();
  for (const double y : {2.0, -1.0, -4.0}) {
    const Rgb by_factors = classic(-2.75, y);
    EXPECT_GT(by_factors.g, 0.1);
    for (const double x : {0.25, 3.25, 6.25})
      EXPECT_TRUE(is_near(classic(x, y), by_factors, 0.01)) << x << ", " << y;
  }
}

TEST_F(GltfSamples, EachCubeEmitsTwiceAsMuchAsTheLast) {
  open("EmissiveStrengthTest");
  for (int cube = 0; cube < 5; ++cube) {
    const Rgb color =
        patch(3 * cube - 6, 0, 0.1, 1, {.samples = 1, .depth = 0, .no_denoise = true}).at(0, 0).rgb;
    EXPECT_TRUE(is_near(color, std::exp2(cube) * Rgb{0.1F, 0.5F, 0.9F}, 1e-4));
  }
}

TEST_F(GltfSamples, AttenuationFollowsTrueThickness) {
  open("AttenuationTest");
  light_evenly();
  for (const auto& [x, thickness] :
       {std::pair{-3.5, 0.25}, {-2.0, 0.5}, {0.0, 1.0}, {2.5, 1.5}, {6.0, 2.0}}) {
    for (const double y : {6.0, 3.0, 0.0, -3.0, -6.0}) {
      // The inspector gives the weight of the ray that gets through to the grid.
      Options options{.mode = scene::Mode::classic};
      options.view = {ImageSize{1, 1}, Vec3{x + 0.03, y + 0.05, 60}, Vec3{x + 0.03, y + 0.05, 0}};
      device::RayLog log;
      trace_pixel(job::Renderer(model(), options).setup(), {0, 0}, 1, log);
      const auto through = std::ranges::find_if(
          log.rays, [](const auto& ray) { return ray.surface && ray.surface->position.z < -1.9; });
      ASSERT_NE(through, log.rays.end());
      EXPECT_NEAR(through->weight.r / through->weight.b, std::pow(0.1 / 0.9, thickness), 0.005)
          << x << ", " << y;
    }
  }
}

TEST_F(GltfSamples, NormalMapsLeanAsTheRealDomesDoMirroredOrNot) {
  open("NormalTangentMirrorTest");
  // How much the normal turns from one side of a dome's middle to the other.
  const auto turn = [&](Vec2 middle, Vec2 step) {
    const auto normal = [&](Vec2 at) {
      return patch(at.x, at.y, 1e-4, 1, {.shading = Shading::normals}).at(0, 0).rgb;
    };
    return normal(middle + step) - normal(middle - step);
  };
  for (const double y : {0.8, 0.4, 0.0, -0.4, -0.8}) {
    for (const Vec2 step : {Vec2{0.05, 0}, Vec2{0, 0.05}}) {
      const Rgb real = turn({-1.272, y}, step);
      EXPECT_GT(std::max(real.r, real.g), 0.3);
      for (const double x : {-0.953, -0.629, -0.294})
        EXPECT_TRUE(is_near(turn({x, y}, step), real, 0.05)) << x << ", " << y;
    }
  }
}

TEST_F(GltfSamples, RoughnessBlursGlassUnlessItsIndexIsOne) {
  open("TransmissionRoughnessTest");
  light_evenly();
  const auto contrast = [&](double x, double y) {
    const Image image = patch(x, y, 0.04, 10, {.samples = 1024, .no_denoise = true});
    const double mean = mean_of(image).b;
    double squares = 0;
    for (const Rgba& pixel : image.pixels()) squares += square(pixel.rgb.b - mean);
    return std::sqrt(squares / 100) / mean;
  };
  const double rough_water = contrast(0.53, -0.11);
  EXPECT_GT(contrast(0.53, -0.22), 2 * rough_water) << "rough air";
  EXPECT_GT(contrast(-0.24, -0.11), 2 * rough_water) << "smooth water";
}

TEST_F(GltfSamples, TheLogoUsesTheSecondUvSet) {
  open("MultiUVTest");
  const Options glow{.samples = 1, .depth = 0, .no_studio = true, .no_denoise = true};
  const auto is_lit = [](Rgb color) { return color.g > 0.1; };
  EXPECT_GT(count_pixels(patch(0, 0, 1.6, 40, glow), is_lit), 150);
  EXPECT_EQ(count_pixels(patch(0, 0.8, 0.3, 10, glow), is_lit), 0);
}

TEST_F(GltfSamples, TheOthersOpenWithWhatTheyHold) {
  open("Box With Spaces", "Box With Spaces.gltf");
  EXPECT_GT(count_pixels(albedo(0, 0, 1.9), is_green), 30);
  open("BoxInterleaved");
  EXPECT_TRUE(is_near(albedo(0.1, 0, 0.1, 1).at(0, 0).rgb, {0.8F, 0, 0}));
  open("LightsPunctualLamp", "LightsPunctualLamp.gltf");
  EXPECT_EQ(scene::find_stage(model()).lights.size(), 5);
  EXPECT_NE(job::Renderer(model(), {}).setup().geometry().floor, kernel::none);
  open("MetalRoughSpheresNoTextures");
  EXPECT_NEAR(model().materials[{1}].metallic + model().materials[{1}].roughness, 0, 1e-6);
  EXPECT_EQ(model().materials.size(), 1 + 2 * 7 * 7);
  open("IridescentDishWithOlives", "IridescentDishWithOlives.gltf");
  EXPECT_NEAR(job::Renderer(model(), {}).setup().view.camera.field_of_view, 0.457822353, 1e-9);
}

}  // namespace
}  // namespace lancer::test
