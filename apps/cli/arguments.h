#pragma once

#include <variant>

#include "commands.h"

namespace lancer::cli {

/// Help or a usage error has been printed, and there is nothing more to do.
struct Exit {
  int code = exit_done;
};

using Request = std::variant<Exit, RenderCommand, MergeCommand, InspectCommand, ViewCommand,
                             CheckCommand, DevicesCommand, DiffCommand>;

Request parse_arguments(int count, char* const* arguments);

}  // namespace lancer::cli
