#include "base/limits.h"
#include "content.h"
#include "formats/load.h"
#include "math/bounds.h"

namespace lancer {
namespace {

using scene::Description;

void require(bool holds, const char* requirement) {
  if (!holds) throw Error(requirement);
}

Vec3 vector_of(Point point) {
  const Vec3 vector{point[0], point[1], point[2]};
  require(is_finite(vector) && max_magnitude(vector) <= limits::magnitude,
          "a coordinate must be between -1e15 and 1e15");
  return vector;
}

double size_of(double size) {
  require(size >= 0 && size <= limits::magnitude, "a size or a colour must be between 0 and 1e15");
  return size;
}

Rgb rgb_of(Color color) {
  return to_rgb({size_of(color[0]), size_of(color[1]), size_of(color[2])});
}

float share_of(float share) {
  require(share >= 0 && share <= 1, "metallic, roughness and transmission must be from 0 to 1");
  return share;
}

Scene::Shape unplaced(Description& scene, scene::Content content, const Affine& frame = {}) {
  return Scene::Shape{scene.objects.add({std::move(content), frame}).index};
}

scene::Group group_of(const Description& scene, scene::Operation operation,
                      const std::vector<Scene::Shape>& shapes) {
  scene::Group group{operation};
  for (const Scene::Shape shape : shapes) {
    const auto index = static_cast<uint32_t>(shape);
    require(index > 0 && index < scene.objects.size(), "this shape is not of this scene");
    group.children.push_back({index});
  }
  return group;
}

}  // namespace

Scene::Scene() : content_(std::make_shared<Content>()) {
  content_->description.become_model({0, 0, 1});
}

Scene::Content& Scene::own_content() {
  if (content_.use_count() > 1) content_ = std::make_shared<Content>(*content_);
  return *content_;
}

Scene Scene::load(const std::filesystem::path& path) {
  Diagnostics diagnostics;
  try {
    auto [source, description, model] = load_with_source(path, diagnostics);
    Scene scene;
    *scene.content_ = {std::move(description), std::make_shared<Source>(std::move(source)),
                       to_string(diagnostics)};
    return scene;
  } catch (const Error& failure) {
    throw Error(to_string(diagnostics) + failure.what());
  }
}

const std::string& Scene::warnings() const { return content_->warnings; }

Scene::Shape Scene::sphere(Point center, double radius) {
  return unplaced(own_content().description, scene::Sphere{size_of(radius)},
                  translation(vector_of(center)));
}

Scene::Shape Scene::box(Point corner, Point opposite) {
  const Bounds bounds = merge(merge({}, vector_of(corner)), vector_of(opposite));
  return unplaced(own_content().description, scene::Box{bounds.size()},
                  translation(bounds.center()));
}

Scene::Shape Scene::cylinder(Point base, Point top, double radius) {
  const Vec3 axis = vector_of(top) - vector_of(base);
  const Basis axes = basis_around(normalize_or(axis, {0, 0, 1}));
  return unplaced(own_content().description, scene::Cone{size_of(radius), radius, length(axis)},
                  {axes.x, axes.y, axes.z, vector_of(base)});
}

Scene::Shape Scene::mesh(std::span<const Point> vertices,
                         std::span<const std::array<uint32_t, 3>> triangles) {
  scene::Mesh raw{.triangles = {triangles.begin(), triangles.end()}};
  std::ranges::transform(vertices, std::back_inserter(raw.positions), vector_of);
  for (const auto& corners : triangles)
    require(std::ranges::max(corners) < vertices.size(),
            "a triangle names a vertex that is not there");
  Description& scene = own_content().description;
  return unplaced(scene, scene.meshes.add(prepare_mesh(std::move(raw), radians(30))));
}

Scene::Shape Scene::unite(const std::vector<Shape>& operands) {
  return unplaced(own_content().description,
                  group_of(content_->description, scene::Operation::unite, operands));
}

Scene::Shape Scene::intersect(const std::vector<Shape>& operands) {
  return unplaced(own_content().description,
                  group_of(content_->description, scene::Operation::intersect, operands));
}

Scene::Shape Scene::subtract(const std::vector<Shape>& operands) {
  return unplaced(own_content().description,
                  group_of(content_->description, scene::Operation::subtract, operands));
}

void Scene::add(Shape shape, const Paint& paint, Point offset) {
  require(paint.refraction_index > 0 && paint.refraction_index < 100,
          "a refraction index must be between 0 and 100");
  Description& scene = own_content().description;
  const scene::Material material{.diffuse = rgb_of(paint.color),
                                 .transparent = grey(share_of(paint.transmission)),
                                 .emission = rgb_of(paint.emission),
                                 .refraction_index = paint.refraction_index,
                                 .metallic = share_of(paint.metallic),
                                 .roughness = share_of(paint.roughness),
                                 .model = MaterialModel::surface,
                                 .tints_glass = true};
  scene.add({group_of(scene, scene::Operation::collection, {shape}),
             translation(vector_of(offset)),
             {scene.materials.add(material)}});
}

void Scene::add_light(Point position, Color color, double radius) {
  Description& scene = own_content().description;
  scene.lights_join_studio = false;
  scene.add({scene.lights.add(
      {.color = rgb_of(color), .position = vector_of(position), .radius = size_of(radius)})});
}

void Scene::set_camera(Point eye, Point target, double vertical_degrees) {
  require(vertical_degrees > 0 && vertical_degrees < 180,
          "a field of view must be between 0 and 180 degrees");
  require(eye != target, "the eye is at the target, so there is no direction to look in");
  Description& scene = own_content().description;
  const Vec3 up = scene.studio_up.value_or(Vec3{0, 0, 1});
  const scene::Camera camera{.field_of_view = radians(vertical_degrees),
                             .target_distance = length(vector_of(target) - vector_of(eye)),
                             .up = up};
  scene.add({scene.cameras.add(camera), look_at(vector_of(eye), vector_of(target), up)});
}

}  // namespace lancer
