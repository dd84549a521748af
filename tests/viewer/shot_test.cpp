#include <QComboBox>

#include "fixture.h"
#include "support/designs.h"
#include "support/models.h"

namespace lancer::test {
namespace {

std::filesystem::path blocks(double height) {
  return write_text("shot/blocks.csg",
                    block("color([1, 0, 0, 1])", cube({4, 4, height})) +
                        block("color([0, 0, 1, 1])", moved({6, 0, 0}, cube({4, 4, 4}))));
}

constexpr Vec3 on_red{2, 2, 4}, on_blue{8, 2, 4};

TEST(ShotPanel, SetsTheCameraAndHidesAPartWithUndo) {
  Driver viewer(blocks(4), {160, 120}, {.mode = scene::Mode::classic});
  viewer.settle();
  viewer.type_into("Azimuth", "90");
  viewer.type_into("Elevation", "30");
  viewer.settle();
  EXPECT_TRUE(is_near(viewer.workspace.picture().renderer->setup().view.world_from_camera.z,
                      {std::sqrt(0.75), 0, 0.5}));

  const auto is_blue = [&] {
    return traced_at(viewer, on_blue).b > 2 * traced_at(viewer, on_blue).g;
  };
  EXPECT_TRUE(is_blue());
  viewer.click(viewer.where(on_blue));
  viewer.push("Hide");
  EXPECT_FALSE(is_blue());
  viewer.key("Ctrl+Z");
  EXPECT_TRUE(is_blue());
}

TEST(ShotPanel, WhatIsSavedIsSmallLooksTheSameAndFollowsTheDesign) {
  Driver viewer(blocks(4), {160, 120}, {.mode = scene::Mode::classic});
  viewer.settle();
  viewer.choose("Lighting", "daylight");
  viewer.settle();
  viewer.click(viewer.where(on_red));
  viewer.choose("Finish", "walnut");
  viewer.settle();
  viewer.drag({20, 20}, {50, 24});
  const Image& shown = viewer.traced();
  Image before(shown.size());
  std::ranges::copy(shown.pixels(), before.pixels().begin());

  const std::filesystem::path file = scratch("shot/blocks.scn");
  Driver::answer_with_file(file);
  viewer.key("Ctrl+S");
  viewer.settle();
  EXPECT_TRUE(mentions(read_text(file), R"(<Finish part="#ff0000" style="walnut")"));
  EXPECT_LT(read_text(file).size(), 600);
  Options options = sized(160, 120);
  options.mode = scene::Mode::classic;
  EXPECT_LT(differing(picture_of(load_file(file), options), before, 2), 100);
  EXPECT_LT(differing(viewer.traced(), before, 2), 100);

  blocks(6);
  Driver::wait_for([&] { return differing(viewer.traced(), before, 2) > 500; }, "the revision");
  EXPECT_FALSE(viewer.workspace.document()->has_unsaved_edits());
}

}  // namespace
}  // namespace lancer::test
