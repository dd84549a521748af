#pragma once

#include <QFrame>

#include "model/models.h"

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace lancer::viewer {

/// A strip above the picture for what needs reading: diagnostics, failures, a file that has
/// changed.
class Banner : public QFrame {
 public:
  explicit Banner(Models& models);

  void show_error(const QString& title, const QString& details);

 private:
  void show_news(QColor color, const QString& title, const QString& details);

  QLabel* title_;
  QPlainTextEdit* details_;
  QPushButton* reload_;
};

}  // namespace lancer::viewer
