#include "formats/pbrt/media.h"

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

Rgb read_absorption(const Token& keyword, Parameters& parameters) {
  const Tokens& tokens = parameters.tokens();
  const auto kind = parameters.word("type");
  if (!kind || kind->text != "homogeneous") {
    tokens.warn(keyword, "a medium that is not homogeneous is left out");
    return black;
  }
  if (const auto preset = parameters.text("preset"); preset && !preset->text.empty()) {
    tokens.warn(*preset, "a medium from a preset is left out");
    return black;
  }
  if (parameters.color("sigma_s") != black)
    tokens.warn(keyword, "scattering in a medium is left out");
  const Rgb usual = parameters.is_v3() ? Rgb{0.0011F, 0.0024F, 0.014F} : white;
  const Rgb absorption =
      parameters.size("scale").value_or(1) * parameters.color("sigma_a").value_or(usual);
  parameters.ignore({"g"});
  parameters.finish();
  return max(black, absorption);
}

}  // namespace

Media::Media(const ParsedScene& scene) {
  for (const Statement& statement : scene.statements) {
    if (statement.is("MediumInterface") && statement.names[0].text != statement.names[1].text)
      held_.insert(statement.names[0].text);
    if (!statement.is("Integrator")) continue;
    const std::string_view kind = statement.parameters.kind().text;
    const bool sees_media = kind.ends_with("volpath") || kind == "bdpt" || kind == "mlt";
    blind_integrator_ = sees_media ? "" : kind;
  }
}

void Media::define(Statement& statement) {
  const Token& name = statement.names[0];
  by_name_.define(name.text, black);  // If it is broken, its uses are not too.
  if (statement.parameters.is_broken()) return;
  if (blind_integrator_.empty()) {
    by_name_.define(name.text, read_absorption(statement.keyword, statement.parameters));
  } else {
    statement.parameters.tokens().warn(
        statement.keyword,
        fmt::format("media are left out, as pbrt's integrator \"{}\" leaves them out",
                    blind_integrator_));
  }
}

void Media::surround_camera(const Token& name, const Tokens& tokens) {
  if (name.text.empty() || held_.contains(name.text)) return;
  tokens.warn(name, "a medium that fills the whole world is left out");
  infinite_ = name.text;
}

Absorption Media::across(const MediumInterface& media, const Parameters& shape) const {
  const auto absorption = [&](const Token& name) {
    if (name.text.empty() || name.text == infinite_) return black;
    const Rgb* found = by_name_.find(name.text);
    if (found == nullptr) shape.report_unknown(name, "medium");
    return found != nullptr ? *found : black;
  };
  const Absorption sides{absorption(media.inside), absorption(media.outside)};
  if (media.inside.text != media.outside.text) return sides;
  if (!is_black(sides.inside)) {
    shape.tokens().warn(media.inside,
                        "a shape with one medium on both sides does not hold it, as in pbrt");
  }
  return {};
}

}  // namespace lancer::pbrt
