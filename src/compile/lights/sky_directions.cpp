#include "compile/lights/sky_directions.h"

#include "kernel/light/environment_sampling.h"
#include "kernel/sampler/sobol.h"

namespace lancer::compile {

std::vector<kernel::SkyDirection> sky_directions(const kernel::Scene& scene) {
  constexpr uint32_t count = 8192;
  const auto skies = scene.environments.first(scene.sampled_environments);
  if (skies.empty() && is_black(scene.uniform_sky)) return {};
  const uint32_t stride = skies.empty() ? 1 : 2;
  std::vector<kernel::SkyDirection> all(count);
  for (uint32_t i = 0; i < count; ++i) {
    const Vec2f u = kernel::sobol_point<float>(kernel::reverse_bits(i / stride), 0, i % stride);
    const Vec3f direction =
        i % stride == 0 ? uniform_cone(u, 2) : sample(skies[i / 2 % skies.size()], u).direction;
    Rgb radiance = scene.uniform_sky;
    double density = 1 / (4 * pi);
    for (const kernel::Environment& sky : skies) {
      const kernel::EnvironmentValue<float> value = eval(sky, locate(sky, direction));
      radiance += value.radiance;
      density += value.pdf / static_cast<double>(skies.size());
    }
    all[i] = {normalize(widen(direction)), (1 / density) * radiance};
  }
  return all;
}

}  // namespace lancer::compile
