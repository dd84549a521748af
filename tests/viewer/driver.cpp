#include "driver.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

#include "live/navigation.h"

namespace lancer::test {
namespace {

template <class Dialog, class Answer>
void answer_next(const Answer& answer, const std::function<bool(Dialog&)>& is_meant = {}) {
  auto* timer = new QTimer(qApp);
  QObject::connect(timer, &QTimer::timeout, [=] {
    auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || (is_meant && !is_meant(*dialog))) return;
    timer->stop();
    timer->deleteLater();
    answer(*dialog);
  });
  timer->start(10);
}

}  // namespace

Driver::Driver(const std::filesystem::path& scene, QSize size, const job::Options& options)
    : models({}, options) {
  window.show();
  activate();
  resize_panes(size);
  models.file.open(scene);
  wait_for([&] { return workspace.view().has_value(); }, "the first picture");
}

void Driver::activate() {
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window, 60'000)) throw Error("the window has no focus");
}

void Driver::resize_panes(QSize size) {
  window.panes().setFixedSize(size);
  window.resize(std::max(size.width() + 400, window.width()),
                std::max(size.height() + 200, window.height()));
  QTest::qWait(20);
}

void Driver::wait_for(const std::function<bool()>& condition, const std::string& what) {
  if (!QTest::qWaitFor(condition, 120'000)) throw Error("gave up waiting for " + what);
}

void Driver::settle() {
  const auto is_settled = [&] {
    const viewer::Panes::Layout layout = window.panes().arrangement();
    if (!models.preview.trouble().isEmpty()) throw Error(models.preview.trouble().toStdString());
    return !models.file.is_loading() && !models.inspection.is_recording() &&
           workspace.is_up_to_date() &&
           (layout == viewer::Panes::Layout::traced || models.preview.is_up_to_date()) &&
           (layout == viewer::Panes::Layout::preview ||
            workspace.picture().maturity == live::Maturity::finished);
  };
  QApplication::processEvents();
  wait_for(is_settled, "the picture");
}

const Image& Driver::traced() {
  settle();
  return *workspace.picture().image;
}

const Image& Driver::rasterised() {
  settle();
  return *models.preview.picture().image;
}

QPoint Driver::where(Vec3 point) {
  const Vec2 pixel = live::Projection(pane().view()).pixel(point);
  return {static_cast<int>(pixel.x), static_cast<int>(pixel.y)};
}

void Driver::hover(QPoint at) { QTest::mouseMove(window.windowHandle(), in_window(at)); }

void Driver::press(QPoint at, Qt::MouseButton button) {
  QTest::mousePress(window.windowHandle(), button, {}, in_window(at));
}

void Driver::release(QPoint at, Qt::MouseButton button) {
  QTest::mouseRelease(window.windowHandle(), button, {}, in_window(at));
}

void Driver::drag(QPoint from, QPoint to, Qt::MouseButton button) {
  press(from, button);
  for (int step = 1; step <= 4; ++step) hover(from + (to - from) * step / 4);
  release(to, button);
}

void Driver::click(QPoint at, Qt::KeyboardModifiers modifiers) {
  QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, in_window(at));
}

void Driver::wheel(QPoint at, int notches) {
  QWheelEvent event(at, pane().mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                    false);
  QApplication::sendEvent(&pane(), &event);
}

void Driver::key(const QString& keys) {
  activate();
  QTest::keySequence(window.windowHandle(), keys);
}

void Driver::type_into(const QString& field, const QString& text) {
  activate();
  QApplication::processEvents();
  auto& box = find<QAbstractSpinBox>(field);
  box.setFocus();
  box.selectAll();
  QTest::keyClicks(&box, text);
  QTest::keyClick(&box, Qt::Key_Return);
}

void Driver::choose(const QString& box, const QString& entry) {
  QApplication::processEvents();
  // A step may make the form anew.
  for (auto* list = &find<QComboBox>(box); list->currentText() != entry;
       list = &find<QComboBox>(box)) {
    const int wanted = list->findText(entry);
    if (wanted < 0) throw Error("there is no entry " + entry.toStdString());
    QTest::keyClick(list, list->currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    QApplication::processEvents();
  }
}

void Driver::push(const QString& button) {
  QApplication::processEvents();
  QTest::mouseClick(&find<QAbstractButton>(button), Qt::LeftButton, {}, {8, 8});
}

void Driver::answer_with_file(const std::filesystem::path& path) {
  answer_next<QFileDialog>([=](QFileDialog& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
    name->setText(QString::fromStdString(path.string()));
    QTest::keyClick(name, Qt::Key_Return);
  });
}

void Driver::answer_with(QMessageBox::StandardButton button) {
  answer_next<QMessageBox>(
      [=](QMessageBox& box) { QTest::mouseClick(box.button(button), Qt::LeftButton); },
      [=](QMessageBox& box) { return box.button(button) != nullptr; });
}

}  // namespace lancer::test
