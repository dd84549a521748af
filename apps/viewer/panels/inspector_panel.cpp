#include "panels/inspector_panel.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include "inspect/words.h"
#include "panels/ray_tree.h"
#include "panels/sample_chart.h"
#include "panels/strip_chart.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

/// A row such as "‹ Sample 3 of 16 ›      Brightest".
QWidget* stepper(QAction* back, QLabel* label, QAction* forth, QAction* extra) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(0, 0, 0, 0);
  const auto add_button = [&](QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    layout->addWidget(button);
  };
  add_button(back);
  layout->addWidget(label);
  add_button(forth);
  layout->addStretch();
  add_button(extra);
  return row;
}

QLabel* legend() {
  using kernel::RayKind;
  QString text;
  const auto add = [&](QColor color, const char* mark, const QString& name) {
    text += QString("<nobr><font color='%1'>%2</font>&nbsp;%3</nobr> &nbsp; ")
                .arg(color.name(), mark, name);
  };
  for (const RayKind kind : {RayKind::camera, RayKind::mirrored, RayKind::refracted,
                             RayKind::scattered, RayKind::guided})
    add(colors::of(kind), "━", to_qt(inspect::name_of(kind)));
  add(colors::lit, "╍", "reaches a light");
  add(colors::blocked, "╍", "blocked");
  add(Qt::white, "━", "normal");
  auto* label = new QLabel(text);
  label->setProperty("look", "quiet");
  label->setWordWrap(true);
  label->setContentsMargins(10, 6, 10, 8);
  return label;
}

/// Forty strips would push the tree out of the panel.
QWidget* scrolling_strips(Inspection& inspection) {
  auto* chart = new StripChart(inspection);
  auto* area = new QScrollArea;
  area->setWidget(chart);
  area->setWidgetResizable(true);
  area->setFrameStyle(QFrame::NoFrame);
  QObject::connect(&inspection, &Inspection::changed, area,
                   [=] { area->setFixedHeight(std::min(chart->height(), 280)); });
  return area;
}

}  // namespace

QWidget* make_inspector_panel(Models& models, const InspectorActions& actions) {
  Inspection& inspection = models.inspection;
  QLabel* color = plain_label();
  QLabel* title = plain_label({}, "heading");
  QLabel* value = plain_label({}, "quiet");
  QLabel* sample = plain_label();
  QLabel* bounce = plain_label();
  value->setTextInteractionFlags(Qt::TextSelectableByMouse);

  QWidget* samples =
      stepper(actions.previous_sample, sample, actions.next_sample, actions.brightest);
  auto* chart = new SampleChart(inspection);

  auto* top = new QGridLayout;
  top->setContentsMargins(10, 4, 10, 6);
  top->setVerticalSpacing(3);
  top->setHorizontalSpacing(10);
  top->addWidget(color, 0, 0, 2, 1);
  top->addWidget(title, 0, 1);
  top->addWidget(value, 1, 1);
  top->addWidget(samples, 2, 0, 1, 2);
  top->addWidget(chart, 3, 0, 1, 2);
  top->addWidget(stepper(actions.step_back, bounce, actions.step_forth, actions.side_view), 4, 0, 1,
                 2);
  top->setColumnStretch(1, 1);
  auto* panel = new QWidget;
  auto* layout = new QVBoxLayout(panel);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(new RayTree(inspection, models.workspace), 1);
  layout->addWidget(scrolling_strips(inspection));
  layout->addWidget(legend());

  const auto show_report = [=, &inspection, &workspace = models.workspace] {
    const inspect::Report* report = inspection.report();
    for (QWidget* part : {samples, static_cast<QWidget*>(chart)})
      part->setVisible(report != nullptr && report->samples.size() > 1);
    color->setVisible(report != nullptr);
    if (report == nullptr) {
      title->setText(inspection.is_recording() ? "Recording…" : "No pixel is inspected");
      value->setText("Shift+click the picture to see a pixel's rays.");
      bounce->clear();
      return;
    }
    color->setPixmap(
        swatch(on_screen(report->color, workspace.view_transform(workspace.picture())), 42));
    title->setText(QString("Pixel %1, %2 of %3 × %4%5")
                       .arg(report->x)
                       .arg(report->y)
                       .arg(report->view.camera.size.width)
                       .arg(report->view.camera.size.height)
                       .arg(inspection.is_recording() ? "  (recording…)" : ""));
    value->setText(
        to_qt(inspect::to_text(report->color) + "  from " + inspect::samples_of(*report)));
    sample->setText(
        QString("Sample %1 of %2").arg(inspection.sample() + 1).arg(report->samples.size()));
    bounce->setText(QString("Rays to depth %1 of %2")
                        .arg(inspection.last_bounce() + 1)
                        .arg(inspection.deepest_bounce() + 1));
  };
  show_report();
  QObject::connect(&inspection, &Inspection::changed, panel, show_report);
  return panel;
}

}  // namespace lancer::viewer
