// Works the real window and prints what it measures, a name and a value on each line. It leaves a
// timed picture in OUTPUT.png, and prints the arguments with which `lancer render` should match it.
//
//   lancer_viewer_bench light|camera|edits SCENE OUTPUT

#include <QApplication>
#include <QTest>
#include <QTimer>

#include <fmt/format.h>

#include "base/stopwatch.h"
#include "driver.h"
#include "formats/save.h"
#include "live/navigation.h"
#include "theme.h"

namespace lancer::bench {
namespace {

using test::Driver;

constexpr QSize full_size{1280, 720};

void leave_for_checking(const live::Picture& picture, const std::string& output) {
  const render::Setup& setup = picture.renderer->setup();
  const auto& [file, description] = picture.request->version;
  write_image(output + ".png", *picture.image, setup.view_transform);
  save_scene(*file, description, output + ".scn");
  const Vec3 eye = setup.view.world_from_camera.origin;
  const Vec3 target = eye - setup.view.world_from_camera.z;
  const Vec3 up = setup.view.world_from_camera.y;
  fmt::print(
      "arguments --size={}x{} --eye={},{},{} --target={},{},{} --up={},{},{} --fov={} --samples=1 "
      "--no-denoise --mode={}\n",
      picture.image->width(), picture.image->height(), eye.x, eye.y, eye.z, target.x, target.y,
      target.z, up.x, up.y, up.z, degrees(setup.view.camera.field_of_view),
      setup.mode == scene::Mode::path ? "path" : "classic");
}

/// The milliseconds from an action until a picture of its result has been painted.
double time_to_paint(Driver& viewer, const std::function<void()>& action) {
  QEventLoop loop;
  QObject::connect(&viewer.pane(), &viewer::Pane::painted, &loop, [&] {
    if (viewer.workspace.is_up_to_date()) loop.quit();
  });
  const Stopwatch stopwatch;
  action();
  loop.exec();
  return 1000 * stopwatch.seconds();
}

/// The light follows a mouse that reports 125 times a second. Only pictures of the full size count.
void move_light(const std::string& scene, const std::string& output) {
  constexpr int warming_seconds = 1;
  constexpr int seconds = 5;
  Driver viewer(scene, full_size);
  viewer.settle();
  viewer.key("M");
  const Stopwatch clock;
  QTimer mouse;
  QObject::connect(&mouse, &QTimer::timeout, [&] {
    const double turn = 2 * clock.seconds();
    viewer.hover(QPointF(640 + 400 * std::cos(turn), 250 + 200 * std::sin(turn)).toPoint());
  });
  int frames = 0;
  live::Picture last;
  QEventLoop loop;
  QObject::connect(&viewer.pane(), &viewer::Pane::painted, &loop, [&] {
    if (clock.seconds() < warming_seconds ||
        viewer.pane().picture().image->width() != full_size.width())
      return;
    last = viewer.pane().picture();
    ++frames;
  });
  mouse.start(8);
  QTimer::singleShot(1000 * (warming_seconds + seconds), Qt::PreciseTimer, &loop,
                     &QEventLoop::quit);
  loop.exec();
  fmt::print("frames_a_second {}\n", frames / (clock.seconds() - warming_seconds));
  leave_for_checking(frames > 0 ? last : viewer.pane().picture(), output);
}

/// Each move comes after a longer rest, and so interrupts another stage of refining or denoising.
void move_camera(const std::string& scene, const std::string& output) {
  Driver viewer(scene, full_size, {.mode = scene::Mode::path});
  std::vector<double> times;
  QPoint pointer{300, 600};
  viewer.press(pointer);
  for (int move = 0; move < 20; ++move) {
    QTest::qWait(100 + 8 * move * move);
    times.push_back(time_to_paint(viewer, [&] { viewer.hover(pointer += QPoint(6, 0)); }));
  }
  std::ranges::sort(times);
  fmt::print("median_milliseconds {}\nworst_milliseconds {}\n", times[times.size() / 2],
             times.back());
  leave_for_checking(viewer.pane().picture(), output);
}

void make_edits(const std::string& scene, const std::string& output) {
  Driver viewer(scene, full_size);
  const auto first = viewer.workspace.picture().renderer;
  int rebuilds = 0;
  const auto edit = [&](const QString& field) {
    for (int step = 1; step <= 5; ++step) {
      time_to_paint(viewer, [&] { viewer.type_into(field, QString::number(0.11 * step)); });
      rebuilds += &viewer.workspace.picture().renderer->setup().accelerator() ==
                          &first->setup().accelerator()
                      ? 0
                      : 1;
    }
  };
  viewer.settle();
  viewer.click({640, 360});
  edit("Diffuse 0");
  edit("Mirror 1");
  viewer.workspace.select(
      {scene::Description::root, viewer.workspace.stage().light_objects.back().id});
  edit("Colour 2");
  edit("Position 0");
  viewer.settle();
  fmt::print("rebuilds {}\n", rebuilds);
  leave_for_checking(viewer.pane().picture(), output);
}

}  // namespace
}  // namespace lancer::bench

int main(int count, char** arguments) try {
  namespace bench = lancer::bench;
  const QApplication application(count, arguments);
  lancer::viewer::apply_theme();
  const std::vector<std::string> words(arguments, arguments + count);
  const std::map<std::string, decltype(&bench::move_light)> jobs{
      {"light", bench::move_light}, {"camera", bench::move_camera}, {"edits", bench::make_edits}};
  jobs.at(words.at(1))(words.at(2), words.at(3));
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
