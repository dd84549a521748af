#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace lancer {

/// A program to run. No shell is involved, so arguments may hold any character.
struct Command {
  std::filesystem::path program;
  std::vector<std::string> arguments;
  std::filesystem::path folder;  ///< Its working directory.
  double most_seconds = 0;
  std::filesystem::path input = "/dev/null";
};

struct Outcome {
  bool succeeded = false;
  std::string ending;  ///< Such as "exited with status 1".
  std::string output;  ///< Standard output and error together; only the end, if there is very much.
};

/// Looks along PATH, unless the name has a folder. The result is absolute.
std::optional<std::filesystem::path> find_program(const std::filesystem::path& name);

/// Waits for the program to end. Throws `Error` if it cannot start or runs out of time.
Outcome run_program(const Command& command);

/// A new folder that only this user can enter. It is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace lancer
