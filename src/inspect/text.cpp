#include <fmt/format.h>

#include "inspect/print.h"
#include "inspect/words.h"

namespace lancer::inspect {
namespace {

/// Deeper rays are not indented further, so that a long path does not run off the page.
constexpr int deepest_indent = 16;

void append_ray(std::string& text, const RayRecord& ray) {
  const int indent = 2 * std::min(ray.bounce, deepest_indent);
  const auto line = [&](int more, const std::string& words) {
    text += fmt::format("{:{}}{}\n", "", indent + more, words);
  };
  line(2, fmt::format("{}  [{}]", headline(ray), to_text(ray.total)));
  for (const auto& [label, value] : facts(ray)) line(4, fmt::format("{:10} {}", label, value));
  for (const Strip& strip : ray.hit ? ray.hit->strips : std::vector<Strip>{}) {
    line(4, fmt::format("{:10} {:{}}{}: {}", strip.level == 0 ? "Inside" : "", "", 2 * strip.level,
                        headline(strip), remark(strip)));
  }
  for (const TermRecord& term : ray.terms) {
    const std::string more = remark(term);
    line(4, fmt::format("+ {}{}{}  [{}]", headline(term), more.empty() ? "" : ": ", more,
                        to_text(term.value)));
  }
  for (const kernel::Ending ending : ray.endings)
    line(4, fmt::format("Ends: {}", explanation(ending)));
}

}  // namespace

std::string as_text(const Report& report) {
  const auto [width, height] = report.view.camera.size;
  std::string text =
      fmt::format("Pixel {},{} of {}x{}, {} mode, {}  [{}]\n", report.x, report.y, width, height,
                  name_of(report.mode), samples_of(report), to_text(report.color));
  const size_t brightest = report.brightest_sample();
  for (size_t sample = 0; sample < report.samples.size(); ++sample) {
    if (report.samples.size() > 1)
      text +=
          fmt::format("Sample {}{}\n", sample + 1, sample == brightest ? ", the brightest" : "");
    for (std::vector pending{report.samples[sample]}; !pending.empty();) {
      const RayRecord& ray = report.rays[pending.back()];
      pending.pop_back();
      pending.insert(pending.end(), ray.children.rbegin(), ray.children.rend());
      append_ray(text, ray);
    }
  }
  return text;
}

}  // namespace lancer::inspect
