#pragma once

#include "kernel/bsdf/albedo_tables.h"

namespace lancer::compile {

/// Integrates the tables the first time that each is asked for. They last as long as the process.
kernel::AlbedoTables albedo_tables(bool with_gloss, bool with_glass);

}  // namespace lancer::compile
