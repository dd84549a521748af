#include "device/cpu/instruction_set.h"
#include "device/cpu/tracer.h"
#include "kernel/integrator/classic/whitted.h"
#include "kernel/integrator/path/init_from_camera.h"
#include "kernel/integrator/path/shade_miss.h"
#include "kernel/integrator/path/shade_surface.h"
#include "render/pixel.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

class OneRay {
 public:
  explicit OneRay(const job::Renderer& renderer)
      : tracer_(renderer.setup().accelerator(), renderer.setup().scene()) {}

  std::pair<double, kernel::Hit> closest_hit(const Ray& ray, double t_max) {
    rays_.count = 0;
    rays_.add(ray, t_max);
    tracer_.intersect(rays_, hits_);
    return {rays_.t_max[0], hits_[0]};
  }

 private:
  cpu::Tracer tracer_;
  cpu::RayBatch rays_;
  cpu::Tracer::Hits hits_;
};

template <class Color>
Image each_pixel(ImageSize size, Color color) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = {color(x, y), 1};
  }
  return image;
}

std::string opaque_things() {
  write_bytes_image("tiles.png", 2, 2, 3, {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255});
  return camera({0, -6, 3}, {0, 0, 0.5}) + ambient(grey(0.2F)) + sun({1, 1, -2}, grey(0.4F)) +
         floor_at(0, matte(white, "<Texture file='tiles.png'/>")) +
         sphere(0.6, {-1.5, 0, 0.6},
                matte(red, rgb("SpecularColor", grey(0.4F), "exponent='20'"))) +
         cube_mesh(at({0, 1.5, 0.6}, turn({0, 0, 1}, 30)) + surface(blue, 0.3, 0.4)) +
         subtract(box({1, 1, 1}, {1.6, 0, 0.5}, mirror(grey(0.6F), grey(0.3F))) +
                  sphere(0.6, {1.6, -0.4, 0.9}));
}

std::string clear_things() {
  return sphere(0.5, {0, -1, 0.5}, glass(1.5)) +
         tag("Plane", "width='1' height='1'",
             at({-1, -1, 1.4}) + tag("Material", "alpha='0.5'", rgb("DiffuseColor", green)));
}

TEST(Whitted, GivesClassicModesPicture) {
  const std::string body = opaque_things() + clear_things() + lamp({-2, -3, 4}) +
                           sphere(0.2, {1, -1, 1}, glow(red)) +
                           "<Fog type='linear' start='4' end='30'/>";
  const job::Renderer renderer(load(body), sized(64, 48));
  const kernel::Scene& scene = renderer.setup().scene();
  OneRay tracer(renderer);
  const kernel::Whitted whitted{scene, std::bind_front(&OneRay::closest_hit, &tracer)};
  const Image plain = each_pixel({64, 48}, [&](int x, int y) {
    return whitted.trace(camera_ray(scene.camera, {x + 0.5, y + 0.5}, {}),
                         renderer.setup().classic.depth);
  });
  EXPECT_EQ(differing(plain, rendered(renderer).image, 0.1), 0);
  EXPECT_GT(count_pixels(plain, [](Rgb color) { return color.r > 0.3F; }), 500);
}

/// As a GPU runs them, with a plain number in place of each register.
TEST(PathStages, GiveOnePathAtATimeWhatTheyGiveInLanes) {
  const std::string emitters =
      sphere(0.3, {0, 0, 3}, glow(grey(9))) + cube_mesh(at({-3, 2, 2}) + glow(white));
  Options options = unbiased(1, 32);
  options.no_photons = true;
  const job::Renderer renderer(load(opaque_things() + emitters), options);
  const kernel::Scene& scene = renderer.setup().scene();
  OneRay tracer(renderer);
  kernel::NoObserver nobody;
  const kernel::PhotonMap no_photons;
  const kernel::Guide no_guide;
  const kernel::PathGlobals<kernel::NoObserver> globals{scene, renderer.setup().path, no_photons,
                                                        no_guide, nobody};
  const Image plain = each_pixel({32, 32}, [&](int x, int y) {
    kernel::Path<float> path;
    Ray ray = init_from_camera(globals, {x, y}, kernel::pixel_key(globals.settings.seed, {x, y}), 0,
                               path);
    const auto trace_shadow = [&](bool /*active*/, const kernel::ShadowRay<double>& shadow) {
      if (tracer.closest_hit(shadow.ray, shadow.t_max).second.primitive == kernel::none)
        path.result.color += shadow.value;
    };
    for (bool is_alive = true; is_alive;) {
      const auto [t, hit] = tracer.closest_hit(ray, infinity);
      if (hit.primitive == kernel::none) {
        shade_miss(globals, ray, path);
        break;
      }
      const auto surface = compute_interaction(scene, ray, t, hit, kernel::Detail::textured);
      is_alive = shade_surface(globals, hit, surface, t, ray, path, trace_shadow,
                               [](auto&&... /*branch*/) {});
    }
    return path.result.color;
  });
  EXPECT_EQ(differing(plain, rendered(renderer).image, 0.1), 0);
}

