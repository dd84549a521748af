#include "base/process.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <random>
#include <sstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/error.h"
#include "base/memory.h"
#include "base/stopwatch.h"

namespace lancer {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_output = 16'000'000;
constexpr int cannot_start = 127;

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  throw Error(fmt::format("cannot {} {}: {}", action, path.string(), last_system_error()));
}

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

/// A running program, and the pipe that it prints to. It does not outlive this object.
class Child {
 public:
  explicit Child(const Command& command) {
    std::vector<char*> words{const_cast<char*>(command.program.c_str())};
    for (const std::string& word : command.arguments)
      words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) fail("run", command.program);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    const rlim_t max_bytes = usable_memory();
    id_ = fork();
    if (id_ == 0) become(words.data(), command, ends[1], max_bytes);
    close(ends[1]);
    pipe_ = ends[0];
    if (id_ > 0) return;
    close(pipe_);
    fail("run", command.program);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    close(pipe_);
    if (status_) return;
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  /// Waits a moment for more output. Returns the program's status once it has ended and all is
  /// read. The end of the pipe does not tell: other processes may have inherited it.
  std::optional<int> read_into(std::string& output) {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) != 0) status_ = status;
    pollfd waiting{.fd = pipe_, .events = POLLIN};
    if (poll(&waiting, 1, status_ ? 0 : 100) <= 0) return status_;
    std::array<char, 65536> bytes;
    const ssize_t count = read(pipe_, bytes.data(), bytes.size());
    if (count <= 0) {
      if (!status_) poll(nullptr, 0, 1);
      return status_;
    }
    if (output.size() > max_output) output.erase(0, max_output / 2);
    output.append(bytes.data(), count);
    return std::nullopt;
  }

 private:
  /// Other threads may hold locks, so nothing here allocates.
  [[noreturn]] static void become(char* const* words, const Command& command, int output,
                                  rlim_t max_bytes) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(open(command.input.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    // It then fails by itself, before the system has to kill something.
    const rlimit cap{max_bytes, max_bytes};
    setrlimit(RLIMIT_DATA, &cap);
    if (chdir(command.folder.c_str()) == 0) execv(words[0], words);
    _exit(cannot_start);
  }

  pid_t id_ = -1;
  int pipe_ = -1;
  std::optional<int> status_;
};

std::string describe_ending(int status) {
  if (WIFSIGNALED(status)) return fmt::format("was ended by signal {}", WTERMSIG(status));
  if (WEXITSTATUS(status) == cannot_start) return "could not start";
  return fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace

std::optional<fs::path> find_program(const fs::path& name) {
  if (name.has_parent_path())
    return is_program(name) ? std::optional(fs::absolute(name)) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    // An empty entry would mean the working directory, where downloads lie.
    if (!folder.empty() && is_program(folder / name)) return fs::absolute(folder / name);
  }
  return std::nullopt;
}

Outcome run_program(const Command& command) {
  const Stopwatch stopwatch;
  Child child(command);
  std::string output;
  while (stopwatch.seconds() < command.max_seconds) {
    if (was_interrupted()) throw Error(command.program.string() + " was interrupted");
    if (const std::optional<int> status = child.read_into(output))
      return {*status == 0, describe_ending(*status), std::move(output)};
  }
  throw Error(fmt::format("{} did not finish in {} seconds, and was stopped",
                          command.program.string(), command.max_seconds));
}

TemporaryFolder::TemporaryFolder() {
  std::error_code failure;
  const fs::path parent = fs::temp_directory_path(failure);
  if (failure) throw Error("there is no folder for temporary files; check TMPDIR");
  constexpr std::string_view prefix = "lancer-work-";
  constexpr std::string_view suffix = ".tmp";
  remove_abandoned(parent, prefix, suffix, {});
  // Another program that is tidying may take a new folder for an abandoned one.
  for (int tries = 0; tries < 10; ++tries) {
    const std::string name = fmt::format("{}{:08x}{}", prefix, std::random_device{}(), suffix);
    folder_ = FileLock(fs::absolute(parent / name), failure, FileLock::Kind::private_folder);
    if (!failure) return;
  }
  throw Error(fmt::format("cannot make a folder in {}: {}", parent.string(), failure.message()));
}

TemporaryFolder::~TemporaryFolder() {
  folder_ = {};
  deferred_.reset();
  exit_if_interrupted();
}

}  // namespace lancer
