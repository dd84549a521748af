#pragma once

#include <QTreeView>

#include "model/workspace.h"

namespace lancer::viewer {

/// The scene's objects and their lines in the file. It shares the workspace's selection.
class SceneTree : public QTreeView {
 public:
  explicit SceneTree(Workspace& workspace);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

 private:
  void show_scene();
  void show_selection();

  Workspace& workspace_;
  bool is_following_ = false;
};

}  // namespace lancer::viewer
