#include "formats/pbrt/inheritance.h"

#include <array>

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

struct Target {
  std::string_view name, keyword;
};

constexpr std::array<Target, 7> targets{{{"shape", "Shape"},
                                         {"light", "LightSource"},
                                         {"light", "AreaLightSource"},
                                         {"material", "Material"},
                                         {"material", "MakeNamedMaterial"},
                                         {"medium", "MakeNamedMedium"},
                                         {"texture", "Texture"}}};

/// It only points at parameters, so that a scope is cheap to begin.
struct Inherited {
  const ColorSpace* color_space = nullptr;
  std::array<const Parameters*, targets.size()> defaults{};
};

/// An `Attribute` takes over what those before it gave, so only the last need be kept.
void add_defaults(Parameters& attribute, Inherited& scope) {
  const Token& kind = attribute.kind();
  const auto* first = std::ranges::find(targets, kind.text, &Target::name);
  if (first == targets.end()) {
    attribute.tokens().error(kind,
                             "an Attribute is for a shape, light, material, medium or texture");
    return;
  }
  if (const Parameters* earlier = scope.defaults[first - targets.begin()])
    attribute.inherit(*earlier);
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].name == kind.text) scope.defaults[i] = &attribute;
  }
}

void choose_color_space(const Parameters& choice, Inherited& scope) {
  const Token& name = choice.kind();
  const ColorSpace* space = named_color_space(name.text);
  if (space == nullptr && name.text != "srgb") {
    choice.tokens().warn(name, fmt::format("the colour space \"{}\" is left out", name.text));
  } else {
    scope.color_space = space;
  }
}

}  // namespace

void inherit_parameters(ParsedScene& scene) {
  std::vector<Inherited> scopes(1);
  for (Statement& statement : scene.statements) {
    if (statement.begins_scope()) scopes.push_back(scopes.back());
    if (statement.ends_scope() && scopes.size() > 1) scopes.pop_back();
    Inherited& scope = scopes.back();
    statement.parameters.interpret_as(scene.version, scope.color_space);
    if (statement.is("ColorSpace")) choose_color_space(statement.parameters, scope);
    if (statement.is("Attribute")) add_defaults(statement.parameters, scope);
    for (size_t i = 0; i < targets.size(); ++i) {
      if (scope.defaults[i] != nullptr && statement.is(targets[i].keyword))
        statement.parameters.inherit(*scope.defaults[i]);
    }
  }
}

}  // namespace lancer::pbrt
