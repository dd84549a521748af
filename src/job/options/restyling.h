#pragma once

#include <string>

#include "scene/restyle.h"

namespace lancer::job {

/// "metal", "teal", "metal:gold", or any of them after "red=". Throws `Error` with those forms.
scene::Restyling parse_restyling(const std::string& text);

}  // namespace lancer::job
