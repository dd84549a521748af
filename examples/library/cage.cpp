// Builds a gold ball in a cage, renders it to cage.png, and prints the rays of the middle pixel.

#include <chrono>
#include <iostream>

#include <lancer/lancer.h>

int main() try {
  lancer::Scene scene;
  const auto cage =
      scene.subtract({scene.box({-1, -1, -1}, {1, 1, 1}), scene.sphere({0, 0, 0}, 1.3)});
  scene.add(cage, {.color = {0.8F, 0.1F, 0.05F}});
  scene.add(scene.sphere({0, 0, 0}, 0.7),
            {.color = {1, 0.75F, 0.3F}, .metallic = 1, .roughness = 0.1F});

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  const lancer::Picture picture = scene.render({.size = {{320, 240}}}, [&](double done) {
    std::cerr << '\r' << static_cast<int>(100 * done) << '%';
    return std::chrono::steady_clock::now() < deadline;  // False cancels the render.
  });
  picture.save("cage.png");

  std::cout << '\n' << scene.inspect(160, 120, {.size = {{320, 240}}, .samples = 1}).text;
  return picture.is_complete() ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
