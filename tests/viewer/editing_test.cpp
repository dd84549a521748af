#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeView>

#include "fixture.h"
#include "formats/load.h"
#include "image/read.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

/// Where the ball's centre casts its shadow.
Vec3 shadow_from(Vec3 light) { return light + light.z / (light.z - 1) * (ball_center - light); }

const void* geometry_of(Driver& viewer) {
  viewer.settle();
  return &viewer.workspace.picture().renderer->setup().accelerator();
}

void paint_ball_green(Driver& viewer) {
  viewer.settle();
  viewer.click(viewer.where(ball_center));
  viewer.type_into("Diffuse 1", "1");
  viewer.type_into("Diffuse 0", "0");
}

bool ball_is(Driver& viewer, Rgb hue) {
  const Rgb color = traced_at(viewer, {-0.3, -0.6, 1.74});
  return max_component(color) > 0.2 && is_near((1 / max_component(color)) * color, hue);
}

TEST(Editing, ANameFromAFileIsNeverMarkup) {
  Driver viewer = viewing(camera(eye, ball_center) +
                          tag("Sphere", "name='&lt;h1>big&lt;/h1>'", at(ball_center)));
  viewer.settle();
  viewer.click(viewer.where(ball_center));
  viewer.settle();
  int labels = 0;
  for (const QLabel* label : viewer.window.findChildren<QLabel*>()) {
    if (!label->text().contains("<h1>big")) continue;
    ++labels;
    EXPECT_EQ(label->textFormat(), Qt::PlainText);
  }
  EXPECT_GT(labels, 0);
}

TEST(Editing, DraggingALightMovesItsShadowAndUndoPutsItBack) {
  Driver viewer = viewing(ball_scene());
  const Vec3 moved{1.5, -1, 3};
  const Vec3 old_shadow = shadow_from(lamp_position) + Vec3{0.6, 0, 0};
  const Vec3 new_shadow = shadow_from(moved) - Vec3{0.6, 0, 0};
  const auto geometry = viewer.workspace.picture().renderer;
  EXPECT_EQ(traced_at(viewer, old_shadow), black);
  viewer.drag(viewer.where(lamp_position), viewer.where(moved));
  EXPECT_TRUE(is_near(viewer.workspace.stage().lights[0].position, moved, 0.05));
  EXPECT_EQ(traced_at(viewer, new_shadow), black);
  EXPECT_GT(traced_at(viewer, old_shadow).g, 0.5);
  EXPECT_EQ(geometry_of(viewer), &geometry->setup().accelerator());
  viewer.key("Ctrl+Z");
  EXPECT_EQ(traced_at(viewer, old_shadow), black);
  EXPECT_FALSE(viewer.workspace.document()->has_unsaved_edits()) << "a drag is one step";
}

TEST(Editing, LayersAndPatternsAreEditedUndoneAndSaved) {
  Driver viewer = viewing(ball_scene(surface(white, 0, 1)));
  viewer.settle();
  viewer.click(viewer.where(ball_center));
  viewer.settle();
  EXPECT_THROW(viewer.find<QWidget>("Coat roughness"), Error);
  viewer.find<QAbstractButton>("Clearcoat").click();
  viewer.type_into("Coat roughness", "0.25");
  viewer.choose("Texture", "Checker");
  viewer.settle();
  viewer.type_into("Size", "3");
  viewer.choose("Model", "Volume");
  EXPECT_GT(traced_at(viewer, ball_center).r, 0) << "the fog is lit";
  EXPECT_EQ(viewer.workspace.picture().renderer->setup().geometry().volumes.size(), 1);
  EXPECT_NO_THROW(viewer.find<QWidget>("Scattering 0"));
  viewer.key("Ctrl+Z");
  viewer.key("Ctrl+S");
  Diagnostics diagnostics;
  const scene::Description saved = load_scene(scratch("viewer/scene.scn"), diagnostics);
  const scene::Material& material = saved.materials[{saved.materials.size() - 1}];
  EXPECT_EQ(material.layers->clearcoat_roughness, 0.25);
  ASSERT_TRUE(material.color_map);
  EXPECT_NEAR(saved.texture_maps[material.color_map].frame.x.x, 3, 1e-9);
}

