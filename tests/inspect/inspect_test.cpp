#include <nlohmann/json.hpp>

#include "formats/load.h"
#include "inspect/print.h"
#include "inspect/record.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

using kernel::Ending;
using Json = nlohmann::json;

class Inspected {
 public:
  Inspected(Text body, const Options& options)
      : scene_(load_with_source(write_text("inspect.scn", "<Scene>\n" + body + "</Scene>"),
                                diagnostics_)),
        renderer_(scene_.description, options) {}

  inspect::Report at(int x, int y, bool wants_all = false) const {
    return inspect::record_pixel(renderer_.setup(), scene_.description, scene_.source,
                                 {.x = x, .y = y, .wants_all = wants_all});
  }
  Image image() const { return rendered(renderer_).image; }

 private:
  Diagnostics diagnostics_;
  LoadedScene scene_;
  job::Renderer renderer_;
};

inspect::Report along_y(Text body, Options options = {}) {
  options.view = {ImageSize{1, 1}, Vec3{0, -5, 0}, Vec3{}};
  return Inspected(body, options).at(0, 0);
}

std::vector<inspect::Strip> strips_along_y(Text body, const Options& options = {}) {
  return along_y(body, options).rays[0].hit.value_or(inspect::HitRecord{}).strips;
}

void expect_inside(const inspect::Strip& strip, const std::vector<inspect::Interval>& expected) {
  ASSERT_EQ(strip.inside.size(), expected.size()) << strip.object.kind;
  for (size_t i = 0; i < expected.size(); ++i) {
    EXPECT_NEAR(strip.inside[i].enter, expected[i].enter, 1e-6);
    EXPECT_NEAR(std::min(strip.inside[i].exit, 1e9), std::min(expected[i].exit, 1e9), 1e-6);
  }
}

Rgb rgb_of(const Json& list) { return {list[0], list[1], list[2]}; }

Rgb sum_of_terms(const Json& rays) {
  Rgb sum;
  for (const Json& ray : rays) {
    for (const Json& term : ray["terms"]) sum += rgb_of(term["color"]);
    sum += sum_of_terms(ray["rays"]);
  }
  return sum;
}

std::string glass_on_floor() {
  return floor_at(0, matte(white)) + sphere(1, {0, 0, 1.6}, glass(1.5, {0.3F, 0.1F, 0})) +
         sphere(0.3, {2, 0, 2}, glow(grey(9))) + lamp({0, 0, 9}, "radius='0.5'") +
         ambient(grey(0.1F)) + "<Fog type='exp' density='0.02'><Color red='1'/></Fog>" +
         camera({0, -6, 3}, {0, 0, 0.8});
}

TEST(Inspect, JsonTermsAddUpToTheRenderedPixelInBothModes) {
  Options adaptive = sized(64, 48);
  adaptive.mode = scene::Mode::path;
  adaptive.no_denoise = true;
  adaptive.noise = 12;
  adaptive.samples = 96;
  Options grid = sized(64, 48);
  grid.samples = 4;
  for (const Options& options : {grid, adaptive}) {
    const Inspected inspected(glass_on_floor(), options);
    const Image image = inspected.image();
    std::set<int> counts;
    for (const auto& [x, y] : {std::pair{2, 2}, {32, 16}, {32, 30}, {50, 13}, {60, 45}, {3, 40}}) {
      const Json json = Json::parse(as_json(inspected.at(x, y)));
      counts.insert(json["samples"].get<int>());
      EXPECT_TRUE(is_near(rgb_of(json["color"]), image.at(x, y).rgb, 1e-4)) << x << "," << y;
      EXPECT_TRUE(is_near(1 / json["samples"].get<double>() * sum_of_terms(json["rays"]),
                          image.at(x, y).rgb, 1e-4));
    }
    EXPECT_EQ(counts.size() > 1, options.noise.has_value())
        << "adaptive pixels stop at different counts";
  }
}

TEST(Inspect, ALongRenderShowsItsFirstSamplesAndSaysSo) {
  const inspect::Report first = Inspected(glass_on_floor(), unbiased(4096, 33)).at(16, 20);
  EXPECT_TRUE(mentions(as_text(first), "the first 4 samples"));
  EXPECT_EQ(Json::parse(as_json(first))["all_samples"], false);
  const Image short_render = Inspected(glass_on_floor(), unbiased(4, 33)).image();
  EXPECT_TRUE(is_near(first.color, short_render.at(16, 20).rgb, 1e-4));

  const inspect::Report all = Inspected(glass_on_floor(), unbiased(40, 128)).at(64, 80, true);
  EXPECT_EQ(all.samples.size(), 40);
  EXPECT_TRUE(all.has_all_samples);
}

