#include "view/status_bar.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "base/text.h"
#include "theme.h"

namespace lancer::viewer {

StatusBar::StatusBar(Models& models, Panes& panes) : figures_(plain_label()) {
  setSizeGripEnabled(false);
  QLabel* hint = plain_label();
  hint->setContentsMargins(8, 0, 0, 0);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  addWidget(hint, 1);
  const auto show_hint = [hint, &workspace = models.workspace] {
    hint->setText(workspace.light_follows_pointer()
                      ? "The light follows the mouse. Click to put it down."
                      : "Drag to orbit  ·  Click to select  ·  Shift+click to see a pixel's rays  "
                        "·  H for help");
  };
  show_hint();
  connect(&models.workspace, &Workspace::overlays_changed, this, show_hint);
  add_progress(models.final_render);
  figures_->setObjectName("figures");
  figures_->setContentsMargins(8, 0, 8, 0);
  addPermanentWidget(figures_);

  connect(&panes.traced(), &Pane::painted, this, [&] { note_frame(panes.traced().picture()); });
  connect(&panes.preview(), &Pane::painted, this, [&] {
    if (panes.traced().isHidden()) note_frame(panes.preview().picture());
  });
  // A pass that is not denoised adds samples without changing the picture.
  connect(&models.workspace, &Workspace::picture_changed, this, [&] {
    if (models.workspace.picture().is_denoised) note_frame(models.workspace.picture());
  });
}

void StatusBar::add_progress(FinalRender& render) {
  auto* bar = new QProgressBar;
  bar->setFormat("Rendering, %p%");
  bar->setFixedSize(200, fontMetrics().height() + 4);
  auto* cancel = new QToolButton;
  cancel->setObjectName("cancel");
  cancel->setText("Cancel");
  const auto show_both = [=](bool shown) {
    bar->setVisible(shown);
    cancel->setVisible(shown);
  };
  addPermanentWidget(bar);
  addPermanentWidget(cancel);
  show_both(false);
  connect(cancel, &QToolButton::clicked, &render, &FinalRender::cancel);
  connect(&render, &FinalRender::progressed, this, [=](double fraction_done) {
    bar->setValue(static_cast<int>(100 * fraction_done));
    show_both(true);
  });
  connect(&render, &FinalRender::ended, this, [=, this](const QString& news) {
    show_both(false);
    showMessage(news, 8000);
  });
}

/// In motion, the rate is that of the pictures that reach the screen. A lone picture gives the rate
/// that its own time would allow.
void StatusBar::note_frame(const live::Picture& picture) {
  if (std::exchange(last_request_, picture.request->number) != picture.request->number) {
    const double now = clock_.seconds();
    if (!frame_times_.empty() && now - frame_times_.back() > 0.1 + 2 * picture.seconds)
      frame_times_.clear();
    frame_times_.push_back(now);
    if (frame_times_.size() > 20) frame_times_.pop_front();
    const auto gaps = static_cast<double>(frame_times_.size() - 1);
    frame_rate_ = gaps > 2 ? gaps / (now - frame_times_.front()) : 1 / picture.seconds;
  }
  QString state = picture.maturity == live::Maturity::finished ? "" : ", refining";
  if (picture.is_denoised) state.prepend(", denoised");
  figures_->setText(QString("%1 × %2  ·  %3%4  ·  %5 fps")
                        .arg(picture.image->width())
                        .arg(picture.image->height())
                        .arg(to_qt(counted(picture.samples, "sample")), state)
                        .arg(frame_rate_, 0, 'f', frame_rate_ < 10 ? 1 : 0));
}

}  // namespace lancer::viewer