TEST(PathStages, GiveOnePictureWithEveryInstructionSet) {
  const std::string body =
      opaque_things() + clear_things() + sphere(0.3, {0, 0, 3}, glow(grey(9))) +
      sphere(0.4, {1, -1.5, 0.4},
             surface(white, 0, 0.3, rgb("TransparentColor", white), "refraction_index='1.5'"));
  Options options = unbiased(4, 32);
  options.no_photons = true;
  const Image best = picture(body, options);
  for (const cpu::InstructionSet set : {cpu::InstructionSet::baseline, cpu::InstructionSet::avx2}) {
    cpu::limit_instruction_set(set);
    const Image other = picture(body, options);
    cpu::limit_instruction_set(cpu::InstructionSet::avx512);
    EXPECT_EQ(differing(other, best, 0.1), 0);
  }
}

std::string layered_things() {
  const auto ball = [](double x, Text layers) {
    return sphere(0.5, {x, -2, 0.5},
                  tag("Material", "edgeRadius='0.1'",
                      "<Texture type='wood' scale='0.2'/>" + tag("Surface", "", layers)));
  };
  return ball(-2, "<Clearcoat/><Sheen/>") + ball(-1, "<Anisotropy/><Iridescence/>") +
         ball(0, "<Subsurface/>") +
         sphere(1, {1.5, -2, 1},
                "<Material><Medium><ScatteringColor red='1' green='2'/><Texture "
                "type='noise'/></Medium></Material>") +
         "<Medium><ScatteringColor blue='0.02'/></Medium>";
}

class PathSample : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(WithLayersAndMedia, PathSample, testing::Bool());

TEST_P(PathSample, HasTheSameBitsWhateverItIsTracedWith) {
  const job::Renderer renderer(
      load(opaque_things() + clear_things() + (GetParam() ? layered_things() : "")), [] {
        Options options = unbiased(1, 24);
        options.no_photons = true;
        return options;
      }());
  const Image whole = rendered(renderer).image;
  for (int i = 0; i < 24 * 24; i += 3) {
    device::RayLog log;
    ASSERT_EQ(trace_pixel(renderer.setup(), {i % 24, i / 24}, 1, log), whole.at(i % 24, i / 24).rgb)
        << i;
  }
}

/// Each mesh is 36 triangles, which is too many to be copied.
TEST(PathStages, ShadeInstancesAsTheyDoCopies) {
  std::string prism;
  for (int i = 0; i < 36; ++i) {
    prism +=
        xyz("Vertex", {std::cos(radians(10 * i)), std::sin(radians(10 * i)), i % 2 * 1.0}) +
        tag("Triangle", "A='" + std::to_string(i) + "' B='" + std::to_string((i + 1 + i % 2) % 36) +
                            "' C='" + std::to_string((i + 2 - i % 2) % 36) + "'");
  }
  const std::string mesh = tag("Maillage", "", prism);
  std::string instances = tag("Define", "name='a'", mesh);
  std::string copies;
  for (int k = 0; k < 3; ++k) {
    const std::string placed =
        at({2.0 * k - 2, 0, 0.3},
           turn({1, 1, 0}, 20 * k) + xyz("scale", {k == 1 ? -0.8 : 0.6, 0.9, 1})) +
        (k == 2 ? glow(grey(3)) : surface(red, 0.5 * k, 0.4));
    instances += tag("Use", "name='a'", placed);
    copies += node(placed + mesh);
  }
  const std::string around = camera({0, -6, 4}, {}) + floor_at(0) + sun({1, 1, -2});
  const job::Renderer renderer(load(around + instances), unbiased(64, 24));
  ASSERT_EQ(renderer.setup().geometry().opaque.instances.size(), 3);
  EXPECT_EQ(differing(rendered(renderer).image, picture(around + copies, unbiased(64, 24)), 4), 0);
}

/// Light that crosses shells of absorbing glass head on, with an index of 1 so that none is
/// mirrored.
TEST(NestedBalls, EachShellAbsorbsItsShare) {
  std::string balls;
  double depth = 0;
  for (int i = 0; i < 40; ++i) {
    const float absorption = 0.1F + 0.3F * static_cast<float>(i % 3);
    balls += sphere(1 - 0.025 * i, {}, glass(1, grey(absorption)));
    depth += 2 * 0.025 * absorption;
  }
  const std::string body = balls + floor_at(-2, glow(white));
  Options options;
  options.depth = 100;
  EXPECT_TRUE(is_near(seen(body, {0, 0, 3}, {}, options), grey(std::exp(-depth)), 1e-4));
  EXPECT_TRUE(job::Renderer(load(body), unbiased(1)).setup().geometry().solids.empty());
}

}  // namespace
}  // namespace lancer::test
