#pragma once

#include "job/render_job.h"

namespace lancer::cli {

std::string stats_text(const job::Timings& seconds, const job::Rendering& rendering);

}  // namespace lancer::cli
