#pragma once

#include <optional>
#include <span>
#include <string>

namespace lancer {

/// Which of a model's variants, animations or plates an option asks for, by name or by its number
/// from 1. `kind` is the option's name. Empty if `wanted` is; throws `Error` with the choices if it
/// is none of them.
std::optional<size_t> choose(std::string_view kind, std::string_view wanted,
                             std::span<const std::string> names);

}  // namespace lancer
