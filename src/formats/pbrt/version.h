#pragma once

#include <cstdint>

namespace lancer::pbrt {

/// The two share a syntax, and differ in what some of it means.
enum class Version : uint8_t { v3, v4 };

}  // namespace lancer::pbrt
