#include "base/diagnostics.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/references.h"
#include "base/text.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

TEST(Diagnostics, CountsColumnsInCharactersAndLinesInAnyConvention) {
  for (const std::string line_end : {"\n", "\r\n", "\r"}) {
    const Source source{"a.scn", "first" + line_end + "d\xc3\xa9j\xc3\xa0 vu" + line_end + "last"};
    Diagnostics diagnostics;
    diagnostics.error(source, source.text.find("vu"), "odd");
    EXPECT_EQ(to_string(diagnostics.all()[0]),
              "a.scn:2:6: error: odd\nd\xc3\xa9j\xc3\xa0 vu\n     ^\n");
  }
}

TEST(Diagnostics, ShowsOnlyPartOfAHugeLine) {
  const Source source{"a.scn", std::string(100'000, 'x')};
  Diagnostics diagnostics;
  diagnostics.error(source, 50'000, "odd");
  EXPECT_EQ(diagnostics.all()[0].column, 50'001);
  EXPECT_LT(to_string(diagnostics.all()[0]).size(), 400);
}

TEST(Text, AFileCannotDriveTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xc2\x9b\xff \xc3\xa9"), "a?[2J?? \xc3\xa9");
}

TEST(Progress, EstimatesTheTimeLeft) {
  EXPECT_TRUE(mentions(progress_line(0.25, 30), " 25%  1:30 left"));
  EXPECT_TRUE(mentions(progress_line(0.5, 3700), "1:01:40 left"));
}

TEST(Files, FindsANameWrittenOnWindows) {
  const fs::path texture = write_text("Maps/Wood.png", "");
  EXPECT_EQ(find_referenced_file("maps\\WOOD.PNG", scratch("a.scn")), texture);
}

TEST(Files, WritingKeepsALinkAndLeavesNoDraft) {
  const fs::path target = write_text("linked/real.bin", "old");
  const fs::path link = scratch("linked/link.bin");
  fs::create_symlink(target, link);
  write_whole_file(link, std::array<unsigned char, 3>{'n', 'e', 'w'});
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(read_text(target), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(link.parent_path()), {}), 2);
}

}  // namespace
}  // namespace lancer::test
