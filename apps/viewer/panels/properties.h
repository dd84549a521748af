#pragma once

#include <QScrollArea>

#include "model/workspace.h"

namespace lancer::viewer {

class Form;

/// The form that edits the selection, or the scene's surroundings if there is none.
class Properties : public QScrollArea {
 public:
  /// The keyboard goes to `home` when Enter is pressed in a field.
  Properties(Workspace& workspace, QWidget& home);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// What decides which rows there are.
  using Outline = std::tuple<FogKind, std::vector<int>, scene::ObjectId, size_t>;

  Outline outline() const;
  void rebuild();
  /// Rebuilds, and keeps the user's place.
  void change_rows();

  Workspace& workspace_;
  QWidget& home_;
  Form* form_ = nullptr;
  Outline outline_;
  bool knows_scale_ = false;  ///< The steps of lengths come from the first picture.
};

}  // namespace lancer::viewer
