#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/file_lock.h"
#include "base/interrupt.h"

namespace lancer {

/// A program to run. No shell is involved, so arguments may hold any character.
struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::filesystem::path folder;  ///< Its working directory.
  double max_seconds = 0;
  std::filesystem::path input = "/dev/null";
};

struct Outcome {
  bool succeeded = false;
  std::string ending;  ///< Such as "exited with status 1".
  std::string output;  ///< Standard output and error together; only the end, if there is very much.
};

/// Looks along PATH, unless the name has a folder. The result is absolute.
std::optional<std::filesystem::path> find_program(const std::filesystem::path& name);

/// Waits for the program to end. Throws `Error` if it cannot start, runs out of time or is
/// interrupted.
Outcome run_program(const Command& command);

/// A new folder that only this user can enter. It is removed with all that it holds, before an
/// interrupt ends the program too. If the program is killed, the next one that is made removes it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return folder_.path(); }

 private:
  std::optional<InterruptsDeferred> deferred_{std::in_place};
  FileLock folder_;
};

}  // namespace lancer
