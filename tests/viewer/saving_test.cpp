#include "fixture.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

/// A window with an unsaved edit.
class Saving : public testing::Test {
 protected:
  void SetUp() override {
    viewer.settle();
    viewer.workspace.edit("Paint", [](scene::Description& scene) { scene.background = green; });
  }
  void TearDown() override { fs::remove_all(scratch("saving")); }

  static std::string editor_saves() {
    return read_text(scene_file(ball_scene(matte(blue)), "saving/scene.scn"));
  }
  static bool has_edit(const fs::path& file) {
    Diagnostics diagnostics;
    return load_scene(file, diagnostics).background == green;
  }
  bool shows_edit() {
    viewer.settle();
    return viewer.workspace.description().background == green;
  }

  fs::path path = scene_file(ball_scene(), "saving/scene.scn");
  fs::path backup = scratch("saving/scene.scn.bak");
  Driver viewer{path, {160, 120}};
};

TEST_F(Saving, AsksNothingIfTheFileIsAsItWasRead) {
  const std::string original = read_text(path);
  viewer.key("Ctrl+S");
  EXPECT_TRUE(has_edit(path));
  EXPECT_EQ(read_text(backup), original);
  EXPECT_TRUE(shows_edit());
  EXPECT_EQ(viewer.window.windowTitle(), "scene.scn — Lancer");
}

TEST_F(Saving, LeavesANewerFileAloneOrSavesACopy) {
  const std::string newer = editor_saves();
  Driver::answer_with(QMessageBox::Cancel);
  viewer.key("Ctrl+S");
  EXPECT_TRUE(viewer.workspace.document()->has_unsaved_edits());
  Driver::answer_with(QMessageBox::Save);
  Driver::answer_with_file(scratch("saving/copy.scn"));
  viewer.key("Ctrl+S");
  EXPECT_TRUE(has_edit(scratch("saving/copy.scn")));
  EXPECT_EQ(read_text(path), newer);
}

TEST_F(Saving, AsTheSameNameAsksTooAndReplacingKeepsABackup) {
  const std::string newer = editor_saves();
  Driver::answer_with_file(path);
  Driver::answer_with(QMessageBox::Yes);
  Driver::answer_with(QMessageBox::Apply);
  viewer.key("Ctrl+Shift+S");
  EXPECT_TRUE(has_edit(path));
  EXPECT_EQ(read_text(backup), newer);
}

TEST_F(Saving, CanReloadInsteadAndUndoBringsTheEditsBack) {
  const std::string newer = editor_saves();
  Driver::answer_with(QMessageBox::Reset);
  viewer.key("Ctrl+S");
  EXPECT_FALSE(shows_edit());
  viewer.key("Ctrl+Z");
  EXPECT_TRUE(shows_edit());
  Driver::answer_with(QMessageBox::Cancel);
  viewer.key("Ctrl+S");
  EXPECT_EQ(read_text(path), newer);
}

}  // namespace
}  // namespace lancer::test
