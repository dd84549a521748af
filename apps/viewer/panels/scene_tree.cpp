#include "panels/scene_tree.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "inspect/names.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

/// Instancing can make a tree vastly larger than its file, so branches are made when looked at.
class SceneModel : public QAbstractItemModel {
 public:
  SceneModel(const live::Version& version, QObject* parent)
      : QAbstractItemModel(parent),
        description_(version.description),
        names_(description_, version.file->source) {}

  QModelIndex index(int row, int column, const QModelIndex& parent) const override {
    if (!hasIndex(row, column, parent)) return {};
    if (!parent.isValid()) return createIndex(row, column, nullptr);
    const auto* above = static_cast<const Branch*>(parent.constInternalPointer());
    const auto entry =
        branches_.try_emplace({above, parent.row()}, Branch{above, parent.row(), id_of(parent)});
    return createIndex(row, column, &entry.first->second);
  }

  QModelIndex parent(const QModelIndex& child) const override {
    const auto* branch = static_cast<const Branch*>(child.constInternalPointer());
    return branch == nullptr ? QModelIndex() : createIndex(branch->row, 0, branch->above);
  }

  int rowCount(const QModelIndex& parent) const override {
    if (!parent.isValid()) return 1;
    return parent.column() == 0 ? static_cast<int>(children_of(id_of(parent)).size()) : 0;
  }

  int columnCount(const QModelIndex& /*parent*/) const override { return 2; }

  QVariant data(const QModelIndex& index, int role) const override {
    const bool is_line = index.column() == 1;
    if (role == Qt::ForegroundRole && is_line) return colors::quiet_text;
    if (role == Qt::TextAlignmentRole && is_line)
      return QVariant(Qt::AlignRight | Qt::AlignVCenter);
    if (role != Qt::DisplayRole) return {};
    const inspect::Named named = names_(id_of(index));
    if (!is_line) return to_qt(title(named));
    return named.line == 0 ? QString() : QString("line %1 ").arg(named.line);
  }

  live::ObjectPath path_of(QModelIndex index) const {
    live::ObjectPath path;
    for (; index.isValid(); index = parent(index)) path.push_back(id_of(index));
    std::ranges::reverse(path);
    return path;
  }

  QModelIndex index_of(const live::ObjectPath& path) const {
    QModelIndex found = index(0, 0, {});
    for (size_t i = 1; i < path.size(); ++i) {
      const std::span<const scene::ObjectId> siblings = children_of(path[i - 1]);
      found = index(static_cast<int>(std::ranges::find(siblings, path[i]) - siblings.begin()), 0,
                    found);
    }
    return found;
  }

 private:
  /// A group whose children have been looked at. Their indices point to it.
  struct Branch {
    const Branch* above;
    int row;
    scene::ObjectId id;
  };

  std::span<const scene::ObjectId> children_of(scene::ObjectId id) const {
    const auto* group = std::get_if<scene::Group>(&description_.objects[id].content);
    return group == nullptr ? std::span<const scene::ObjectId>() : group->children;
  }

  scene::ObjectId id_of(const QModelIndex& index) const {
    const auto* branch = static_cast<const Branch*>(index.constInternalPointer());
    return branch == nullptr ? scene::Description::root : children_of(branch->id)[index.row()];
  }

  const scene::Description description_;
  inspect::Names names_;
  mutable std::map<std::pair<const Branch*, int>, Branch> branches_;
};

}  // namespace

SceneTree::SceneTree(Workspace& workspace) : workspace_(workspace) {
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  connect(&workspace, &Workspace::scene_replaced, this, &SceneTree::show_scene);
  connect(&workspace, &Workspace::selection_changed, this, &SceneTree::show_selection);
}

void SceneTree::show_scene() {
  const QScopedValueRollback following(is_following_, true);
  const std::unique_ptr<QAbstractItemModel> old(model());
  setModel(new SceneModel(workspace_.document()->version(), this));
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->resizeSection(1, fontMetrics().horizontalAdvance("line 000000 "));
  expand(model()->index(0, 0));
}

void SceneTree::show_selection() {
  const QScopedValueRollback following(is_following_, true);
  const auto& objects = *static_cast<const SceneModel*>(model());
  if (objects.path_of(currentIndex()) == workspace_.selection()) return;
  setCurrentIndex(objects.index_of(workspace_.selection()));
  scrollTo(currentIndex());
}

void SceneTree::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTreeView::currentChanged(current, previous);
  if (!is_following_) workspace_.select(static_cast<const SceneModel*>(model())->path_of(current));
}

}  // namespace lancer::viewer
