#include <QDialog>
#include <QLabel>
#include <QMenuBar>
#include <QSlider>

#include "fixture.h"
#include "support/simulator.h"

namespace lancer::test {
namespace {

Vec3 eye_of(Driver& viewer) {
  viewer.settle();
  return viewer.pane().view().world_from_camera.origin;
}

TEST(View, ShowsWhatRenderWrites) {
  Driver viewer = viewing(ball_scene());
  EXPECT_EQ(differing(viewer.traced(), picture(ball_scene(), sized(320, 240)), 0.01), 0);
  const QPoint on_ball = viewer.where(ball_center);
  const QColor on_screen = viewer.pane().grab().toImage().pixelColor(on_ball);
  EXPECT_NEAR(on_screen.red(), 255 * color_at(viewer.traced(), on_ball).r, 0.51);
  EXPECT_TRUE(
      mentions(viewer.find<QLabel>("figures").text().toStdString(), "320 × 240  ·  1 sample"));
}

TEST(View, OrbitsPansAndZoomsAboutItsPivot) {
  Driver viewer = viewing(ball_scene());
  viewer.drag({200, 200}, {100, 200});
  const Vec3 orbited = eye_of(viewer);
  EXPECT_NEAR(length(orbited - ball_center), length(eye - ball_center), 1e-9);
  EXPECT_NEAR(orbited.z, eye.z, 1e-9);
  EXPECT_GT(orbited.x, 1) << "dragging to the left turns the scene to the left";

  viewer.drag({200, 200}, {240, 180}, Qt::RightButton);
  viewer.settle();
  EXPECT_LE((viewer.where(ball_center) - QPoint(200, 100)).manhattanLength(), 2);
  const double before = length(eye_of(viewer) - ball_center);
  viewer.wheel({200, 100}, 3);
  EXPECT_LT(length(eye_of(viewer) - ball_center), 0.8 * before);
  EXPECT_LE((viewer.where(ball_center) - QPoint(200, 100)).manhattanLength(), 2);
}

TEST(View, FramesEverything) {
  Driver viewer = viewing(ball_scene() + sphere(1, {30, 5, 1}));
  viewer.key("F");
  viewer.settle();
  for (const Vec3 end : {Vec3{-1, 0, 1}, Vec3{31, 5, 1}})
    EXPECT_TRUE(viewer.pane().rect().contains(viewer.where(end)));
  EXPECT_GT(viewer.where({31, 5, 1}).x() - viewer.where({-1, 0, 1}).x(), 220);
}

TEST(View, FunctionKeysStoreAndRecallViews) {
  Driver viewer = viewing(ball_scene());
  viewer.drag({200, 200}, {100, 180});
  const Vec3 stored = eye_of(viewer);
  viewer.key("Alt+F7");
  viewer.key("F1");
  EXPECT_TRUE(is_near(eye_of(viewer), eye));
  viewer.key("F8");
  EXPECT_TRUE(is_near(eye_of(viewer), eye)) << "nothing is stored there";
  viewer.key("F7");
  EXPECT_TRUE(is_near(eye_of(viewer), stored));
}

TEST(View, ControlsGiveThePicturesOfTheirOptions) {
  Driver viewer = viewing(ball_scene());
  Options options = sized(320, 240, Shading::diffuse);
  viewer.choose("Shading", "2 Diffuse");
  EXPECT_EQ(differing(viewer.traced(), picture(ball_scene(), options)), 0);

  viewer.choose("Section", "−y");
  viewer.find<QSlider>("Section position").setValue(250);
  options.section = {{0, -1, 0}, -0.501};
  EXPECT_EQ(differing(viewer.traced(), picture(ball_scene(), options)), 0);

  viewer.type_into("Depth", "0");
  EXPECT_EQ(mean_of(viewer.traced()), black);
}

TEST(View, ExposureChangesTheScreenAndKeepsThePicture) {
  Driver viewer = viewing(ball_scene());
  const Image* before = &viewer.traced();
  const QPoint on_floor = viewer.where({-2, -3, 0});
  viewer.type_into("Exposure", "-1");
  EXPECT_EQ(&viewer.traced(), before);
  EXPECT_NEAR(viewer.pane().grab().toImage().pixelColor(on_floor).red(),
              127.5 * color_at(*before, on_floor).r, 0.51);
}

TEST(View, PathModeStartsWithADraftAndEndsAsTheDenoisedRender) {
  Driver viewer = viewing(ball_scene());
  viewer.settle();
  std::vector<live::Picture> seen;
  QObject::connect(&viewer.workspace, &viewer::Workspace::picture_changed,
                   [&] { seen.push_back(viewer.workspace.picture()); });
  viewer.choose("Mode", "Path");
  Options options = sized(320, 240);
  options.mode = scene::Mode::path;
  EXPECT_EQ(differing(viewer.traced(), picture(ball_scene(), options)), 0);
  EXPECT_LT(seen.front().image->width(), 320);
  EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &live::Picture::samples));
  EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &live::Picture::is_denoised));
  EXPECT_TRUE(mentions(viewer.find<QLabel>("figures").text().toStdString(), "denoised"));
}

