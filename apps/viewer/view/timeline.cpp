#include "view/timeline.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include "base/limits.h"
#include "scene/animation.h"
#include "scene/rig.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr int frames_a_turn = 200;

}  // namespace

Timeline::Timeline(Workspace& workspace)
    : workspace_(workspace),
      play_(addAction("&Play", Qt::Key_A)),
      turntable_(addAction("&Turntable", Qt::Key_T)),
      slider_(new QSlider(Qt::Horizontal)),
      number_(plain_label({}, "quiet")) {
  for (QAction* action : actions()) action->setCheckable(true);
  for (const auto& [name, key, step] :
       {std::tuple{"P&revious Frame", Qt::Key_Comma, -1}, {"&Next Frame", Qt::Key_Period, 1}})
    connect(addAction(name, key), &QAction::triggered, slider_,
            [this, step] { slider_->setValue(slider_->value() + step); });
  auto* button = new QToolButton;
  button->setDefaultAction(play_);
  slider_->setObjectName("Frame");
  slider_->setFocusPolicy(Qt::TabFocus);
  number_->setMinimumWidth(fontMetrics().horizontalAdvance("Frame 0000 of 0000"));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(8, 4, 8, 4);
  row->addWidget(button);
  row->addWidget(slider_, 1);
  row->addWidget(number_);

  connect(play_, &QAction::toggled, this, &Timeline::play);
  connect(turntable_, &QAction::triggered, this, &Timeline::turn);
  connect(&ticks_, &QTimer::timeout, this, &Timeline::advance);
  connect(slider_, &QSlider::valueChanged, &workspace, &Workspace::set_frame);
  connect(slider_, &QSlider::sliderPressed, this, [this] { play_->setChecked(false); });
  connect(&workspace, &Workspace::options_changed, this, &Timeline::show_state);
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    last_key_ = std::min<double>(last_key_time(workspace_.description()), limits::frame);
    show_state();
  });
  show_state();
}

void Timeline::show_state() {
  const job::Options& options = workspace_.options();
  const int last =
      options.turntable ? *options.turntable - 1 : static_cast<int>(std::ceil(last_key_));
  const QSignalBlocker quiet(slider_);
  slider_->setMaximum(last);
  slider_->setValue(static_cast<int>(options.frame.value_or(0)));
  number_->setText(QString("Frame %1 of %2").arg(slider_->value()).arg(last));
  turntable_->setChecked(options.turntable.has_value());
  play_->setEnabled(last > 0);
  if (last == 0) play_->setChecked(false);
  setVisible(last > 0);
}

void Timeline::play(bool is_on) {
  start_frame_ = slider_->value();
  since_start_ = {};
  is_on ? ticks_.start(static_cast<int>(1000 / scene::frames_per_second / 4)) : ticks_.stop();
}

/// It keeps time, and so skips the frames that a slow scene has no time for.
void Timeline::advance() {
  const auto played = static_cast<int>(scene::frames_per_second * since_start_.seconds());
  slider_->setValue((start_frame_ + played) % (slider_->maximum() + 1));
}

void Timeline::turn(bool is_on) {
  if (const std::optional<scene::View> own = workspace_.own_view()) workspace_.set_view(*own);
  workspace_.set_frame(0);
  workspace_.change_options([&](job::Options& options) {
    options.turntable = is_on ? std::optional(frames_a_turn) : std::nullopt;
  });
  play_->setChecked(is_on);
}

}  // namespace lancer::viewer
