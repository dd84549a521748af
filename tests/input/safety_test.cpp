// What a downloaded scene must not be able to do.

#include <arpa/inet.h>
#include <nlohmann/json.hpp>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/shell.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

using Safety = Cli;

TEST_F(Safety, ASceneDoesNotChooseWhereItsPictureGoes) {
  write_text("cli/download/a.pbrt", R"(Film "rgb" "string filename" "../planted.png")"
                                    "\n" +
                                        sample("ball.pbrt"));
  EXPECT_EQ(run("cd download; lancer render a.pbrt --mode classic --size 4x4").code, 0);
  EXPECT_FALSE(fs::exists(scratch("cli/planted.png")));

  write_text("cli/notes", "mine");
  const Outcome outcome = run("cd download; ln -sf ../notes a.png; lancer render a.pbrt");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_TRUE(mentions(outcome.errors, "it is a link"));
  EXPECT_EQ(read_text(scratch("cli/notes")), "mine");
}

TEST_F(Safety, AnImageThatAModelNamesIsKeptEvenIfItIsNotUsed) {
  const std::string image = read_text(write_bytes_image("cli/a.png", 1, 1, 3, {1, 2, 3}));
  write_text("cli/a.mtl", "newmtl a\nmap_Ks a.png\n");
  write_text("cli/a.obj", "mtllib a.mtl\nusemtl a\n" + cube_obj());
  write_text("cli/a.scn", tag("Scene", "", tag("Mesh", "file='a.obj'", matte(red))));
  write_text("cli/a.gltf", replaced(sample("tetrahedron.gltf"),
                                    "\"scene\":", R"("images": [{"uri": "a.png"}], "scene":)"));
  for (const std::string name : {"a.obj", "a.scn", "a.gltf"}) {
    EXPECT_TRUE(mentions(run("lancer render --size 4x4 " + name).errors, "one of the inputs"))
        << name;
    EXPECT_EQ(read_text(scratch("cli/a.png")), image);
  }
}

TEST_F(Safety, AFileNamedLikeAnAddressIsNotFetched) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* plain = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener, plain, size) != 0 || listen(listener, 9) != 0 ||
      getsockname(listener, plain, &size) != 0)
    GTEST_SKIP() << "there is no loopback interface";
  const std::string name = fmt::format("http://127.0.0.1:{}/sky.mp4", ntohs(address.sin_port));
  write_text("cli/" + name, "a file in a folder called 'http:'");
  write_text("cli/a.scn", "<Scene><EnvironmentLight file='" + name + "'/></Scene>");
  const Outcome outcome = run(R"(timeout -s KILL 60 "$LANCER" check a.scn)");
  EXPECT_TRUE(mentions(outcome.errors, "cannot read the image"));
  EXPECT_EQ(accept(listener, nullptr, nullptr), -1);
  close(listener);
}

TEST_F(Safety, NamesStayTextInMessagesAndJson) {
  const std::string name = "&#27;[2J&quot;},&#x202e;&#x9b;\xed\xa0\x80$(touch planted)";
  write_text("cli/a.scn",
             tag("Scene", "", tag("Sphere", "name='" + name + "'") + "<Box \xc2\x9b='\x1b[2J'/>"));
  const Outcome outcome = run("lancer inspect a.scn --pixel 0,0 --size 1x1 --json");
  ASSERT_EQ(outcome.code, 0);
  EXPECT_TRUE(nlohmann::json::accept(outcome.out));
  const std::string printed =
      outcome.errors + run("lancer inspect a.scn --pixel 0,0 --size 1x1").out;
  EXPECT_TRUE(mentions(printed, "?[2J\"},????"));
  for (const char* danger : {"\x1b", "\xc2\x9b", "\xe2\x80", "\xed\xa0"})
    EXPECT_EQ(printed.find(danger), std::string::npos);
}

TEST_F(Safety, TextInADesignReachesOpenScadAsText) {
  // This stand-in keeps its arguments and the script that it is given.
  fs::permissions(write_text("cli/openscad",
                             "#!/bin/sh\ncat \"$3\" >\"$FOLDER/script\"; echo \"$@\" "
                             ">\"$FOLDER/arguments\"; exit 1\n"),
                  fs::perms::owner_all);
  write_text("cli/a.csg", R"csg(text(text = "\"+$(touch planted)\n");)csg");
  EXPECT_EQ(run("XDG_CACHE_HOME=$PWD LANCER_OPENSCAD=$PWD/openscad lancer check a.csg").code, 1);
  EXPECT_TRUE(
      mentions(read_text(scratch("cli/script")), R"csg(text="\"+$(touch planted)\x0a")csg"));
  EXPECT_EQ(read_text(scratch("cli/arguments")).find("touch"), std::string::npos);
  EXPECT_FALSE(fs::exists(scratch("cli/planted")));
}

}  // namespace
}  // namespace lancer::test
