#include <QTest>
#include <QTreeWidget>

#include "fixture.h"
#include "panels/strip_chart.h"
#include "theme.h"

namespace lancer::test {
namespace {

const inspect::Report& inspect_at(Driver& viewer, Vec3 point) {
  viewer.settle();
  viewer.click(viewer.where(point), Qt::ShiftModifier);
  viewer.settle();
  if (viewer.models.inspection.report() == nullptr) throw Error("no pixel is inspected");
  return *viewer.models.inspection.report();
}

std::string tree_text(Driver& viewer) {
  std::string text;
  for (QTreeWidgetItemIterator row(&viewer.find<QTreeWidget>("rays")); *row != nullptr; ++row)
    text += (*row)->text(0).toStdString() + "\n";
  return text;
}

bool shows(Driver& viewer, QColor color) {
  const QImage image = viewer.pane().snapshot();
  int count = 0;
  for (int i = 0; i < image.width() * image.height(); ++i) {
    const QColor pixel = image.pixelColor(i % image.width(), i / image.width());
    count += std::abs(pixel.red() - color.red()) + std::abs(pixel.green() - color.green()) +
                         std::abs(pixel.blue() - color.blue()) <
                     30
                 ? 1
                 : 0;
  }
  return count > 5;
}

Rgb mean_of_terms(const inspect::Report& report) {
  Rgb sum;
  for (const inspect::RayRecord& ray : report.rays) {
    for (const inspect::TermRecord& term : ray.terms) sum += term.value;
  }
  return 1.0 / static_cast<double>(report.samples.size()) * sum;
}

TEST(Inspector, ShiftClickShowsWhyAPixelIsInShadow) {
  Driver viewer = viewing(ball_scene(matte(blue)) + ambient(grey(0.25F)));
  const inspect::Report& report = inspect_at(viewer, {1.6, 0.3, 0});
  EXPECT_TRUE(is_near(report.color, grey(0.25F)));
  EXPECT_TRUE(is_near(mean_of_terms(report), viewer.traced().at(report.x, report.y).rgb));
  EXPECT_TRUE(mentions(tree_text(viewer), "Camera ray hits Plane, line 4"));
  EXPECT_TRUE(mentions(tree_text(viewer), "blocked by Sphere, line 5"));
  viewer.key("V");
  viewer.settle();
  EXPECT_TRUE(shows(viewer, viewer::colors::of(kernel::RayKind::camera)));
  EXPECT_TRUE(shows(viewer, viewer::colors::blocked));

  viewer.workspace.select({scene::Description::root, viewer.workspace.stage().light_objects[0].id});
  viewer.type_into("Position 0", "3");
  viewer.settle();
  EXPECT_TRUE(mentions(tree_text(viewer), "not blocked")) << "an edit records the pixel again";
}

TEST(Inspector, StepsBounceByBounceWithTheTreeLinked) {
  using kernel::RayKind;
  Driver viewer = viewing(ball_scene(glass(1.5)));
  const inspect::Report& report = inspect_at(viewer, {0.3, -0.9, 1.2});
  viewer::Inspection& inspection = viewer.models.inspection;
  viewer.key("V");
  viewer.key("Space");
  viewer.settle();
  EXPECT_EQ(inspection.shown_rays().size(), 1);
  EXPECT_FALSE(shows(viewer, viewer::colors::of(RayKind::refracted)));
  viewer.key("Space");
  EXPECT_EQ(inspection.shown_rays().size(), 3);
  EXPECT_TRUE(shows(viewer, viewer::colors::of(RayKind::refracted)));
  EXPECT_TRUE(shows(viewer, viewer::colors::of(RayKind::mirrored)));
  auto& tree = viewer.find<QTreeWidget>("rays");
  EXPECT_TRUE(mentions(tree.currentItem()->text(0).toStdString(), "Refracted ray hits Sphere"));

  viewer.click(viewer.where(report.rays[0].hit.value_or(inspect::HitRecord{}).position));
  EXPECT_EQ(tree.currentItem(), tree.topLevelItem(0));
  tree.collapseAll();
  QTest::mouseClick(tree.viewport(), Qt::LeftButton, {},
                    tree.visualItemRect(tree.topLevelItem(2)).center());
  EXPECT_EQ(report.rays[inspection.current_ray()].bounce, 2);
}

TEST(Inspector, PathSamplesAddUpAndTheBrightestIsAKeyAway) {
  Options options = unbiased(32);
  options.view.size.reset();
  Driver viewer = viewing(ball_scene() + ambient(grey(0.5F)), options);
  const inspect::Report& report = inspect_at(viewer, {0.4, -0.9, 0.6});
  ASSERT_EQ(report.samples.size(), 32);
  EXPECT_TRUE(is_near(mean_of_terms(report), viewer.traced().at(report.x, report.y).rgb));
  viewer::Inspection& inspection = viewer.models.inspection;
  viewer.key("Shift+Right");
  EXPECT_EQ(inspection.sample(), 1);
  auto& chart = viewer.find<QWidget>("samples");
  QTest::mouseClick(&chart, Qt::LeftButton, {}, {chart.width() - 1, 10});
  EXPECT_EQ(inspection.sample(), 31);
  viewer.key("B");
  for (const kernel::RayId sample : report.samples)
    EXPECT_GE(average(report.rays[inspection.current_ray()].total),
              average(report.rays[sample].total));
}

TEST(Inspector, APixelOfTheScenesCameraShowsABooleansStrips) {
  Driver viewer = viewing(camera({0, -5, 0}, {}, "xResolution='3' yResolution='3'") +
                          subtract(box(splat(2), {}) + sphere(0.5, {})));
  viewer.models.inspection.inspect_own_view({1, 1});
  viewer.settle();
  const viewer::StripChart* chart = nullptr;
  for (QWidget* widget : viewer.window.findChildren<QWidget*>()) {
    if (const auto* found = dynamic_cast<viewer::StripChart*>(widget)) chart = found;
  }
  ASSERT_TRUE(chart != nullptr && chart->isVisible() && chart->height() > 0);
  ASSERT_EQ(chart->strips().size(), 3);
  EXPECT_NEAR(chart->strips()[1].inside.at(0).enter, 4.5, 1e-9);
  EXPECT_EQ(chart->strips()[2].inside.size(), 2);
}

}  // namespace
}  // namespace lancer::test
