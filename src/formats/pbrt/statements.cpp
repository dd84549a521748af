#include "formats/pbrt/statements.h"

#include <fmt/format.h>

#include "base/memory.h"
#include "formats/pbrt/inheritance.h"

namespace lancer::pbrt {
namespace {

using Kind = Token::Kind;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// A broken list is left empty, so that a name which it defines is no fault where it is used.
void read_parameters(Tokens& tokens, const Token& kind, Statement& statement) {
  statement.parameters.name_after(kind);
  try {
    statement.parameters.read(tokens);
  } catch (const Abandoned&) {
    tokens.skip_statement();
  }
}

void read_arguments(Tokens& tokens, Statement& statement) {
  const std::string_view keyword = statement.keyword.text;
  const auto name = [&](std::string_view what) {
    return statement.names.emplace_back(tokens.take_text(what));
  };
  const auto type = [&] { return tokens.in_lower_case(tokens.take_text("a type")); };
  if (is_one_of(keyword, {"Translate", "Scale", "Rotate", "LookAt", "Transform", "ConcatTransform",
                          "TransformTimes"})) {
    statement.numbers = tokens.take_numbers();
  } else if (is_one_of(keyword, {"CoordinateSystem", "CoordSysTransform", "NamedMaterial",
                                 "ObjectBegin", "ObjectInstance"})) {
    name("a name");
  } else if (is_one_of(keyword, {"Include", "Import"})) {
    tokens.include(keyword == "Import");
  } else if (is_one_of(keyword, {"MakeNamedMaterial", "MakeNamedMedium"})) {
    read_parameters(tokens, name("a name"), statement);
  } else if (keyword == "Texture") {
    name("a texture's name");
    statement.names.push_back(tokens.in_lower_case(tokens.take_text("float or spectrum")));
    read_parameters(tokens, type(), statement);
  } else if (keyword == "MediumInterface") {
    const Token inside = name("a medium's name");
    statement.names.push_back(tokens.peek().kind == Kind::text ? tokens.take() : inside);
  } else if (keyword == "ActiveTransform") {
    statement.names.push_back(tokens.in_lower_case(tokens.take()));
  } else if (keyword == "Option") {
    read_parameters(tokens, statement.keyword, statement);
  } else if (!statement.begins_scope() && !statement.ends_scope() &&
             !is_one_of(keyword, {"Identity", "ReverseOrientation", "WorldBegin", "WorldEnd"})) {
    if (tokens.peek().kind != Kind::text) {
      tokens.fail(
          statement.keyword,
          fmt::format("'{:.40}' is not a pbrt statement, or lacks its type in quotes", keyword));
    }
    read_parameters(tokens, type(), statement);
  }
}

/// The version that alone has this word, if one does.
std::optional<Version> vocabulary_of(const Statement& statement) {
  if (is_one_of(statement.keyword.text, {"Attribute", "ColorSpace", "Import", "Option"}))
    return Version::v4;
  std::string_view material = statement.is("Material") ? statement.parameters.kind().text : "";
  if (const Parameter* type = statement.parameters.peek("type");
      statement.is("MakeNamedMaterial") && type != nullptr && !type->texts.empty())
    material = type->texts[0].text;
  if (is_one_of(material, {"diffuse", "coateddiffuse", "conductor", "coatedconductor", "dielectric",
                           "thindielectric", "diffusetransmission", "interface", "measured"}))
    return Version::v4;
  if (is_one_of(material, {"matte", "plastic", "substrate", "uber", "metal", "mirror", "glass",
                           "translucent", "disney", "fourier", "kdsubsurface"}) ||
      statement.parameters.peek("mapname") != nullptr)
    return Version::v3;
  return std::nullopt;
}

/// No film has the same name in both, and only v3 ends with WorldEnd.
Version version_of(const std::deque<Statement>& statements) {
  std::optional<Version> of_first_word;
  for (const Statement& statement : statements) {
    if (statement.is("Film"))
      return statement.parameters.kind().text == "image" ? Version::v3 : Version::v4;
    if (statement.is("WorldEnd")) return Version::v3;
    if (!of_first_word) of_first_word = vocabulary_of(statement);
  }
  return of_first_word.value_or(Version::v4);
}

/// A file that includes another many times can ask for far more memory than its size.
void require_room(const Tokens& tokens, size_t statement_count) {
  constexpr size_t bytes_a_statement = 500, worth_asking = 100'000;
  if (statement_count % worth_asking != 0) return;
  try {
    require_memory(static_cast<double>(bytes_a_statement * statement_count), "this scene");
  } catch (const Error& failure) {
    tokens.give_up(tokens.peek(), failure.what());
  }
}

}  // namespace

ParsedScene parse(Tokens& tokens) {
  ParsedScene scene;
  while (tokens.peek().kind != Kind::end) {
    try {
      Statement statement{.keyword = tokens.take(),
                          .parameters = Parameters(tokens),
                          .main_offset = tokens.main_offset()};
      if (statement.keyword.kind != Kind::word)
        tokens.fail(statement.keyword, "expected a statement here, such as Shape");
      read_arguments(tokens, statement);
      if (statement.is("Include")) continue;
      scene.statements.push_back(std::move(statement));
      require_room(tokens, scene.statements.size());
    } catch (const Abandoned&) {
      tokens.skip_statement();
    }
  }
  scene.version = version_of(scene.statements);
  inherit_parameters(scene);
  return scene;
}

}  // namespace lancer::pbrt
