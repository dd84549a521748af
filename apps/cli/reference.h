#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

// What is installed beside the program, written from its options so that it cannot drift from them.

namespace lancer::cli {

std::string manual_page(const CLI::App& app);
std::string bash_completion(const CLI::App& app);

}  // namespace lancer::cli
