#include "base/installation.h"
#include "base/limits.h"
#include "scene/extent.h"
#include "scene/parts.h"
#include "support/models.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

constexpr double inch = 25.4;

class Cad : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(private_folder() / "lancer-cad")) GTEST_SKIP() << "built with LANCER_CAD=OFF";
  }

  static Rgb looking_down(const scene::Description& model, double x, double y, Options options) {
    return seen_in(model, inch * Vec3{x, y, 10}, inch * Vec3{x, y, 0}, std::move(options));
  }
  static double height_at(const scene::Description& model, double x, double y,
                          Options options = {}) {
    options.shading = Shading::depth;
    return 10 - looking_down(model, x, y, options).r / inch;
  }

  fs::path pins = LANCER_SOURCE "/tests/formats/pins.step";
};

TEST_F(Cad, AnAssemblyHasItsUnitsNamesAndInstances) {
  const scene::Description model = load_file(pins);
  EXPECT_EQ(model.meshes.size(), 1);
  EXPECT_NEAR(height_at(model, 0.3, 0.2), 2, 1e-5);
  EXPECT_NEAR(height_at(model, 4.3, 0.2), 3, 1e-5);
  EXPECT_EQ(scene::shapes_named(model, "pièce").size(), 2);
  const scene::Description one = load_file(pins, {.shot = {.hidden = {{"Left"}}}});
  EXPECT_EQ(height_at(one, 0.3, 0.2), 10);
  EXPECT_NEAR(height_at(one, 4.3, 0.2), 3, 1e-5);
}

TEST_F(Cad, ACylinderHasTrueNormalsAndFacetsTooFineToSee) {
  const scene::Description model = load_file(pins);
  for (int step = 0; step < 40; ++step) {
    const Vec3 out{std::cos(0.8 + 0.11 * step), std::sin(0.8 + 0.11 * step), 0};
    const auto seen = [&](Shading shading) {
      return seen_in(model, inch * (2 * out + Vec3{0, 0, 1}), {0, 0, inch}, {.shading = shading});
    };
    EXPECT_NEAR(seen(Shading::depth).r, inch, 1e-4 * 7 * inch);
    EXPECT_TRUE(is_near(2 * to_vec3(seen(Shading::normals)) - splat(1), out, 1e-4));
  }
}

TEST_F(Cad, AFacesColourWinsAndASectionIsCappedInTheSolids) {
  scene::Description model = load_file(pins);
  model.add({model.lights.add({.kind = scene::LightKind::ambient})});
  Options options{.shading = Shading::textures};
  EXPECT_TRUE(is_near(looking_down(model, 0.3, 0.2, options), {0, 0, 0.214F}, 0.045));
  options.section = {{0, 0, 1}, 1.5 * inch};
  EXPECT_TRUE(is_near(looking_down(model, 0.3, 0.2, options), red, 0.045));
  EXPECT_NEAR(height_at(model, 0.3, 0.2, options), 1.5, 1e-5);
  EXPECT_NEAR(height_at(model, 4.3, 0.2, options), 1.5, 1e-5);
}

TEST_F(Cad, OpensAsWindowsSavesIt) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : read_text(pins)) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
  EXPECT_NEAR(height_at(load_file(write_text("-a b.STP", text)), 4, 0), 3, 1e-5);
}

TEST_F(Cad, ABrokenOrHugeFileIsRefusedWithItsCause) {
  const std::string text = read_text(pins);
  const auto with = [&](Text part, Text replacement) {
    return std::string(text).replace(text.find(part), part.size(), replacement);
  };
  const auto complaint = [](Text name, Text content) {
    return complaints_about(write_text(name, content));
  };
  EXPECT_TRUE(mentions(complaint("a.step", ""), "empty"));
  EXPECT_TRUE(mentions(complaint("a.step", cube_obj()), "not a STEP file"));
  EXPECT_TRUE(mentions(complaint("a.igs", text), "not an IGES file"));
  EXPECT_TRUE(mentions(complaint("a.step", text.substr(0, 2000)), "cut short"));
  EXPECT_TRUE(
      mentions(complaint("a.step", with("#46=PLANE('',#16);", "#46=PLANE('',#16;")), "damaged"));
  EXPECT_TRUE(mentions(complaint("a.step", with("#46=PLANE('',#16);", "")), "damaged"));
  EXPECT_TRUE(mentions(complaint("a.step", with("(#15,#51)", "(#15)")), "no solid or surface"));
  fs::resize_file(scratch("a.step"), limits::cad_file_bytes + 1);
  EXPECT_TRUE(mentions(complaints_about(scratch("a.step")), "the limit is 500"));
  fs::remove(scratch("a.step"));
}

/// The names and counts are those of the file's own PRODUCT and usage entities.
TEST_F(Cad, PublishedFilesHaveTheirPartsAndAreClosed) {
  const auto folder = corpus("step");
  if (!folder) GTEST_SKIP() << "LANCER_CORPUS is not set";
  const scene::Description bracket = load_file(*folder / "cax-if/as1-oc-214.stp");
  EXPECT_EQ(bracket.meshes.size(), 5);
  for (const auto& [name, count] :
       {std::pair{"nut", 8}, {"bolt", 6}, {"l-bracket", 2}, {"plate", 1}})
    EXPECT_EQ(scene::shapes_named(bracket, name).size(), count) << name;
  for (const char* name : {"cax-if/dm1-id-214.stp", "occt/hammer.iges", "so-arm/Base_SO101.step"}) {
    const scene::Description model = load_file(*folder / name);
    EXPECT_GT(model.meshes.size(), 0) << name;
    for (const scene::Mesh& mesh : model.meshes) EXPECT_TRUE(is_closed(mesh.closure)) << name;
  }
}

}  // namespace
}  // namespace lancer::test
