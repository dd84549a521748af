#include "support/models.h"

namespace lancer::test {
namespace {

constexpr const char* named_sphere = "<Sphere radius='2' name='NAME'/>";

TEST(ScnSyntax, WhatPeopleTypeThatXmlForbidsStillOpens) {
  const auto opened = [](Text before, Text inside, Text name, Text after) {
    std::string sphere = named_sphere;
    sphere.replace(sphere.find("NAME"), 4, name);
    const auto file =
        write_text("typed.scn", before + "<Scene>" + sphere + inside + "</Scene>" + after);
    EXPECT_EQ(complaints_about(file), "") << before << inside << name << after;
    const scene::Description scene = load_file(file);
    EXPECT_EQ(scene.objects.size(), 2);
    EXPECT_EQ(std::get<scene::Sphere>(scene.objects[{1}].content).radius, 2);
    return scene.objects[{1}].name;
  };
  EXPECT_EQ(opened("", "", "R&amp;D &#233;", ""), "R&D é");
  EXPECT_EQ(opened("", "", "R&D <1>", ""), "R&D <1>");
  opened("", "<!-- ---- lights ---- -->", "a", "");
  opened("\n<!-- mine -->\n<?xml version='1.0' encoding='windows-1252'?>", "", "a", "");
  opened("<!DOCTYPE Scene SYSTEM 'scene.dtd'>", "<!-- caf\xe9 --> fish & chips", "a", "\x1a");
}

TEST(ScnSyntax, ASecondReadingRepeatsNoWarningAndKeepsItsPlace) {
  for (const std::string comment : {"<!-- a -->", "<!-- -- -->"}) {
    Diagnostics diagnostics;
    const auto file =
        write_text("places.scn",
                   "<Scene>\n<Box name=\"it's\"  wide='1'\n depth = 'x'/>" + comment + "</Scene>");
    EXPECT_THROW(load_scene(file, diagnostics), Error);
    ASSERT_EQ(diagnostics.all().size(), 2) << to_string(diagnostics);
    EXPECT_TRUE(mentions(to_string(diagnostics), "places.scn:3:11: error: 'depth'"));
    EXPECT_TRUE(mentions(to_string(diagnostics), "places.scn:2:19: warning: unknown attribute"));
  }
}

TEST(ScnSyntax, AnEntityCannotReadAFile) {
  write_text("secret.xml", named_sphere);
  const auto file =
      write_text("entity.scn", "<!DOCTYPE Scene [<!ENTITY a SYSTEM '" +
                                   scratch("secret.xml").string() + "'>]><Scene>&a;</Scene>");
  EXPECT_EQ(load_file(file).objects.size(), 1);
}

}  // namespace
}  // namespace lancer::test
