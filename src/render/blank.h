#pragma once

#include <optional>
#include <string>

#include "render/renderer.h"

namespace lancer::render {

/// If a finished picture is black or shows nothing, a sentence that says why.
std::optional<std::string> explain_blank(const Renderer& renderer, const Image& picture);

}  // namespace lancer::render
