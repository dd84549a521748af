#pragma once

#include <functional>
#include <istream>
#include <memory>

#include "formats/mesh/lines.h"

namespace lancer {

/// Reads a large text in runs of whole lines, which threads parse side by side. What is made of a
/// run stays in a core's own cache until it is joined to the rest, and the whole is never in
/// memory.
class TextFile {
 public:
  struct Run {
    std::string text;
    SourceOffset offset = 0;
    size_t runs_left = 0;                   ///< About.
    uint64_t first_line = 0, end_line = 0;  ///< Among those with a word, if they are counted.
  };

  TextFile(const std::filesystem::path& path, Diagnostics& diagnostics);

  /// Empty at the end. With `last_word`, which is in lower case, each run but the last ends with a
  /// line that holds it.
  Run next_run(std::string_view last_word = {});
  /// Makes the end of the latest run the start of the next.
  void put_back(std::string_view end);

  /// Gives each run that is left to `parse`, on any thread. The steps that it returns then run one
  /// at a time, in order, while their run is still there.
  using Step = std::function<void()>;
  struct Cutting {
    std::string_view last_word;
    bool counts_lines = false;
  };
  void read(Cutting cutting, const std::function<Step(const Run&)>& parse);

  /// The whole text, which is only read if it is asked for.
  const Source& source();
  void report(Lines& lines);
  void error(SourceOffset at, std::string message) {
    diagnostics_.error(source(), at, std::move(message));
  }
  void warn_once(const std::string& topic, SourceOffset at, std::string message);
  void stop_on_errors() const { diagnostics_.stop_on_errors({path_}); }

  size_t size() const { return size_; }

 private:
  std::filesystem::path path_;
  Diagnostics& diagnostics_;
  std::optional<Source> source_;
  std::unique_ptr<std::istream> stream_;
  std::string ahead_;  ///< Read, but in no run yet.
  size_t size_ = 0, offset_ = 0;
};

}  // namespace lancer
