#include "preview/shape_buffers.h"

namespace lancer::viewer {
namespace {

constexpr size_t max_kept_bytes = size_t{1} << 30U;

/// Equal for shapes that have the same facets.
std::tuple<kernel::ShapeKind, double, double, double> likeness(const compile::Geometry& geometry,
                                                               const kernel::Shape& shape) {
  if (shape.kind == kernel::ShapeKind::sphere) return {shape.kind, 0, 0, 0};
  if (shape.kind == kernel::ShapeKind::mesh) {
    const kernel::Mesh& mesh = geometry.meshes[shape.index];
    return {shape.kind, mesh.first_triangle, mesh.is_flipped ? 1 : 0, 0};
  }
  return {shape.kind, shape.size.x, shape.size.y, shape.size.z};
}

}  // namespace

ShapeBuffers::ShapeBuffers(Gl& gl) : gl_(gl), passing_(create()) {}

ShapeBuffers::Stored ShapeBuffers::create() {
  Stored stored;
  gl_.glGenVertexArrays(1, &stored.array);
  gl_.glGenBuffers(2, stored.buffers.data());
  gl_.glBindVertexArray(stored.array);
  gl_.glBindBuffer(GL_ARRAY_BUFFER, stored.buffers[0]);
  gl_.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stored.buffers[1]);
  for (GLuint attribute = 0; attribute < 3; ++attribute) {
    gl_.glEnableVertexAttribArray(attribute);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(attribute * sizeof(Vec3f));
    gl_.glVertexAttribPointer(attribute, attribute < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              offset);
  }
  return stored;
}

void ShapeBuffers::fill(Stored& stored, std::span<const Vertex> vertices,
                        std::span<const uint32_t> indices) {
  gl_.glBindVertexArray(stored.array);
  gl_.glBindBuffer(GL_ARRAY_BUFFER, stored.buffers[0]);
  gl_.glBufferData(GL_ARRAY_BUFFER, std::ssize(as_bytes(vertices)), vertices.data(),
                   GL_STATIC_DRAW);
  gl_.glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(as_bytes(indices)), indices.data(),
                   GL_STATIC_DRAW);
  stored.count = static_cast<GLsizei>(indices.size());
}

void ShapeBuffers::clear() {
  for (const auto& [key, stored] : kept_) {
    gl_.glDeleteVertexArrays(1, &stored.array);
    gl_.glDeleteBuffers(2, stored.buffers.data());
  }
  kept_.clear();
  bytes_ = 0;
}

void ShapeBuffers::draw(const compile::Geometry& geometry, const kernel::Shape& shape, int steps) {
  const auto key = likeness(geometry, shape);
  const auto found = kept_.find(key);
  Stored* stored = found == kept_.end() ? nullptr : &found->second;
  if (stored == nullptr) {
    const Facets facets = tessellate(geometry, shape, steps);
    // The facets of an endless plane depend on where it is.
    const bool keeps = bytes_ < max_kept_bytes && is_finite(shape.size);
    stored = keeps ? &kept_.emplace(key, create()).first->second : &passing_;
    fill(*stored, facets.vertices, facets.indices);
    if (keeps)
      bytes_ += facets.vertices.size() * sizeof(Vertex) + facets.indices.size() * sizeof(uint32_t);
  }
  gl_.glBindVertexArray(stored->array);
  gl_.glDrawElements(GL_TRIANGLES, stored->count, GL_UNSIGNED_INT, nullptr);
}

void ShapeBuffers::draw(std::span<const Vertex> points) {
  fill(passing_, points, {});
  gl_.glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(points.size()));
}

}  // namespace lancer::viewer
