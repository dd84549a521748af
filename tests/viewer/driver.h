#pragma once

#include <QMessageBox>

#include "window.h"

namespace lancer::test {

/// The real window, worked with mouse and keys. Whatever does not come to pass throws `Error`.
class Driver {
 public:
  /// Opens the scene, with a picture of this size.
  Driver(const std::filesystem::path& scene, QSize size, const job::Options& options = {});

  viewer::Models models;
  viewer::Window window{models};
  viewer::Workspace& workspace = models.workspace;

  viewer::Pane& pane() { return window.panes().traced(); }
  void resize_panes(QSize size);

  static void wait_for(const std::function<bool()>& condition, const std::string& what);
  /// Until the pictures that are shown are those of the latest change, and can get no better.
  void settle();
  const Image& traced();
  const Image& rasterised();

  // Positions are in the traced pane.
  QPoint where(Vec3 point);
  void hover(QPoint at);
  void press(QPoint at, Qt::MouseButton button = Qt::LeftButton);
  void release(QPoint at, Qt::MouseButton button = Qt::LeftButton);
  void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton);
  void click(QPoint at, Qt::KeyboardModifiers modifiers = {});
  void wheel(QPoint at, int notches);

  void key(const QString& keys);
  void type_into(const QString& field, const QString& text);
  void choose(const QString& box, const QString& entry);
  void push(const QString& button);

  /// These two answer the next dialog that opens and has such an answer.
  static void answer_with_file(const std::filesystem::path& path);
  static void answer_with(QMessageBox::StandardButton button);

  /// The visible one with this name.
  template <class Widget>
  Widget& find(const QString& name = {}) {
    for (Widget* widget : window.findChildren<Widget*>(name)) {
      if (widget->isVisible()) return *widget;
    }
    throw Error("nothing is called " + name.toStdString());
  }

 private:
  QPoint in_window(QPoint at) { return pane().mapTo(&window, at); }
  void activate();
};

}  // namespace lancer::test
