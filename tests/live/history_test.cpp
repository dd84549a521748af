#include "live/document.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

/// A document, and an editor that saves its file too.
class SharedFile : public testing::Test {
 protected:
  static std::string text_with(int radius) {
    return "<Scene><Sphere radius=\"" + std::to_string(radius) + "\"/></Scene>\n";
  }

  static LoadedScene editor_saves(int radius) {
    Diagnostics diagnostics;
    return load_with_source(write_text("shared/scene.scn", text_with(radius)), diagnostics);
  }

  void paint(Rgb color) {
    document.edit("Paint", [&](scene::Description& scene) { scene.background = color; });
    document.end_gesture();
  }

  void TearDown() override { fs::remove_all(path.parent_path()); }

  fs::path path = scratch("shared/scene.scn");
  live::Document document{editor_saves(1)};
};

TEST_F(SharedFile, IsOutdatedOnlyByTextFromOutside) {
  paint(red);
  EXPECT_FALSE(document.is_outdated_by(path));
  document.save_as(path);
  document.undo();
  EXPECT_FALSE(document.is_outdated_by(path));
  document.save_as(scratch("shared/copy.scn"));
  editor_saves(2);
  EXPECT_TRUE(document.is_outdated_by(path.parent_path() / "./scene.scn"));
  EXPECT_FALSE(document.is_outdated_by(scratch("shared/copy.scn")));
}

TEST_F(SharedFile, AReloadCanBeUndoneHoweverManyFollow) {
  paint(red);
  for (const int radius : {2, 3, 4}) document.reload(editor_saves(radius));
  EXPECT_FALSE(document.has_unsaved_edits());
  EXPECT_FALSE(document.is_outdated_by(path));
  document.undo();
  EXPECT_EQ(document.description().background, red);
  EXPECT_TRUE(document.has_unsaved_edits());
  EXPECT_TRUE(document.is_outdated_by(path)) << "saving now would lose the editor's text";
  document.redo();
  EXPECT_EQ(document.version().file->source.text, text_with(4));
}

TEST_F(SharedFile, EachTextFromOutsideGetsABackupOfItsOwn) {
  EXPECT_EQ(document.save_as(path), std::nullopt) << "nothing has changed";
  paint(red);
  EXPECT_EQ(document.save_as(path), scratch("shared/scene.scn.bak"));
  paint(green);
  EXPECT_EQ(document.save_as(path), std::nullopt);
  editor_saves(2);
  EXPECT_EQ(document.save_as(path), scratch("shared/scene.scn.2.bak"));
  EXPECT_EQ(read_text(scratch("shared/scene.scn.bak")), text_with(1));
  EXPECT_EQ(read_text(scratch("shared/scene.scn.2.bak")), text_with(2));

  EXPECT_THROW(document.save_as(write_text("shared/picture.png", "pixels")), Error);
  EXPECT_FALSE(fs::exists(scratch("shared/picture.png.bak")));
}

}  // namespace
}  // namespace lancer::test
