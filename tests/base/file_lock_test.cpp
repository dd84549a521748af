#include "base/file_lock.h"

#include "base/draft.h"
#include "base/files.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

TEST(FileLock, HasOneHolderWhateverTheOutputIsCalled) {
  const fs::path output = write_text("locks/a.exr", "");
  fs::create_symlink(output, scratch("locks/link.exr"));
  {
    const std::optional<FileLock> first = lock_output(output);
    EXPECT_TRUE(first);
    EXPECT_FALSE(lock_output(scratch("locks/link.exr")));
    EXPECT_TRUE(lock_output(scratch("locks/b.exr")));
  }
  EXPECT_TRUE(lock_output(output));
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch("locks")), {}), 2);
}

TEST(Draft, TwoOfOneOutputDoNotMix) {
  const fs::path output = scratch("drafts/a.txt");
  write_lasting_file(output, [&](std::FILE* outer) {
    write_lasting_file(output, [](std::FILE* inner) { std::fputs("the inner one", inner); });
    std::fputs("outer", outer);
  });
  EXPECT_EQ(read_text(output), "outer");
}

TEST(Draft, ClearsAwayOnlyOldAndAbandonedOnes) {
  const auto aged = [](const fs::path& path) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(1));
    return path;
  };
  const fs::path abandoned = aged(write_text("left/.lancer-0123abcd.tmp", ""));
  const fs::path foreign = aged(write_text("left/.other-0123abcd.tmp", ""));
  const fs::path young = write_text("left/.lancer-4567abcd.tmp", "");
  std::error_code failure;
  const FileLock in_use(scratch("left/.lancer-89abcdef.tmp"), failure);
  aged(in_use.path());
  require_writable(scratch("left/a.png"), {});
  EXPECT_FALSE(fs::exists(abandoned));
  for (const fs::path& path : {foreign, young, in_use.path()})
    EXPECT_TRUE(fs::exists(path)) << path;
}

}  // namespace
}  // namespace lancer::test
