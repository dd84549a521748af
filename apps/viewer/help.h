#pragma once

#include <QMainWindow>

namespace lancer::viewer {

/// Opens a page of what the mouse does and of the keys in the window's menus, or closes it.
void show_help(QMainWindow& window);

}  // namespace lancer::viewer
