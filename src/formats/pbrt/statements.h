#pragma once

#include <deque>

#include "formats/pbrt/parameters.h"

namespace lancer::pbrt {

/// For example `Texture "wood" "float" "imagemap" "string filename" "a.png"`.
struct Statement {
  Token keyword;
  std::vector<Token> names;  ///< What comes between the keyword and the parameters.
  std::vector<double> numbers;
  Parameters parameters;
  SourceOffset main_offset = 0;  ///< Of the statement, or of the `Include` that led to it.

  bool is(std::string_view word) const { return keyword.text == word; }
  bool begins_scope() const {
    return is("AttributeBegin") || is("TransformBegin") || is("ObjectBegin") || is("Import");
  }
  bool ends_scope() const {
    return is("AttributeEnd") || is("TransformEnd") || is("ObjectEnd") || is(end_of_import);
  }
};

/// A whole scene is parsed before any of it is translated: its last word may be what tells its
/// version, and in pbrt-v4 a name may be used before it is defined.
struct ParsedScene {
  std::deque<Statement> statements;
  Version version = Version::v4;
};

/// Reads all the files. Each list of parameters comes back with what `Attribute` and `ColorSpace`
/// add to it, so that it means the same wherever it is translated.
ParsedScene parse(Tokens& tokens);

}  // namespace lancer::pbrt
