#pragma once

#include "actions.h"

namespace lancer::viewer {

/// The controls of the traced view, and below them those of the preview while it is shown.
void add_toolbars(QMainWindow& window, Models& models, Panes& panes, const Actions& actions);

}  // namespace lancer::viewer
