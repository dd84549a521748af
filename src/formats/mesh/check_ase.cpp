#include <algorithm>

#include "base/text.h"
#include "formats/mesh/checks.h"
#include "formats/mesh/lines.h"
#include "formats/text.h"

namespace lancer {

std::optional<std::string> checked_ase(const std::filesystem::path& path,
                                       Diagnostics& diagnostics) {
  Source source = read_text_file(path);
  Lines lines(source, diagnostics);
  double promised = 0;
  int64_t depth = 0;
  while (lines.next_line()) {
    const std::string_view keyword = lines.keyword();
    if (keyword.starts_with("*mesh_num") || keyword == "*material_count" ||
        keyword == "*numsubmtls") {
      const std::string_view count = lines.word();
      const double value = lines.number(count).value_or(0);
      promised += value;
      if (value < 0 || promised > static_cast<double>(source.text.size()))
        lines.fail(count, "the file is too small to hold this many; it may be cut short");
    }
    depth += (lines.rest().ends_with('{') ? 1 : 0) - (keyword == "}" ? 1 : 0);
  }
  if (depth > 0) lines.error(lines.end(), "the file ends inside a block; it may be cut short");
  diagnostics.stop_on_errors(source);
  return std::move(source.text);
}

}  // namespace lancer
