#pragma once

#include "dialogs.h"

namespace lancer::viewer {

/// Puts the viewer's parts together.
class Window : public QMainWindow {
 public:
  explicit Window(Models& models);

  Panes& panes() { return *panes_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  QDockWidget* add_dock(const QString& title, QWidget* content, Qt::DockWidgetArea area,
                        QMenu& menu);
  void show_title();

  Models& models_;
  Panes* panes_;
  Banner* banner_;
  Dialogs dialogs_;
};

}  // namespace lancer::viewer
