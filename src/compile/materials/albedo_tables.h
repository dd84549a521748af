#pragma once

#include "kernel/bsdf/albedo_tables.h"

namespace lancer::compile {

/// The tables that a scene's materials read.
struct AlbedoNeeds {
  bool gloss = false, rough_glass = false, sheen = false, anisotropy = false;
  bool other_models = false;  ///< Than GGX with correlated masking.
};

/// Integrates the tables the first time that each is asked for. They last as long as the process.
kernel::AlbedoTables albedo_tables(const AlbedoNeeds& needs);

}  // namespace lancer::compile
