#pragma once

#include <QAction>

#include "dialogs.h"

namespace lancer::viewer {

/// Those that also have buttons in the inspector.
struct InspectorActions {
  QAction *previous_sample, *next_sample, *brightest, *step_back, *step_forth, *side_view;
};

struct Actions {
  InspectorActions inspector;
  QList<QAction*> layouts;    ///< In the order of `Panes::Layout`.
  QMenu *panels, *animation;  ///< For the window to fill.
};

/// Fills the window's menus. Every key is that of an item in them.
Actions add_menus(QMainWindow& window, Models& models, Panes& panes, Dialogs& dialogs);

}  // namespace lancer::viewer