TEST(Editing, ALightFollowsTheMouseUntilAClick) {
  Driver viewer = viewing(ball_scene());
  const auto light_on_screen = [&] {
    return viewer.where(viewer.workspace.stage().lights[0].position);
  };
  viewer.key("M");
  viewer.hover({250, 60});
  EXPECT_LE((light_on_screen() - QPoint(250, 60)).manhattanLength(), 2);
  viewer.click({250, 60});
  viewer.hover({50, 60});
  EXPECT_LE((light_on_screen() - QPoint(250, 60)).manhattanLength(), 2);
}

TEST(Editing, AClickSelectsAndTheFormChangesThatObjectAlone) {
  Driver viewer = viewing(ball_scene() + sphere(0.5, {-2.5, -1, 0.5}, matte(red)));
  const auto geometry = viewer.workspace.picture().renderer;
  paint_ball_green(viewer);
  const QModelIndex row = viewer.find<QTreeView>().currentIndex();
  EXPECT_EQ(row.data().toString(), "Sphere");
  EXPECT_EQ(row.siblingAtColumn(1).data().toString().trimmed(), "line 5");
  EXPECT_TRUE(ball_is(viewer, green));
  EXPECT_EQ(traced_at(viewer, {-2.5, -1.3, 0.9}).g, 0) << "its equal neighbour is still red";
  EXPECT_EQ(geometry_of(viewer), &geometry->setup().accelerator());
  viewer.key("Ctrl+Z");
  viewer.key("Ctrl+Z");
  EXPECT_TRUE(ball_is(viewer, red));
  viewer.key("Ctrl+Shift+Z");
  EXPECT_TRUE(ball_is(viewer, {1, 1, 0}));
}

TEST(Editing, SaveAsWritesWhatIsShownAndKeepsWhatItDoesNotKnow) {
  const std::string foreign = "<!-- mine --><Smoke puffs=\"3\"><Wind/></Smoke>";
  Driver viewer = viewing(ball_scene() + foreign);
  viewer.choose("Fog", "Linear");
  viewer.type_into("End", "25,5");
  paint_ball_green(viewer);
  viewer.type_into("Position 0", "1.25");
  viewer.type_into("Scale 2", "0.5");
  viewer.type_into("Transparent 2", "0.5");
  const std::string by_hand = camera(eye, ball_center) + lamp(lamp_position) +
                              floor_at(0, matte(white)) +
                              tag("Sphere", "",
                                  at({1.25, 0, 1}, xyz("scale", {1, 1, 0.5})) +
                                      matte(green, rgb("TransparentColor", {0, 0, 0.5F}))) +
                              tag("Fog", "start='0' end='25.5'", rgb("Color", grey(0.7F)));
  const Image expected = picture(by_hand, sized(320, 240));
  EXPECT_EQ(differing(viewer.traced(), expected), 0);

  const fs::path saved = scratch("viewer/elsewhere/saved.scn");
  Driver::answer_with_file(saved);
  viewer.key("Ctrl+Shift+S");
  Diagnostics diagnostics;
  EXPECT_EQ(differing(rendered(load_scene(saved, diagnostics), sized(320, 240)).image, expected),
            0);
  EXPECT_TRUE(mentions(read_text(saved), foreign));
  viewer.settle();
  EXPECT_EQ(viewer.window.windowTitle(), "saved.scn — Lancer");
  viewer.key("Ctrl+Z");
  EXPECT_GT(differing(viewer.traced(), expected), 0) << "saving keeps the history";
}

TEST(Editing, ClosingWithUnsavedEditsAsksFirst) {
  Driver viewer = viewing(ball_scene());
  paint_ball_green(viewer);
  Driver::answer_with(QMessageBox::Cancel);
  viewer.key("Ctrl+Q");
  EXPECT_TRUE(viewer.window.isVisible());
  Driver::answer_with(QMessageBox::Save);
  viewer.key("Ctrl+Q");
  EXPECT_FALSE(viewer.window.isVisible());
  EXPECT_TRUE(mentions(read_text(scratch("viewer/scene.scn")), R"(red="0" green="1")"));
}

