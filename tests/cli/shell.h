#pragma once

#include <cstdlib>

#include <fmt/format.h>
#include <sys/wait.h>

#include "image/read.h"
#include "support/pictures.h"

namespace lancer::test {

namespace fs = std::filesystem;

struct Outcome {
  int code;
  std::string out, errors;
};

/// Runs shell text in an empty folder with one scene, where `lancer` is the program.
class Cli : public testing::Test {
 protected:
  void SetUp() override {
    fs::remove_all(scratch("cli"));
    write_text("cli/ball.scn",
               tag("Scene", "",
                   sphere(1, {0, 0, 0.5}, matte(red)) +
                       camera({0, -5, 0}, {}, "xResolution='32' yResolution='24'")));
  }

  static Outcome run(Text script) {
    setenv("LANCER", LANCER_PROGRAM, 1);
    setenv("FOLDER", scratch("cli").c_str(), 1);
    // NOLINTNEXTLINE(bugprone-command-processor): the shell is what is being tested with.
    const int status = std::system(
        fmt::format(R"(lancer() {{ "$LANCER" "$@"; }}; cd "$FOLDER"; ({}) >../out 2>../errors)",
                    script)
            .c_str());
    return {WEXITSTATUS(status), read_text(scratch("out")), read_text(scratch("errors"))};
  }

  static int64_t files() { return std::distance(fs::directory_iterator(scratch("cli")), {}); }
  static Image image(Text name) { return to_image(read_bitmap(scratch("cli/" + name))); }
};

}  // namespace lancer::test
