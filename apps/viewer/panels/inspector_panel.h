#pragma once

#include <QWidget>

#include "actions.h"

namespace lancer::viewer {

/// The inspected pixel: its colour, its samples, their rays, and a boolean's strips.
QWidget* make_inspector_panel(Models& models, const InspectorActions& actions);

}  // namespace lancer::viewer
