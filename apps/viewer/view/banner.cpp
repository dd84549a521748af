#include "view/banner.h"

#include <QFontDatabase>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

#include "theme.h"

namespace lancer::viewer {

Banner::Banner(Models& models)
    : title_(plain_label()),
      details_(new QPlainTextEdit),
      reload_(new QPushButton("Reload (Ctrl+Z brings my edits back)")) {
  constexpr QColor notice{0x4a, 0x3e, 0x1c};
  setObjectName("banner");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  details_->setReadOnly(true);
  details_->setFocusPolicy(Qt::ClickFocus);
  details_->setFrameStyle(QFrame::NoFrame);
  details_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* close = new QToolButton;
  close->setText("Dismiss");
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(12, 6, 6, 6);
  grid->addWidget(title_, 0, 0);
  grid->addWidget(reload_, 0, 1);
  grid->addWidget(close, 0, 2);
  grid->addWidget(details_, 1, 0, 1, 3);
  grid->setColumnStretch(0, 1);
  hide();

  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  connect(reload_, &QPushButton::clicked, &models.file, &SceneFile::reload);
  connect(&models.file, &SceneFile::loaded, this, [=, this](const QString& diagnostics) {
    diagnostics.isEmpty() ? hide() : show_news(notice, "The scene has warnings.", diagnostics);
  });
  connect(&models.file, &SceneFile::refused, this, [&models, this](const QString& diagnostics) {
    show_error(models.workspace.document() == nullptr
                   ? "The scene cannot be opened."
                   : "The file cannot be read, so this is still the last good scene.",
               diagnostics);
  });
  connect(&models.file, &SceneFile::changed_under_edits, this, [=, this] {
    show_news(notice, "The file has changed, but there are unsaved edits here.", {});
    reload_->show();
  });
  const auto failure = [this](const char* title) {
    return [=, this](const QString& message) { show_error(title, message); };
  };
  connect(&models.workspace, &Workspace::failed, this, failure("The scene cannot be traced."));
  connect(&models.inspection, &Inspection::failed, this, failure("The pixel cannot be inspected."));
  connect(&models.final_render, &FinalRender::failed, this, failure("The render has failed."));
}

void Banner::show_error(const QString& title, const QString& details) {
  show_news({0x55, 0x25, 0x28}, title, details);
}

void Banner::show_news(QColor color, const QString& title, const QString& details) {
  setStyleSheet(QString("#banner, QPlainTextEdit { background: %1; }").arg(color.name()));
  title_->setText(title);
  details_->setPlainText(details);
  const int lines = std::min(static_cast<int>(details.count('\n')) + 2, 7);
  details_->setFixedHeight(lines * details_->fontMetrics().lineSpacing() + 12);
  details_->setVisible(!details.isEmpty());
  reload_->hide();
  show();
}

}  // namespace lancer::viewer
