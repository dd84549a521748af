#include "window.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QTimer>

#include "base/text.h"
#include "panels/inspector_panel.h"
#include "panels/properties.h"
#include "panels/scene_tree.h"
#include "theme.h"
#include "toolbars.h"
#include "view/status_bar.h"
#include "view/timeline.h"

namespace lancer::viewer {

Window::Window(Models& models)
    : models_(models),
      panes_(new Panes(models)),
      banner_(new Banner(models)),
      dialogs_(*this, models, *panes_, *banner_) {
  auto* center = new QWidget;
  auto* column = new QVBoxLayout(center);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(banner_);
  column->addWidget(panes_, 1);
  auto* timeline = new Timeline(models.workspace);
  column->addWidget(timeline);
  setCentralWidget(center);
  setStatusBar(new StatusBar(models, *panes_));
  const Actions actions = add_menus(*this, models, *panes_, dialogs_);
  actions.animation->addActions(timeline->actions());
  add_toolbars(*this, models, *panes_, actions);

  QMenu& menu = *actions.panels;
  QDockWidget* tree =
      add_dock("Scene", new SceneTree(models.workspace), Qt::LeftDockWidgetArea, menu);
  QDockWidget* properties = add_dock("Properties", new Properties(models.workspace, *panes_),
                                     Qt::LeftDockWidgetArea, menu);
  QDockWidget* inspector = add_dock("Inspector", make_inspector_panel(models, actions.inspector),
                                    Qt::RightDockWidgetArea, menu);
  const int letter = fontMetrics().horizontalAdvance('0');
  properties->setMinimumWidth(40 * letter);
  inspector->setMinimumWidth(52 * letter);
  resizeDocks({tree, properties}, {2, 3}, Qt::Vertical);
  inspector->hide();
  connect(&models.inspection, &Inspection::changed, inspector,
          [inspector, &inspection = models.inspection, was_active = false]() mutable {
            const bool is_active = inspection.report() != nullptr || inspection.is_recording();
            if (std::exchange(was_active, is_active) != is_active) inspector->setVisible(is_active);
          });

  connect(&models.workspace, &Workspace::edited, this, &Window::show_title);
  connect(&models.file, &SceneFile::loading_changed, this, &Window::show_title);
  show_title();
  setAcceptDrops(true);
  resize(QSize(1500, 900).boundedTo(screen()->availableSize()));
  panes_->setFocus();
}

QDockWidget* Window::add_dock(const QString& title, QWidget* content, Qt::DockWidgetArea area,
                              QMenu& menu) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  dock->setWidget(content);
  addDockWidget(area, dock);
  menu.addAction(dock->toggleViewAction());
  return dock;
}

void Window::show_title() {
  const live::Document* document = models_.workspace.document();
  const QString name = to_qt(printable(models_.file.path().filename().string()));
  const char* mark = document != nullptr && document->has_unsaved_edits() ? " (edited)" : "";
  setWindowTitle(name.isEmpty() ? "Lancer" : name + mark + " — Lancer");
}

void Window::closeEvent(QCloseEvent* event) {
  panes_->setFocus();  // A number that has been typed but not entered is an edit too.
  event->setAccepted(dialogs_.may_close());
}

void Window::dragEnterEvent(QDragEnterEvent* event) {
  const QList<QUrl> urls = event->mimeData()->urls();
  if (urls.size() == 1 && urls[0].isLocalFile()) event->acceptProposedAction();
}

void Window::dropEvent(QDropEvent* event) {
  // Later, so that the program it came from is not kept waiting for an answer about edits.
  QTimer::singleShot(0, this, [this, name = event->mimeData()->urls()[0].toLocalFile()] {
    dialogs_.open(name.toStdString());
  });
}

}  // namespace lancer::viewer