TEST(Inspect, GuidingAndSplittingOnlyAddToTheJson) {
  inspect::Report report;
  report.rays = {{.branches = 2, .hit = inspect::HitRecord{}, .children = {1, 2}},
                 {.kind = kernel::RayKind::guided, .bounce = 1},
                 {.kind = kernel::RayKind::scattered, .bounce = 1}};
  report.samples = {0};
  EXPECT_TRUE(mentions(as_text(report), "is split into 2 branches"));
  EXPECT_TRUE(mentions(as_text(report), "Guided ray leaves the scene"));
  const Json camera_ray = Json::parse(as_json(report))["rays"][0];
  EXPECT_EQ(camera_ray["hit"]["branches"], 2);
  for (const int i : {0, 1}) {
    EXPECT_EQ(camera_ray["rays"][i]["kind"], "scattered");
    EXPECT_EQ(camera_ray["rays"][i]["guided"], i == 0);
  }
}

TEST(Inspect, PhotonsAddUpToTheirCaustic) {
  Options options = unbiased(8, 33);
  options.view.target = Vec3{};
  size_t photons = 0;
  for (const inspect::RayRecord& ray : Inspected(glass_on_floor(), options).at(16, 16).rays) {
    for (const inspect::TermRecord& term : ray.terms) {
      if (term.kind != kernel::Term::caustic) continue;
      Rgb sum;
      for (const auto& photon : term.photons) sum += photon.value;
      EXPECT_TRUE(is_near(sum, term.value, 1e-4 * max_component(sum)));
      photons += term.photons.size();
    }
  }
  EXPECT_GT(photons, 8);
}

TEST(Inspect, GivesAHitsPlaceAndEachLightsTerm) {
  const inspect::Report report =
      along_y("<Sphere name='ball'>" + matte(grey(0.5F)) + "</Sphere>\n" + lamp({0, -4, 4}) + "\n" +
              lamp({4, -4, 0}) + "\n" + sun({0, -1, 0}) + "\n" + box(splat(1), {2, -2.5, 0}));
  const std::string text = as_text(report);
  for (const char* phrase :
       {R"(Camera ray hits Sphere "ball", line 2)", "Distance   4\n", "Normal     0, -1, 0\n",
        "u, v       0.5, 0.5\n", "PointLight, line 3: N·L 0.6, not blocked  [0.3, 0.3, 0.3]",
        "PointLight, line 4: N·L 0.6, blocked by Box, line 6",
        "DirectionalLight, line 5: N·L -1, behind the surface", "neither a mirror nor glass"}) {
    EXPECT_TRUE(mentions(text, phrase));
  }
}

TEST(Inspect, SaysWhyAPathEnded) {
  const auto last_endings = [](Text body, const Options& options) {
    return along_y(body, options).rays.back().endings;
  };
  const std::string hall = ambient() + box({2, 20, 2}, {}, mirror(white));
  EXPECT_EQ(last_endings(hall, {}), std::vector{Ending::depth});
  EXPECT_EQ(last_endings(hall, {.shading = Shading::phong}), std::vector{Ending::step});
  EXPECT_EQ(last_endings(ambient() + box({2, 20, 2}, {}, mirror(grey(1e-3F))), {}),
            std::vector{Ending::faint});
  EXPECT_EQ(last_endings(ambient() + sphere(9, {}, matte(grey(0.5F))), unbiased(1)),
            std::vector{Ending::roulette});
  EXPECT_EQ(last_endings(ambient() + sphere(9, {}, matte(black)), unbiased(1)),
            std::vector{Ending::absorbed});
  const std::string prism = ambient() + tag("Box", "width='40' depth='40' height='2'",
                                            at({0, -5, 0}, turn({1, 0, 0}, 20)) + glass(1.5));
  EXPECT_EQ(along_y(prism).rays[0].endings, std::vector{Ending::total_reflection});
}

TEST(Inspect, StripsGiveEachOperandsIntervalsAndTheResult) {
  const auto strips = strips_along_y(subtract(at({0, 1, 0}, xyz("scale", {1, 2, 1})) +
                                              box(splat(2), {}) + sphere(0.2, {0.7, 0, 0}) +
                                              unite(sphere(0.25, {0, -1, 0}) + cube_mesh())));
  ASSERT_EQ(strips.size(), 5);
  expect_inside(strips[0], {{4.5, 5}, {7, 8}});
  expect_inside(strips[1], {{4, 8}});
  expect_inside(strips[2], {{3.5, 4.5}, {5, 7}});
  expect_inside(strips[3], {{3.5, 4.5}});
  expect_inside(strips[4], {{5, 7}});
  EXPECT_EQ(strips[0].operands_missed, 1);
  EXPECT_TRUE(strips[2].is_cutter && !strips[1].is_cutter);
  EXPECT_EQ(strips[4].level, 2);
}

