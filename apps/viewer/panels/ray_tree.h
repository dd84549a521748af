#pragma once

#include <QTreeWidget>
#include <map>

#include "model/inspection.h"

namespace lancer::viewer {

/// The chosen sample's rays, each with its facts and terms. It shares the inspection's current ray.
class RayTree : public QTreeWidget {
 public:
  RayTree(Inspection& inspection, const Workspace& workspace);

 private:
  void rebuild();
  void add_details(QTreeWidgetItem* parent, kernel::RayId id);
  static QTreeWidgetItem* add_row(QTreeWidgetItem* parent, kernel::RayId id, const QString& label);
  void show_color(QTreeWidgetItem* row, Rgb color) const;
  void follow_inspection();

  Inspection& inspection_;
  const Workspace& workspace_;
  std::map<kernel::RayId, QTreeWidgetItem*> rows_;
};

}  // namespace lancer::viewer
