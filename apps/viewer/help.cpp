#include "help.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QShortcut>

#include "theme.h"

namespace lancer::viewer {
namespace {

QString help_heading(const QString& text) {
  return QString("<tr><td colspan='2' style='padding-top: 10px'><b>%1</b></td></tr>").arg(text);
}

QString help_row(const QString& keys, const QString& job) {
  return QString("<tr><td style='color: %1; padding-right: 14px'>%2</td><td>%3</td></tr>")
      .arg(colors::accent.name(), keys.toHtmlEscaped(), job.toHtmlEscaped());
}

QString plain_name(const QAction& action) {
  return action.text().remove('&').remove(u'…').section(':', 0, 0);
}

QString menu_help(const QAction& menu) {
  QString text = help_heading(plain_name(menu));
  for (const QAction* action : menu.menu()->actions()) {
    const QList<QAction*> inner =
        action->menu() != nullptr ? action->menu()->actions() : QList<QAction*>{};
    const QString keys = inner.empty() ? action->shortcut().toString()
                                       : inner.front()->shortcut().toString() + " … " +
                                             inner.back()->shortcut().toString();
    if (!(inner.empty() ? action : inner.front())->shortcut().isEmpty())
      text += help_row(keys, plain_name(*action));
  }
  return text;
}

}  // namespace

void show_help(QMainWindow& window) {
  if (auto* open = window.findChild<QDialog*>("help")) {
    open->close();
    return;
  }
  const QList<QAction*> menus = window.menuBar()->actions();
  const QString mouse = help_heading("Mouse") + help_row("Drag", "Orbit, or move a light") +
                        help_row("Right drag", "Pan") + help_row("Wheel", "Zoom") +
                        help_row("Click", "Select an object, or a ray's hit") +
                        help_row("Shift+click", "Inspect the pixel's rays") +
                        help_row("Double click", "Orbit around that point");
  auto* dialog = new QDialog(&window);
  dialog->setObjectName("help");
  dialog->setWindowTitle("Mouse and Keys");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* columns = new QHBoxLayout(dialog);
  columns->setContentsMargins(22, 8, 22, 20);
  columns->setSpacing(32);
  for (const QString& rows :
       {QString(mouse + menu_help(*menus[0]) + menu_help(*menus[1]) + menu_help(*menus[5]) +
                menu_help(*menus[6])),
        QString(menu_help(*menus[2]) + menu_help(*menus[3]) + menu_help(*menus[4]))}) {
    columns->addWidget(new QLabel("<table>" + rows + "</table>"), 0, Qt::AlignTop);
  }
  QObject::connect(new QShortcut(Qt::Key_H, dialog), &QShortcut::activated, dialog,
                   &QDialog::close);
  dialog->show();
}

}  // namespace lancer::viewer