TEST(View, PathsAreTracedOnTheGpuWhenAskedAndItsFailureIsShown) {
  load_simulator();
  Options options{.mode = scene::Mode::path, .samples = 4, .plain = true};
  Driver viewer = viewing(ball_scene(), options);
  viewer.traced();
  viewer.workspace.use_gpu(true);
  options.view.size = ImageSize{320, 240};
  EXPECT_TRUE(std::ranges::equal(viewer.traced().pixels(),
                                 picture(ball_scene(), on_gpu(options)).pixels()));
  EXPECT_LE(differing(viewer.traced(), picture(ball_scene(), options), 2), 320 * 240 / 200);

  const Simulated none("GPUS", "0");
  QString failure;
  QObject::connect(&viewer.workspace, &viewer::Workspace::failed, &viewer.window,
                   [&](const QString& message) { failure = message; });
  viewer.workspace.use_gpu(true);
  Driver::wait_for([&] { return failure.contains("no GPU"); }, "the refusal");
}

TEST(View, TheMagnifierEnlargesThePixelUnderThePointer) {
  Driver viewer = viewing(ball_scene());
  viewer.settle();
  const QPoint at = viewer.where(ball_center);
  const QRgb pixel = viewer.pane().grab().toImage().pixel(at);
  const auto count_alike = [&] {
    const QImage image = viewer.pane().grab().toImage();
    int count = 0;
    for (int i = 0; i < 320 * 240; ++i) count += image.pixel(i % 320, i / 320) == pixel ? 1 : 0;
    return count;
  };
  const int before = count_alike();
  viewer.key("Z");
  viewer.hover(at);
  EXPECT_GT(count_alike(), before + 100);
}

int pixels_changed_by(Driver& viewer, const QString& key, viewer::Pane& pane, QRect area) {
  viewer.settle();
  const QImage before = pane.snapshot();
  viewer.key(key);
  const QImage after = pane.snapshot();
  viewer.key(key);
  int count = 0;
  for (int y = area.top(); y <= area.bottom(); ++y) {
    for (int x = area.left(); x <= area.right(); ++x)
      count += before.pixel(x, y) != after.pixel(x, y) ? 1 : 0;
  }
  return count;
}

TEST(Overlays, AreDrawnInBothViewsAndHiddenByWhatIsInFront) {
  // Seen from behind the ball, whose far side hides the middle of the camera's image plane.
  Driver viewer = viewing(camera({0, -9, 0}, {}) + lamp({0, 9, 0}) + sphere(1, {}));
  viewer.key("2");
  viewer.resize_panes({642, 240});
  viewer.drag({10, 200}, {10 + static_cast<int>(pi / 0.007), 200});
  viewer.settle();
  const QRect on_ball(150, 110, 20, 20);
  for (viewer::Pane* pane : {&viewer.pane(), &viewer.window.panes().preview()}) {
    for (const char* key : {"C", "R"}) {
      EXPECT_EQ(pixels_changed_by(viewer, key, *pane, on_ball), 0) << key;
      EXPECT_GT(pixels_changed_by(viewer, key, *pane, pane->rect()), 500) << key;
    }
    EXPECT_GT(pixels_changed_by(viewer, "N", *pane, pane->rect()), 20);
  }
}

TEST(Menus, HoldTheLabsKeysAndHelpListsThem) {
  Driver viewer = viewing(ball_scene());
  QStringList keys;
  for (const QMenu* menu : viewer.window.menuBar()->findChildren<QMenu*>()) {
    for (const QAction* action : menu->actions()) {
      for (const QKeySequence& key : action->shortcuts()) keys.append(key.toString());
    }
  }
  for (const char* key :
       {"L", "S", "Shift+S", "Ctrl+S", "Ctrl+E", "F1", "F12", "Alt+F1", "Alt+F12", "C", "H"})
    EXPECT_TRUE(keys.contains(key)) << key;
  EXPECT_EQ(keys.removeDuplicates(), 0);
  viewer.key("H");
  QString help;
  for (const QLabel* label : viewer.find<QDialog>("help").findChildren<QLabel*>())
    help += label->text();
  for (const char* phrase : {"Shift+click", "Shift+S", "Alt+F1 … Alt+F12"})
    EXPECT_TRUE(mentions(help.toStdString(), phrase));
}

}  // namespace
}  // namespace lancer::test
