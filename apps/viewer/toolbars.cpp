#include "toolbars.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QToolBar>

#include "job/options/choices.h"
#include "job/options/table.h"
#include "panels/section_control.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

using job::Options;
using kernel::Shading;

QToolBar* new_toolbar(QMainWindow& window, const QString& name) {
  QToolBar* bar = window.addToolBar(name);
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  return bar;
}

template <class Widget>
Widget* add_control(QToolBar* bar, const QString& label, const QString& tip) {
  auto* widget = new Widget;
  widget->setObjectName(label);
  widget->setToolTip(tip);
  widget->setFocusPolicy(Qt::TabFocus);
  bar->addWidget(plain_label(" " + label));
  bar->addWidget(widget);
  return widget;
}

template <class Spin>
Spin* add_spin(QToolBar* bar, const QString& label, const QString& tip, QWidget& home) {
  auto* spin = add_control<Spin>(bar, label, tip);
  spin->setFocusPolicy(Qt::ClickFocus);
  spin->setKeyboardTracking(false);
  spin->setLocale(QLocale::c());
  spin->setFixedWidth(spin->fontMetrics().horizontalAdvance("Auto") + 36);
  // While it has the keyboard, the letters that are commands would be typed into it.
  QObject::connect(spin, &Spin::editingFinished, &home, [spin, &home] {
    if (spin->hasFocus()) home.setFocus();
  });
  return spin;
}

/// Its lowest value, just under the range, stands for the scene's own choice.
void add_count(QToolBar* bar, Workspace& workspace, QWidget& home, const QString& label,
               const QString& tip, std::optional<int> Options::* member, job::Range range) {
  const auto low = static_cast<int>(range.low);
  auto* spin = add_spin<QSpinBox>(bar, label, tip, home);
  spin->setRange(low - 1, static_cast<int>(range.high));
  spin->setSpecialValueText("Auto");
  const auto show = [=, &workspace] {
    const QSignalBlocker quiet(spin);
    spin->setValue((workspace.options().*member).value_or(low - 1));
  };
  show();
  QObject::connect(&workspace, &Workspace::options_changed, spin, show);
  QObject::connect(spin, &QSpinBox::valueChanged, &workspace, [=, &workspace](int value) {
    workspace.change_options([&](Options& options) {
      options.*member = value < low ? std::nullopt : std::optional(value);
    });
  });
}

QString capitalised(std::string_view word) {
  const QString text = to_qt(std::string(word));
  return text.left(1).toUpper() + text.mid(1);
}

template <class Choices, class Value>
int index_of(const Choices& choices, Value value) {
  return static_cast<int>(std::ranges::find(choices, value, &Choice<Value>::value) -
                          choices.begin());
}

void add_mode_and_step(QToolBar* bar, Workspace& workspace) {
  auto* mode = add_control<QComboBox>(bar, "Mode", "How light is computed (P)");
  for (const auto& choice : job::modes) mode->addItem(capitalised(choice.word));
  auto* step =
      add_control<QComboBox>(bar, "Shading", "The picture at each step of the lab, or data");
  step->addItem("Full");
  for (const auto& [word, shading] : job::shadings) {
    const QString number = shading <= Shading::textures ? QString::number(step->count()) + " " : "";
    step->addItem(shading == Shading::uv ? "u, v" : number + capitalised(word));
  }
  const auto show = [=, &workspace] {
    const Options& options = workspace.options();
    const scene::Description none;
    mode->setCurrentIndex(index_of(
        job::modes,
        mode_for(workspace.document() == nullptr ? none : workspace.description(), options)));
    step->setCurrentIndex(options.shading ? index_of(job::shadings, *options.shading) + 1 : 0);
  };
  show();
  QObject::connect(&workspace, &Workspace::options_changed, bar, show);
  QObject::connect(&workspace, &Workspace::scene_replaced, bar, show);
  QObject::connect(mode, &QComboBox::activated, &workspace, [&](int index) {
    workspace.change_options([&](Options& options) {
      options.mode = job::modes[index].value;
      options.shading.reset();
    });
  });
  QObject::connect(step, &QComboBox::activated, &workspace, [&](int index) {
    workspace.change_options([&](Options& options) {
      options.shading = index == 0 ? std::nullopt : std::optional(job::shadings[index - 1].value);
    });
  });
}

void add_tracing_controls(QToolBar* bar, Workspace& workspace, QWidget& home) {
  add_mode_and_step(bar, workspace);
  auto* exposure = add_spin<QDoubleSpinBox>(bar, "Exposure", "In stops", home);
  const job::Range stops = job::range_of("--exposure");
  exposure->setRange(stops.low, stops.high);
  exposure->setDecimals(1);
  exposure->setSingleStep(0.5);
  exposure->setValue(workspace.options().exposure);
  QObject::connect(exposure, &QDoubleSpinBox::valueChanged, &workspace, &Workspace::set_exposure);
  add_count(bar, workspace, home, "Depth", "The most bounces", &Options::depth,
            job::range_of("--depth"));
  add_count(bar, workspace, home, "Samples", "In each pixel, once the view is at rest",
            &Options::samples, job::range_of("--samples"));
  bar->addWidget(plain_label(" Section"));
  bar->addWidget(new SectionControl(workspace));
}

void add_preview_controls(QToolBar* bar, Preview& preview) {
  auto* lighting = add_control<QComboBox>(bar, "OpenGL shading", "Where lighting is computed");
  lighting->addItems({"Flat", "Gouraud", "Per pixel"});
  lighting->setCurrentIndex(static_cast<int>(preview.settings().interpolation));
  QObject::connect(lighting, &QComboBox::activated, &preview, [&](int index) {
    preview.change_settings([&](PreviewSettings& settings) {
      settings.interpolation = static_cast<Interpolation>(index);
    });
  });
  auto* facets =
      add_control<QSlider>(bar, "Tessellation", "Facets along a side, or around half a turn");
  facets->setOrientation(Qt::Horizontal);
  facets->setRange(1, 128);
  facets->setFixedWidth(200);
  QLabel* count = plain_label();
  count->setFixedWidth(count->fontMetrics().horizontalAdvance("0000"));
  bar->addWidget(count);
  QObject::connect(facets, &QSlider::valueChanged, &preview, [count, &preview](int steps) {
    count->setNum(steps);
    preview.change_settings([&](PreviewSettings& settings) { settings.tessellation = steps; });
  });
  facets->setValue(preview.settings().tessellation);
  auto* shadows = new QCheckBox("Planar shadows");
  shadows->setObjectName(shadows->text());
  shadows->setFocusPolicy(Qt::TabFocus);
  shadows->setChecked(preview.settings().planar_shadows);
  bar->addWidget(shadows);
  QObject::connect(shadows, &QCheckBox::toggled, &preview, [&](bool is_on) {
    preview.change_settings([&](PreviewSettings& settings) { settings.planar_shadows = is_on; });
  });
}

}  // namespace

void add_toolbars(QMainWindow& window, Models& models, Panes& panes, const Actions& actions) {
  QToolBar* tracing = new_toolbar(window, "Tracing");
  tracing->addActions(actions.layouts);
  tracing->addSeparator();
  add_tracing_controls(tracing, models.workspace, panes);
  window.addToolBarBreak();
  QToolBar* preview = new_toolbar(window, "Preview");
  add_preview_controls(preview, models.preview);
  preview->hide();
  QObject::connect(&panes, &Panes::arranged, preview, [preview, &panes] {
    preview->setVisible(panes.arrangement() != Panes::Layout::traced);
  });
}

}  // namespace lancer::viewer
