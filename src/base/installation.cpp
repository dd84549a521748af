#include "base/installation.h"

#include <dlfcn.h>
#include <link.h>

namespace lancer {

/// This code is in a program in bin, or in the library in lib. A program's entry has no name.
std::filesystem::path private_folder() {
  Dl_info unused{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&private_folder), &unused, reinterpret_cast<void**>(&module),
          RTLD_DL_LINKMAP);
  const bool is_library = module != nullptr && module->l_name[0] != '\0';
  const auto file =
      std::filesystem::weakly_canonical(is_library ? module->l_name : "/proc/self/exe");
  return file.parent_path().parent_path() / "lib" / "lancer";
}

}  // namespace lancer
