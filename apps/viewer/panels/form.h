#pragma once

#include <QFormLayout>
#include <QWidget>

#include "base/limits.h"
#include "math/color.h"

namespace lancer::viewer {

/// How a field reads and changes its value.
template <class T>
struct Binding {
  std::function<T()> get;
  std::function<void(const T&)> set;
};

struct NumberRange {
  double low = -limits::magnitude, high = limits::magnitude;
  double step = 0.1;
};

/// Rows of fields that take effect as they are changed. A field is named after its label, with
/// " 0", " 1" or " 2" for a component.
class Form : public QWidget {
 public:
  /// `on_finish` is called when the user has done with a field.
  explicit Form(std::function<void()> on_finish);

  void heading(const QString& text);
  /// The rows from here to the next fold are hidden until its title is clicked.
  void fold(const QString& title, bool is_open);
  /// For the rows that follow.
  void set_indented(bool is_indented) { is_indented_ = is_indented; }
  void note(const QString& text);
  void button(const QString& text, const std::function<void()>& action);
  void number(const QString& label, NumberRange range, const Binding<double>& value);
  void vector(const QString& label, NumberRange range, const Binding<Vec3>& value);
  /// With `srgb`, the swatch and the picker encode the linear value.
  void color(const QString& label, bool srgb, double step, const Binding<Rgb>& value);
  void choice(const QString& label, const QStringList& words, const Binding<int>& value);
  void flag(const QString& label, const Binding<bool>& value);

  /// Call once the last row has been added.
  void show_open_folds();
  /// Shows the values as they are now.
  void refresh() const;

 private:
  QWidget* field(const QString& name, NumberRange range, const Binding<double>& value);
  QHBoxLayout* components(const QString& label, NumberRange range, const Binding<Vec3>& value);
  QWidget* caption(const QString& label) const;
  void keep_fresh(QWidget* widget, const std::function<void()>& show);

  QFormLayout* rows_;
  bool is_indented_ = false;
  std::function<void()> on_finish_;
  std::vector<std::function<void()>> refreshers_;
};

}  // namespace lancer::viewer
