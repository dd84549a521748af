#pragma once

#include "formats/mitsuba/plugin.h"

namespace lancer::mitsuba {

/// What of an integrator changes the picture that it converges to.
struct Integrator {
  std::optional<int> max_bounces;
  bool sees_media = false;
};

Integrator read_integrator(const Element& element);

}  // namespace lancer::mitsuba
