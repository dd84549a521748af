#include <QApplication>

#include <gtest/gtest.h>

#include "theme.h"

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(count, arguments);
  lancer::viewer::apply_theme();
  return RUN_ALL_TESTS();
}
