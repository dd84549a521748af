#include "panels/form.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <QWheelEvent>

#include "theme.h"

namespace lancer::viewer {
namespace {

/// Shows five digits of a number of any size, and keeps the rest unless they are typed over.
class NumberField : public QDoubleSpinBox {
 public:
  explicit NumberField(NumberRange range) {
    setDecimals(40);
    setRange(range.low, range.high);
    setSingleStep(range.step);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(44);
  }

  QString textFromValue(double number) const override {
    return QString::number(std::abs(number) < 1e-12 * singleStep() ? 0 : number, 'g', 5);
  }

  double valueFromText(const QString& typed) const override {
    return typed == textFromValue(value()) ? value() : QString(typed).replace(',', '.').toDouble();
  }

  QValidator::State validate(QString& typed, int& /*position*/) const override {
    bool is_number = false;
    const double number = QString(typed).replace(',', '.').toDouble(&is_number);
    return is_number && number >= minimum() && number <= maximum() ? QValidator::Acceptable
                                                                   : QValidator::Intermediate;
  }

  void fixup(QString& /*typed*/) const override {}

 protected:
  /// Scrolling the panel must not edit whatever passes under the pointer.
  void wheelEvent(QWheelEvent* event) override {
    hasFocus() ? QDoubleSpinBox::wheelEvent(event) : event->ignore();
  }
};

Rgb from_picker(const QColor& color, bool srgb) {
  const auto channel = [&](float value) {
    return std::round(1000 * (srgb ? linear_from_srgb(value) : value)) / 1000;
  };
  return {channel(color.redF()), channel(color.greenF()), channel(color.blueF())};
}

}  // namespace

Form::Form(std::function<void()> on_finish)
    : rows_(new QFormLayout(this)), on_finish_(std::move(on_finish)) {
  rows_->setContentsMargins(10, 4, 10, 10);
  rows_->setVerticalSpacing(4);
  rows_->setRowWrapPolicy(QFormLayout::WrapLongRows);
  rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

void Form::heading(const QString& text) {
  QLabel* label = plain_label(text, "heading");
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  rows_->addRow(label);
}

void Form::fold(const QString& title, bool is_open) {
  auto* button = new QToolButton;
  button->setObjectName(title);
  button->setText(title);
  button->setProperty("look", "fold");
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setIconSize({8, 8});
  button->setCheckable(true);
  button->setChecked(is_open);
  connect(button, &QToolButton::toggled, this, &Form::show_open_folds);
  rows_->addRow(button);
}

void Form::show_open_folds() {
  bool is_open = true;
  for (int row = 0; row < rows_->rowCount(); ++row) {
    QLayoutItem* whole = rows_->itemAt(row, QFormLayout::SpanningRole);
    if (auto* fold = qobject_cast<QToolButton*>(whole == nullptr ? nullptr : whole->widget())) {
      is_open = fold->isChecked();
      fold->setArrowType(is_open ? Qt::DownArrow : Qt::RightArrow);
    } else {
      rows_->setRowVisible(row, is_open);
    }
  }
}

QWidget* Form::caption(const QString& label) const {
  auto* caption = new QLabel(label);
  if (is_indented_) {
    caption->setProperty("look", "quiet");
    caption->setIndent(12);
  }
  return caption;
}

void Form::note(const QString& text) {
  QLabel* label = plain_label(text, "quiet");
  label->setWordWrap(true);
  rows_->addRow(label);
}

void Form::button(const QString& text, const std::function<void()>& action) {
  auto* button = new QPushButton(text);
  button->setObjectName(text);
  connect(button, &QPushButton::clicked, this, action);
  rows_->addRow(button);
}

void Form::keep_fresh(QWidget* widget, const std::function<void()>& show) {
  refreshers_.emplace_back([=] {
    const QSignalBlocker quiet(widget);
    show();
  })();
}

void Form::refresh() const {
  for (const auto& refresher : refreshers_) refresher();
}

QWidget* Form::field(const QString& name, NumberRange range, const Binding<double>& value) {
  auto* field = new NumberField(range);
  field->setObjectName(name);
  keep_fresh(field, [=] {
    if (field->value() != value.get()) field->setValue(value.get());
  });
  connect(field, &QDoubleSpinBox::valueChanged, this, value.set);
  connect(field, &QDoubleSpinBox::editingFinished, this, on_finish_);
  return field;
}

void Form::number(const QString& label, NumberRange range, const Binding<double>& value) {
  rows_->addRow(caption(label), field(label, range, value));
}

QHBoxLayout* Form::components(const QString& label, NumberRange range, const Binding<Vec3>& value) {
  auto* row = new QHBoxLayout;
  row->setSpacing(3);
  for (int axis = 0; axis < 3; ++axis) {
    const auto set = [=](double number) {
      Vec3 whole = value.get();
      whole.set(axis, number);
      value.set(whole);
    };
    row->addWidget(field(QString("%1 %2").arg(label).arg(axis), range,
                         {[=] { return value.get()[axis]; }, set}),
                   1);
  }
  rows_->addRow(caption(label), row);
  return row;
}

void Form::vector(const QString& label, NumberRange range, const Binding<Vec3>& value) {
  components(label, range, value);
}

void Form::color(const QString& label, bool srgb, double step, const Binding<Rgb>& value) {
  QHBoxLayout* row = components(
      label, {0, limits::magnitude, step},
      {[=] { return to_vec3(value.get()); }, [=](Vec3 channels) { value.set(to_rgb(channels)); }});
  const auto shown = [=] { return on_screen(value.get(), {srgb ? Tone::srgb : Tone::linear}); };
  auto* picker = new QToolButton;
  picker->setToolTip("Choose a colour");
  picker->setStyleSheet("padding: 2px");
  row->insertWidget(0, picker);
  keep_fresh(picker, [=] { picker->setIcon(swatch(shown())); });
  connect(picker, &QToolButton::clicked, this, [=, this] {
    auto* dialog = new QColorDialog(shown(), this);
    dialog->setWindowTitle(label);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::currentColorChanged, this,
            [=](const QColor& color) { value.set(from_picker(color, srgb)); });
    connect(dialog, &QDialog::rejected, this, [=, before = value.get()] { value.set(before); });
    connect(dialog, &QObject::destroyed, this, on_finish_);
    dialog->open();
  });
}

void Form::choice(const QString& label, const QStringList& words, const Binding<int>& value) {
  auto* box = new QComboBox;
  box->setObjectName(label);
  box->addItems(words);
  keep_fresh(box, [=] { box->setCurrentIndex(value.get()); });
  connect(box, &QComboBox::currentIndexChanged, this, [=, this](int index) {
    value.set(index);
    on_finish_();
  });
  rows_->addRow(caption(label), box);
}

void Form::flag(const QString& label, const Binding<bool>& value) {
  auto* box = new QCheckBox(label);
  box->setObjectName(label);
  keep_fresh(box, [=] { box->setChecked(value.get()); });
  connect(box, &QCheckBox::toggled, this, [=, this](bool is_on) {
    value.set(is_on);
    on_finish_();
  });
  rows_->addRow(box);
}

}  // namespace lancer::viewer
