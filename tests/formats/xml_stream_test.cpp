#include "formats/scn/xml_stream.h"

#include "support/pictures.h"

namespace lancer::test {
namespace {

class Transcript final : public scn::XmlHandler {
 public:
  bool is_container(std::string_view name) const override {
    return name == "Scene" || name == "Node";
  }
  void open(pugi::xml_node node, const scn::XmlWindow& window) override {
    note("open ", node, window);
  }
  void element(pugi::xml_node node, const scn::XmlWindow& window) override {
    note("whole ", node, window);
  }
  void close() override { text += "close\n"; }

  std::string text;

 private:
  void note(Text what, pugi::xml_node node, const scn::XmlWindow& window) {
    text +=
        what + node.name() + " at " + std::to_string(window.offset_of(node.name())) +
        " a=" + node.attribute("a").value() + " children=" +
        (is_container(node.name()) ? "" : std::to_string(std::distance(node.begin(), node.end()))) +
        "\n";
  }
};

std::string transcript(Text xml, size_t window_bytes) {
  Diagnostics diagnostics;
  Transcript handler;
  try {
    stream_xml({"a.scn", xml}, diagnostics, handler, window_bytes);
  } catch (const Error&) {
    return to_string(diagnostics.all().at(0));
  }
  return handler.text;
}

TEST(XmlStream, GivesEventsInOrder) {
  EXPECT_EQ(transcript("<Scene><Node a='1'><Box><Frame/></Box></Node></Scene>", 1000),
            "open Scene at 1 a= children=\nopen Node at 8 a=1 children=\nwhole Box at 20 a= "
            "children=1\nclose\nclose\n");
}

TEST(XmlStream, WhereTheWindowsFallChangesNothing) {
  const std::string body =
      "<?xml version='1.0'?>\n<!-- <Scene> --><Scene>\n<Node a='x<y'><Node/><Node><Box "
      "a='1'><Frame><position/></Frame></Box>text"
      "</Node><!-- <Box/> <Node> --><![CDATA[ <Box> "
      "]]></Node><Other><Node><Box/></Node></Other><lancer-cut/>";
  for (const char* ending : {"</Scene>", "</Scene>\n<!-- a --> <!-- <b> -->\n", "</Node></Scene>",
                             "<Box a=1/></Scene>", ""}) {
    const std::string xml = body + ending;
    for (size_t window = 1; window < xml.size(); ++window) {
      ASSERT_EQ(transcript(xml, window), transcript(xml, 10'000)) << window << ending;
    }
  }
}

}  // namespace
}  // namespace lancer::test
