#include "formats/cad/plug_in.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/installation.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::cad {
namespace {

namespace fs = std::filesystem;

/// Open CASCADE would make what it could of half a file.
void require_whole(std::string_view text, Format format) {
  text = trim(text);
  if (text.empty()) throw Error("it is empty");
  if (format == Format::step) {
    if (text.substr(0, 65'536).find("ISO-10303-21") == std::string_view::npos)
      throw Error("it does not start with ISO-10303-21, so it is not a STEP file");
    if (text.rfind("END-ISO-10303-21") == std::string_view::npos)
      throw Error("it is cut short: it has no END-ISO-10303-21");
    return;
  }
  // Each line of 80 characters ends in the letter of its section, and then its number.
  const size_t letter = text.find_last_not_of("0123456789 \r\n\x1a");
  if (letter == std::string_view::npos || text[letter] != 'T')
    throw Error("it is cut short, or is not an IGES file: its last line is not the Terminate one");
}

/// Returns the file itself if Open CASCADE can read its text, or else a copy in `work`.
fs::path checked_input(const fs::path& path, Format format, const fs::path& work) {
  constexpr double memory_a_byte = 25;
  require_file(path);
  const uintmax_t size = fs::file_size(path);
  if (size > limits::cad_file_bytes)
    throw Error(fmt::format("it has {} MB, and the limit is {}; export it as glTF or 3MF instead",
                            size / 1'000'000, limits::cad_file_bytes / 1'000'000));
  require_memory(memory_a_byte * static_cast<double>(size), "a CAD file of this size");
  const Source source = read_text_file(path);
  require_whole(source.text, format);
  if (source.text.size() == size) return fs::absolute(path);
  write_whole_file(work / "copy", source.text);
  return work / "copy";
}

}  // namespace

Assembly run_plug_in(const fs::path& path, Format format) {
  const TemporaryFolder work;
  const fs::path input = checked_input(path, format, work.path());
  const fs::path program = private_folder() / "lancer-cad";
  if (!fs::exists(program))
    throw Error(fmt::format("this Lancer was built without Open CASCADE: there is no {}",
                            program.string()));
  const fs::path output = work.path() / "assembly.cbor";
  const Outcome outcome =
      run_program({.program = program,
                   .arguments = {format == Format::step ? "step" : "iges", input, output},
                   .folder = work.path(),
                   .max_seconds = limits::cad_seconds});
  if (!outcome.succeeded) {
    const std::string_view said = trim(outcome.output);
    throw Error(said.empty() ? "Open CASCADE " + outcome.ending
                             : printable(said.substr(said.find_last_of('\n') + 1)));
  }
  return nlohmann::json::from_cbor(read_file(output, usable_memory())).get<Assembly>();
}

}  // namespace lancer::cad
