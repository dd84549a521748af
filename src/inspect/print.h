#pragma once

#include <string>

#include "inspect/report.h"

namespace lancer::inspect {

/// An indented tree for each sample.
std::string as_text(const Report& report);

/// docs/inspector.md lists its fields.
std::string as_json(const Report& report);

}  // namespace lancer::inspect
