#include <random>

#include "device/cuda/arrays.h"
#include "device/cuda/kernels/walk.h"
#include "device/cuda/node_packing.h"
#include "image/mip_map.h"
#include "job/scene_cache.h"
#include "render/gpu_tracer.h"
#include "support/simulator.h"

namespace lancer::test {
namespace {

std::string ball_on_floor(Rgb color = red) {
  return floor_at(-1) + sphere(1, {}, matte(color)) + cube_mesh(at({1.5, -1, -0.5})) +
         lamp({-3, -3, 5}, "radius='0.4'") + ambient(grey(0.2F)) + camera({0, -6, 2}, {});
}

std::mt19937 seeded(uint32_t seed) { return std::mt19937(seed); }

bool have_same_bits(const Image& a, const Image& b) {
  return std::ranges::equal(a.pixels(), b.pixels());
}

std::string refusal_of(const Options& options) {
  try {
    picture(ball_on_floor(), options);
  } catch (const Error& failure) {
    return failure.what();
  }
  return "";
}

TEST(Single, NarrowsAsACastDoes) {
  std::mt19937 generator = seeded(1);
  for (int i = 0; i < 10'000; ++i) {
    const double value =
        std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(generator), i % 200 - 90);
    ASSERT_EQ(cuda::narrowed(value), static_cast<float>(value));
  }
  EXPECT_EQ(cuda::narrowed(0), 0);
  EXPECT_EQ(cuda::narrowed(1e-200), 0);
  EXPECT_EQ(cuda::narrowed(-1e200), -infinity);
  EXPECT_EQ(cuda::narrowed(infinity), infinity);
}

TEST(PackedNodes, LetNoRayMissABoxThatItMeets) {
  std::mt19937 generator = seeded(2);
  const auto point = [&](double reach) {
    std::uniform_real_distribution real(-reach, reach);
    return widen(narrow(Vec3{real(generator), real(generator), real(generator)}));
  };
  int needless = 0;
  for (int i = 0; i < 4000; ++i) {
    const Vec3 center = point(i % 2 == 0 ? 1 : 1000);
    std::vector<cuda::ChildBox> children;
    for (uint32_t k = 0; k <= i % 8U; ++k) {
      const Vec3 low = widen(narrow(center + point(1)));
      Vec3 size = abs(point(0.3));
      if (i % 3 == 0) size.z = 0;
      children.push_back({{low, widen(narrow(low + size))}, k});
    }
    const cuda::PackedNode node = cuda::pack_node(children);

    // At a corner of the first, from within the node or from far off.
    const Vec3 origin = widen(narrow(center + point(i % 5 == 0 ? 100 : 1)));
    const Ray ray{origin, normalize(children[0].bounds.corner(i % 8) - origin)};
    const cuda::TreeRay<double> rounded({{origin, 1}}, ray, 1, infinity);
    std::set<uint32_t> entered;
    for (uint32_t bits = rounded.enter(node); bits != 0; bits &= bits - 1)
      entered.insert(node.children[std::countr_zero(bits) ^ rounded.octant()]);
    ASSERT_TRUE(entered.contains(0)) << i;
    const Vec3 inverse{1 / ray.direction.x, 1 / ray.direction.y, 1 / ray.direction.z};
    for (const uint32_t k : entered) {
      const Bounds wider = grow(children[k].bounds, 0.04);
      needless += kernel::meets_box(wider.low, wider.high, origin, inverse, infinity) ? 0 : 1;
    }
  }
  EXPECT_EQ(needless, 0);
}

TEST(Pyramids, HoldWhatTheMipMapDoes) {
  Bitmap bitmap{.size = {37, 10}};
  for (int i = 0; i < 4 * 370; ++i) bitmap.bytes.push_back(kernel::mix_bits32(1U * i));
  const MipMap mip_map(TextureImage::of(bitmap), {.is_srgb = true});
  kernel::TextureMap map{.width = 37, .height = 10, .max_level = 4, .has_bytes = true};
  std::vector<std::byte> texels(cuda::pyramid_bytes(map));
  mip_map.copy_levels(4, texels.data());
  map.mip_map = texels.data();
  for (int level = 0; level <= 4; ++level) {
    const auto [start, width, height] = cuda::pyramid_level(map, level);
    for (int i = 0; i < width * height; ++i) {
      std::array<uint32_t, 4> wanted{}, found{};
      mip_map.fetch(level, i % width, i / width, wanted.data());
      cuda::fetch_from_pyramid(map, level, i % width, i / width, found.data());
      ASSERT_EQ(found, wanted) << level << " " << i;
    }
  }
}

TEST(Gpu, GivesTheSameBitsInEachRunAndWithAnyMemory) {
  const std::string scene = ball_on_floor() + sphere(0.5, {-1, -2, 0}, glass(1.5));
  const Image first = picture(scene, on_gpu(plain(12, 64)));
  EXPECT_TRUE(have_same_bits(picture(scene, on_gpu(plain(12, 64))), first));
  const Simulated small("MEGABYTES", "2");
  EXPECT_TRUE(have_same_bits(picture(scene, on_gpu(plain(12, 64))), first));
}

TEST(Gpu, TakesTheSamplesThatTheCpuWould) {
  Options adaptive = unbiased(64, 40);
  adaptive.noise = 12;
  Options blurred = unbiased(3, 24);
  blurred.turntable = 4;
  blurred.shutter = 0.5;
  // In the first, training ends in the middle of a sample.
  for (const Options& options : {unbiased(8, 40), adaptive, blurred}) {
    const job::Rendering wanted = rendered(load(ball_on_floor()), options);
    const job::Rendering found = rendered(load(ball_on_floor()), on_gpu(options));
    EXPECT_NE(found.gpu, "");
    EXPECT_EQ(found.samples, wanted.samples);
    EXPECT_LE(differing(found.image, wanted.image, 2), 2);
  }
}

TEST(Gpu, ASweepThatOverflowsIsRepeatedWithMoreRoom) {
  // A ray along the row starts in all of the holes' boxes, and so has them all waiting.
  std::string holes;
  for (int i = 0; i < 300; ++i) holes += sphere(1, {0.001 * i, 0.002 * i - 1, 0});
  const scene::Description scene =
      load(subtract(box({3, 2, 3}, {}, matte(red)) + holes) + floor_at(-1.5) + ambient() +
           lamp({0, -4, 1}) + camera({0, -7, 0}, {}));
  const job::Renderer renderer(scene, on_gpu(plain(2, 24)));
  render::GpuTracer tracer(renderer.setup());
  std::array pixel{cuda::PixelTask{.x = 12, .y = 12}};
  tracer.wavefront().add_samples(pixel, 2);
  EXPECT_GE(tracer.wavefront().repeated_samples(), 2);
  EXPECT_EQ(differing(rendered(renderer).image, rendered(scene, plain(2, 24)).image, 0.01), 0);
}

TEST(Gpu, AnEditOnlySendsWhatHasChanged) {
  const Options options = on_gpu(plain(2, 16));
  scene::Description scene = load(ball_on_floor());
  job::SceneCache cache;
  const auto upload = [&] {
    const render::Setup& setup = cache.renderer_for(scene, options)->setup();
    return options.gpu->upload(setup.compiled.accelerator, setup.compiled.appearance, setup.scene(),
                               setup.path);
  };
  const auto before = upload();
  scene.lights[{0}].color = green;
  const auto after = upload();
  EXPECT_EQ(after->globals().bvhs.triangles.data(), before->globals().bvhs.triangles.data());
  EXPECT_NE(after->globals().scene.lights.data(), before->globals().scene.lights.data());
  EXPECT_EQ(differing(rendered(*cache.renderer_for(scene, options)).image,
                      rendered(scene, plain(2, 16)).image, 2),
            0);
}

TEST(Gpu, ThatCannotBeUsedSaysWhy) {
  for (const auto& [name, value, cause] :
       {std::tuple{"VERSION", "11040", "too old: it has CUDA 11.4"},
        {"GPUS", "0", "finds no GPU"},
        {"CAPABILITY", "61", "compute capability is 6.1"},
        {"MEGABYTES", "0", "too large for the Simulated GPU 0"},
        {"FAULT", "3", "an illegal memory access"},
        {"DIMMED", "2", "does not give the CPU's samples"}}) {
    const Simulated setting(name, value);
    EXPECT_TRUE(mentions(refusal_of(on_gpu(plain(2, 32))), cause));
  }
}

TEST(Gpu, GoesOnInDoublesIfOnlyFloatsDisagree) {
  const Simulated dimmed("DIMMED", "1");
  const job::Rendering found = rendered(load(ball_on_floor()), on_gpu(plain(2, 32)));
  EXPECT_TRUE(mentions(found.gpu, "doubles"));
  EXPECT_EQ(differing(found.image, picture(ball_on_floor(), plain(2, 32))), 0);
}

TEST(Gpu, AFaultInMidRenderLosesNoSample) {
  const Image wanted = picture(ball_on_floor(), plain(32, 32));
  for (const char* launch : {"150", "200", "301"}) {
    const Simulated fault("FAULT", launch);
    const Options options = on_gpu(plain(32, 32));
    std::string warning;
    options.gpu->on_fault = [&](Text message) { warning += message; };
    const job::Rendering found = rendered(load(ball_on_floor()), options);
    EXPECT_TRUE(mentions(warning, "an illegal memory access"));
    EXPECT_EQ(found.samples, 32);
    EXPECT_EQ(differing(found.image, wanted, 2), 0);
  }
}

}  // namespace
}  // namespace lancer::test
