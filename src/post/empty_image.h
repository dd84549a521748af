#pragma once

#include <optional>
#include <string>

#include "render/setup.h"

namespace lancer::post {

/// If a finished picture is black or shows nothing, a sentence that says why.
std::optional<std::string> diagnose_empty_image(const render::Setup& setup, const Image& picture);

}  // namespace lancer::post