TEST(Files, ASaveReloadsAndABrokenOneKeepsTheLastGoodScene) {
  Driver viewer = viewing(ball_scene());
  viewer.drag({200, 200}, {230, 200});
  viewer.settle();
  const scene::View view = viewer.pane().view();
  const auto wait_for_ball = [&](Rgb hue) {
    Driver::wait_for([&] { return ball_is(viewer, hue); }, "the reload");
  };
  scene_file(ball_scene(matte(blue)));
  wait_for_ball(blue);
  EXPECT_EQ(viewer.pane().view().world_from_camera, view.world_from_camera);

  scene_file(ball_scene() + "<Sphere radius='big'/>");
  auto* banner = viewer.window.findChild<QWidget*>("banner");
  Driver::wait_for([&] { return banner->isVisible(); }, "the diagnostic");
  EXPECT_TRUE(
      mentions(viewer.find<QPlainTextEdit>().toPlainText().toStdString(), "scene.scn:6:17: error"));
  EXPECT_TRUE(ball_is(viewer, blue));

  // As editors do that write a new file and rename it.
  for (const Rgb hue : {green, red}) {
    fs::rename(scene_file(ball_scene(matte(hue)), "viewer/next.tmp"), scratch("viewer/scene.scn"));
    wait_for_ball(hue);
  }
  EXPECT_FALSE(banner->isVisible());
}

TEST(Files, ASaveDoesNotDiscardEditsUnasked) {
  Driver viewer = viewing(ball_scene());
  paint_ball_green(viewer);
  scene_file(ball_scene(matte(blue)));
  auto* banner = viewer.window.findChild<QWidget*>("banner");
  Driver::wait_for([&] { return banner->isVisible(); }, "the notice");
  EXPECT_TRUE(ball_is(viewer, green));
  banner->findChild<QPushButton*>()->click();
  EXPECT_TRUE(ball_is(viewer, blue));
}

TEST(Files, AChangedTextureReloadsToo) {
  write_bytes_image("viewer/skin.png", 1, 1, 3, {255, 0, 0});
  Driver viewer = viewing(ball_scene(matte(white, "<Texture file='skin.png'/>")));
  EXPECT_TRUE(ball_is(viewer, red));
  write_bytes_image("viewer/skin.png", 2, 1, 3, {0, 0, 255, 0, 0, 255});
  Driver::wait_for([&] { return ball_is(viewer, blue); }, "the new texture");
}

TEST(Files, TheLabsKeysOpenRenderAndSnapshot) {
  Driver viewer = viewing(sphere(1, {}));
  Driver::answer_with_file(scene_file(ball_scene(), "viewer/other.scn"));
  viewer.key("L");
  EXPECT_TRUE(ball_is(viewer, red));
  viewer.drag({200, 200}, {120, 200});
  viewer.key("I");
  const auto written_by = [&](const QString& key) {
    const fs::path path = scratch("viewer/" + key.toStdString() + ".png");
    viewer.settle();
    Driver::answer_with_file(path);
    viewer.key(key);
    Driver::wait_for([&] { return !viewer.models.final_render.is_running(); }, "the render");
    return to_image(read_bitmap(path));
  };
  EXPECT_EQ(differing(written_by("S"), picture(ball_scene())), 0);
  for (const char* key : {"Shift+S", "Ctrl+E"}) {
    const Image written = written_by(key);
    EXPECT_EQ(differing(written, viewer.traced()), 0) << key;
  }
}

TEST(Files, ARenderShowsProgressAndCanBeCancelled) {
  const Options endless = unbiased(1 << 20, 160);
  Driver viewer = viewing(ball_scene(), endless);
  Driver::answer_with_file(scratch("viewer/never.png"));
  viewer.key("S");
  EXPECT_TRUE(viewer.find<QProgressBar>().isVisible());
  viewer.push("cancel");
  EXPECT_FALSE(viewer.models.final_render.is_running());
  EXPECT_FALSE(fs::exists(scratch("viewer/never.png")));
}

}  // namespace
}  // namespace lancer::test
