#pragma once

#include <TDocStd_Document.hxx>

#include "formats/cad/assembly.h"

namespace lancer::cad {

using Document = opencascade::handle<TDocStd_Document>;

// These give shapes in millimetres, and add to the assembly's files and warnings. They throw
// `std::runtime_error` if the file is broken.
Document read_step(const char* path, Assembly& assembly);
Document read_iges(const char* path, Assembly& assembly);

}  // namespace lancer::cad
