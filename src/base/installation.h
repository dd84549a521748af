#pragma once

#include <filesystem>

namespace lancer {

/// Lancer's own folder of plug-ins and data, wherever the tree has been moved to.
std::filesystem::path private_folder();

}  // namespace lancer