TEST(Inspect, StripsCoverUnionsHalfSpacesAndInstances) {
  expect_inside(strips_along_y(unite(sphere(1, {}) + sphere(1, {0, 1, 0}))).at(0), {{4, 7}});
  expect_inside(strips_along_y(intersect(sphere(1, {}) + floor_at(0.5))).at(2), {{0, infinity}});
  const std::string lens =
      tag("Define", "name='lens'", intersect(sphere(1, {0, -0.5, 0}) + sphere(1, {0, 0.5, 0})));
  expect_inside(
      strips_along_y(lens + tag("Use", "name='lens'", at({0, 3, 0})) + "<Use name='lens'/>").at(0),
      {{4.5, 5.5}});
  EXPECT_TRUE(strips_along_y(sphere(1, {})).empty());
}

TEST(Inspect, StripsOfAHugeBooleanAreCutShort) {
  std::string slots;
  for (int i = 0; i < 3000; ++i) slots += box({4, 0.0002, 4}, {0, -0.9 + 0.0005 * i, 0});
  const auto strips = strips_along_y(subtract(box(splat(2), {}) + slots));
  EXPECT_LE(strips.size(), 40);
  EXPECT_TRUE(strips.at(0).is_cut_short);
}

TEST(Inspect, AHitHasTheParametersThatAreInUse) {
  write_bytes_image("fifth.png", 1, 1, 1, {51});
  const std::string plain = surface(red, 0, 0.5);
  const std::string lacquer =
      "<Material><Surface><Clearcoat value='0.5'><Texture file='fifth.png'/></Clearcoat></Surface>"
      "</Material>";
  const inspect::Report report =
      along_y(box({99, 2, 99}, {}, tag("Material", "", tag("Mix", "amount='1'", plain + lacquer))),
              unbiased(1));
  const Json material = Json::parse(as_json(report))["rays"][0]["hit"]["material"];
  EXPECT_EQ(material["mix_part"], Json::array({2}));
  EXPECT_NEAR(material["parameters"]["clearcoat"], 0.1, 1e-6);
  EXPECT_EQ(material["textured"], Json::array({"clearcoat"}));
  EXPECT_FALSE(material["parameters"].contains("sheen"));
  EXPECT_TRUE(mentions(as_text(report), "0.1 (textured)"));
}

TEST(Inspect, AMediumAsksForPathModeAndItsScatteringIsExplained) {
  const std::string smoke = tag("Material", "", tag("Medium", "", rgb("ScatteringColor", white)));
  const inspect::Report report =
      along_y(sphere(1, {}, smoke) + lamp({0, 0, 3}), {.samples = 16, .no_denoise = true});
  EXPECT_EQ(report.mode, scene::Mode::path);
  const Json json = Json::parse(as_json(report));
  EXPECT_TRUE(is_near((1 / 16.0) * sum_of_terms(json["rays"]), report.color));
  for (const inspect::RayRecord& ray : report.rays) {
    if (ray.scattering) {
      EXPECT_LE(length(ray.scattering->position), 1);
    }
  }
  EXPECT_TRUE(mentions(as_text(report), "ray scatters in a medium"));
  EXPECT_TRUE(mentions(as_text(report), "In-scattered from PointLight"));
}

TEST(Inspect, EachSampleIsExplainedAtItsOwnTime) {
  const std::string body =
      box({99, 2, 99}, {}, tag("KeyFrame", "time='1'", xyz("TranslationKeyFrame", {0, 3, 0})));
  for (const scene::Mode mode : {scene::Mode::classic, scene::Mode::path}) {
    const inspect::Report report = along_y(body, {.mode = mode, .samples = 4, .shutter = 1});
    ASSERT_EQ(report.samples.size(), 4);
    for (const kernel::RayId id : report.samples) {
      const inspect::RayRecord& ray = report.rays[id];
      EXPECT_NEAR(ray.end().value_or(Vec3{}).y, 3 * ray.frame.value_or(-1) - 1, 1e-6);
    }
  }
}

TEST(Inspect, NamesStayTextInJsonAndOnATerminal) {
  const inspect::Report report = along_y("<Sphere name='&quot;}\\&#27;[2J\xff'/>");
  EXPECT_EQ(Json::parse(as_json(report))["rays"][0]["hit"]["object"]["name"], "\"}\\\x1b[2J\uFFFD");
  EXPECT_FALSE(mentions(as_text(report), "\x1b"));
}

}  // namespace
}  // namespace lancer::test
