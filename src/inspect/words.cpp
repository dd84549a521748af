#include "inspect/words.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace lancer::inspect {
namespace {

template <class Enum, size_t count>
std::string_view pick(Enum value, const std::array<const char*, count>& words) {
  return words[static_cast<size_t>(value)];
}

/// Without the dust that rounding leaves beside larger numbers, or the sign of a zero.
double tidy(double value, double largest) { return std::abs(value) <= 1e-9 * largest ? 0 : value; }

std::string visibility(const std::vector<ShadowRay>& rays) {
  if (rays.size() > 1) {
    const auto is_blocked = [](const ShadowRay& ray) { return is_black(ray.transmitted); };
    return fmt::format("{} of {} shadow rays blocked", std::ranges::count_if(rays, is_blocked),
                       rays.size());
  }
  const ShadowRay& ray = rays[0];
  if (ray.blocker) return "blocked by " + title_and_line(*ray.blocker);
  if (is_black(ray.transmitted)) return "blocked";
  return ray.transmitted == white ? "not blocked" : "filtered to " + to_text(ray.transmitted);
}

using Facts = std::vector<std::pair<std::string, std::string>>;

void add_facts(const MaterialRecord& material, Facts& list) {
  if (!material.mix_part.empty())
    list.emplace_back("Mix part", fmt::format("{}", fmt::join(material.mix_part, ", then ")));
  for (const ParameterRecord& parameter : material.parameters) {
    const std::string value =
        parameter.is_color ? to_text(parameter.value) : fmt::format("{:.4g}", parameter.value.r);
    list.emplace_back(parameter.label, value + (parameter.is_textured ? " (textured)" : ""));
  }
}

}  // namespace

std::string_view name_of(kernel::RayKind kind) {
  return pick(kind, std::array{"camera", "mirrored", "refracted", "scattered", "guided"});
}

std::string_view name_of(kernel::Term term) {
  return pick(term, std::array{"background", "fog", "emission", "ambient", "light", "caustic",
                               "data", "in_scatter"});
}

std::string_view name_of(kernel::Ending ending) {
  return pick(ending, std::array{"depth", "step", "matte", "faint", "total_reflection", "absorbed",
                                 "roulette"});
}

std::string_view name_of(scene::Mode mode) { return pick(mode, std::array{"classic", "path"}); }

std::string_view name_of(MaterialModel model) {
  return pick(model, std::array{"lab", "surface", "coated", "conductor", "volume"});
}

std::string_view explanation(kernel::Ending ending) {
  return pick(ending,
              std::array{"the depth limit is reached", "this shading step has no mirrors or glass",
                         "the surface is neither a mirror nor glass",
                         "a further ray would be too faint to show",
                         "total internal reflection leaves no refracted ray",
                         "the surface or the medium absorbed it", "Russian roulette"});
}

std::string to_text(Rgb color) {
  return fmt::format("{:.4g}, {:.4g}, {:.4g}", color.r, color.g, color.b);
}

std::string to_text(Vec3 vector) {
  const double largest = max_magnitude(vector);
  return fmt::format("{:.5g}, {:.5g}, {:.5g}", tidy(vector.x, largest), tidy(vector.y, largest),
                     tidy(vector.z, largest));
}

std::string samples_of(const Report& report) {
  return (report.has_all_samples ? "" : "the first ") + counted(report.samples.size(), "sample");
}

std::string headline(const RayRecord& ray) {
  const std::string_view kind =
      pick(ray.kind, std::array{"Camera", "Mirrored", "Refracted", "Scattered", "Guided"});
  const std::string split =
      ray.branches > 1 ? fmt::format(", and is split into {} branches", ray.branches) : "";
  if (ray.scattering) return fmt::format("{} ray scatters in a medium{}", kind, split);
  return ray.hit ? fmt::format("{} ray hits {}{}", kind, title_and_line(ray.hit->object), split)
                 : fmt::format("{} ray leaves the scene", kind);
}

std::string headline(const TermRecord& term) {
  if (term.light)
    return (term.is_in_medium ? "In-scattered from " : "") + title_and_line(*term.light);
  return std::string(pick(term.kind, std::array{"Background", "Fog", "Emission", "Ambient", "Light",
                                                "Caustic", "Unlit value", "In-scattered light"}));
}

std::string remark(const TermRecord& term) {
  if (term.kind == kernel::Term::caustic) return counted(term.photons.size(), "photon");
  if (!term.light) return {};
  if (term.is_in_medium) return term.shadow_rays.empty() ? "" : visibility(term.shadow_rays);
  const std::string cosine = fmt::format("N·L {:.3g}", term.cosine);
  if (!term.shadow_rays.empty()) return cosine + ", " + visibility(term.shadow_rays);
  if (!is_black(term.value)) return cosine + ", no shadow ray";
  return cosine + (term.cosine > 0 ? ", adds nothing here" : ", behind the surface");
}

std::string headline(const Strip& strip) {
  return (strip.is_cutter ? "− " : "") + title_and_line(strip.object);
}

std::string remark(const Strip& strip) {
  std::vector<std::string> phrases;
  phrases.reserve(strip.inside.size());
  for (const auto [enter, exit] : strip.inside)
    phrases.push_back(fmt::format("{:.5g} to {:.5g}", enter, exit));
  return fmt::format("{}{}{}", fmt::join(phrases, ", "),
                     strip.operands_missed == 0
                         ? ""
                         : fmt::format(" (misses {})", counted(strip.operands_missed, "operand")),
                     strip.is_cut_short ? " (more is not listed)" : "");
}

std::vector<std::pair<std::string, std::string>> facts(const RayRecord& ray) {
  Facts list{{"Weight", to_text(ray.weight)}, {"Direction", to_text(ray.ray.direction)}};
  if (ray.frame) list.emplace(list.begin(), "Frame", fmt::format("{:.9g}", *ray.frame));
  if (const std::optional<HitRecord>& hit = ray.hit) {
    list.insert(list.end(),
                {{"Distance", fmt::format("{:.6g}", hit->distance)},
                 {"Position", to_text(hit->position)},
                 {"Normal", to_text(hit->normal) + (hit->is_front ? "" : " (back face)")},
                 {"u, v", fmt::format("{:.4g}, {:.4g}", tidy(hit->uv.x, 1), tidy(hit->uv.y, 1))}});
    add_facts(hit->material, list);
  }
  if (const std::optional<ScatteringRecord>& scattering = ray.scattering) {
    list.insert(list.end(), {{"Distance", fmt::format("{:.6g}", scattering->distance)},
                             {"Position", to_text(scattering->position)}});
    add_facts(scattering->material, list);
  }
  return list;
}

}  // namespace lancer::inspect
