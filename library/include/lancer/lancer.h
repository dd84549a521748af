#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Lancer as a library. Whatever fails throws a `std::runtime_error` that names the cause. A `const`
// member may be called from several threads at once.

#pragma GCC visibility push(default)
namespace lancer {

using Point = std::array<double, 3>;
using Color = std::array<float, 3>;  ///< Linear.

/// glTF's metallic-roughness material.
struct Paint {
  Color color{0.8F, 0.8F, 0.8F};
  float metallic = 0, roughness = 0.4F;
  float transmission = 0, refraction_index = 1.5F;
  Color emission{};
};

/// What is absent comes from the scene, or else is as for `lancer render`.
struct Settings {
  enum class Mode : uint8_t { classic, path };

  std::optional<Mode> mode;
  std::optional<std::array<int, 2>> size;
  std::optional<int> samples, depth, threads;
  uint64_t seed = 0;
  bool denoise = true;
  bool transparent = false;
  bool plain = false;    ///< The textbook path tracer: no photons, no learning and no denoising.
  bool roulette = true;  ///< Without it, every path is followed to `depth`.
  /// For path mode: "cuda" or "cuda:N" is an NVIDIA GPU, as `lancer devices` lists them.
  std::string device = "cpu";
};

class Picture {
 public:
  int width() const;
  int height() const;
  /// Linear RGBA with straight alpha, in rows from the top.
  std::span<const float> values() const;
  /// False if the render was cancelled. The picture then holds what had been done.
  bool is_complete() const;
  /// Empty, unless the GPU failed and the CPU had to finish it.
  const std::string& warning() const;

  /// In the format of the extension, as `lancer render -o` would.
  void save(const std::filesystem::path& path) const;

 private:
  friend class Scene;
  struct Content;
  explicit Picture(std::shared_ptr<const Content> content) : content_(std::move(content)) {}

  std::shared_ptr<const Content> content_;
};

/// What `lancer inspect` prints.
struct PixelRays {
  Color color{};  ///< Not denoised.
  std::string text, json;
};

/// A copy is cheap, and changes on its own.
class Scene {
 public:
  /// A handle that only means something to the scene that made it, and to copies of that.
  enum class Shape : uint32_t {};

  /// An empty model with +Z up. The studio frames it until it has a camera, and lights it until it
  /// has a light.
  Scene();
  /// Any file that `lancer render` opens. The error holds all its diagnostics.
  static Scene load(const std::filesystem::path& path);
  /// Those from loading it, as they would be printed.
  const std::string& warnings() const;

  // These make a shape without placing it. Each may be used any number of times.
  Shape sphere(Point center, double radius);
  Shape box(Point corner, Point opposite);
  Shape cylinder(Point base, Point top, double radius);
  Shape mesh(std::span<const Point> vertices, std::span<const std::array<uint32_t, 3>> triangles);
  Shape unite(const std::vector<Shape>& operands);
  Shape intersect(const std::vector<Shape>& operands);
  /// The first, less the rest.
  Shape subtract(const std::vector<Shape>& operands);

  void add(Shape shape, const Paint& paint, Point offset = {});
  /// It gives a white surface that faces it this colour, at any distance.
  void add_light(Point position, Color color, double radius = 0);
  void set_camera(Point eye, Point target, double vertical_degrees = 45);

  /// `progress` is told the share that is done, from one thread at a time, and returns whether to
  /// go on.
  Picture render(const Settings& settings = {},
                 const std::function<bool(double)>& progress = {}) const;
  PixelRays inspect(int x, int y, const Settings& settings = {}) const;

 private:
  struct Content;
  Content& own_content();

  std::shared_ptr<Content> content_;
};

}  // namespace lancer
#pragma GCC visibility pop
