#include "formats/mesh/text_file.h"

#include <fstream>
#include <sstream>
#include <utility>

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "formats/text.h"

namespace lancer {
namespace {

constexpr size_t run_bytes = size_t{1} << 18U;

/// The length of the most whole lines that can make a run. 0 if there are none.
size_t last_cut(std::string_view text, std::string_view last_word) {
  const auto is_continued = [&](size_t end) {
    return text.substr(0, end).ends_with('\\') || text.substr(0, end).ends_with("\\\r");
  };
  for (size_t end = text.rfind('\n'); end != std::string_view::npos && end > 0;) {
    const size_t before = text.rfind('\n', end - 1);
    const std::string_view line = text.substr(before + 1, end - before - 1);
    const bool has_word =
        last_word.empty() ||
        !std::ranges::search(line, last_word, {}, [](char c) { return lower_case(c); }).empty();
    if (has_word && !is_continued(end)) return end + 1;
    end = before;
  }
  return 0;
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path, Diagnostics& diagnostics)
    : path_(path), diagnostics_(diagnostics), size_(file_size(path)) {
  // A file that needs decoding, or that is too large or cannot be read, is left to `source`.
  const std::string start = read_start(path);
  if (size_ <= limits::scene_file_bytes && !start.empty() && is_plain_text(start)) {
    stream_ = std::make_unique<std::ifstream>(path, std::ios::binary);
  } else {
    stream_ = std::make_unique<std::istringstream>(source().text);
    size_ = source().text.size();
  }
}

TextFile::Run TextFile::next_run(std::string_view last_word) {
  Run run{std::exchange(ahead_, {}), static_cast<SourceOffset>(offset_)};
  std::string& text = run.text;
  for (size_t cut = 0; cut == 0 && stream_->good();) {
    const size_t before = text.size();
    text.resize(before + std::max(before, run_bytes));
    stream_->read(&text[before], static_cast<std::streamsize>(text.size() - before));
    text.resize(before + stream_->gcount());
    cut = stream_->good() ? last_cut(text, last_word) : 0;
    if (cut == 0) continue;
    ahead_ = text.substr(cut);
    text.resize(cut);
  }
  if (stream_->bad()) throw Error("reading it failed part of the way");
  offset_ += text.size();
  run.runs_left = (size_ - std::min(size_, offset_)) / run_bytes;
  return run;
}

void TextFile::put_back(std::string_view end) {
  ahead_.insert(0, end);
  offset_ -= end.size();
}

void TextFile::read(Cutting cutting, const std::function<Step(const Run&)>& parse) {
  using Job = std::shared_ptr<std::pair<Run, Step>>;
  uint64_t line = 0;
  const auto cut = [&](tbb::flow_control& flow) {
    Job job = std::make_shared<Job::element_type>(next_run(cutting.last_word), nullptr);
    Run& run = job->first;
    if (run.text.empty()) flow.stop();
    run.first_line = line;
    for (Lines lines(run.text); cutting.counts_lines && lines.next_line();) ++line;
    run.end_line = line;
    return job;
  };
  const auto parse_run = [&](Job job) {
    job->second = parse(job->first);
    return job;
  };
  tbb::parallel_pipeline(2 * tbb::this_task_arena::max_concurrency(),
                         tbb::make_filter<void, Job>(tbb::filter_mode::serial_in_order, cut) &
                             tbb::make_filter<Job, Job>(tbb::filter_mode::parallel, parse_run) &
                             tbb::make_filter<Job, void>(tbb::filter_mode::serial_in_order,
                                                         [](const Job& job) { job->second(); }));
}

const Source& TextFile::source() {
  if (!source_) source_ = read_text_file(path_);
  return *source_;
}

void TextFile::report(Lines& lines) {
  if (lines.has_faults()) lines.report(source(), diagnostics_);
}

void TextFile::warn_once(const std::string& topic, SourceOffset at, std::string message) {
  if (diagnostics_.would_warn(topic))
    diagnostics_.warn_once(topic, source(), at, std::move(message));
}

}  // namespace lancer
