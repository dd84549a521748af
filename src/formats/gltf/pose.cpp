#include "formats/gltf/pose.h"

#include <span>

namespace lancer::gltf {

void apply_morphs(const aiMesh& part, scene::Mesh& mesh) {
  const auto step = [](const aiVector3D& from, const aiVector3D& to) {
    return Vec3{to.x - from.x, to.y - from.y, to.z - from.z};
  };
  for (const aiAnimMesh* target : std::span(part.mAnimMeshes, part.mNumAnimMeshes)) {
    for (unsigned i = 0;
         target->mWeight != 0 && i < std::min(part.mNumVertices, target->mNumVertices); ++i) {
      if (target->HasPositions())
        mesh.positions[i] += target->mWeight * step(part.mVertices[i], target->mVertices[i]);
      if (target->HasNormals() && part.HasNormals())
        mesh.normals[i] = narrow(widen(mesh.normals[i]) +
                                 target->mWeight * step(part.mNormals[i], target->mNormals[i]));
    }
  }
}

void apply_skin(const aiMesh& part, const aiNode& root, scene::Mesh& mesh) {
  std::vector<Vec3> positions(mesh.positions.size());
  std::vector<Vec3> normals(mesh.normals.size());
  std::vector<double> totals(mesh.positions.size());
  for (const aiBone* bone : std::span(part.mBones, part.mNumBones)) {
    Affine frame = to_affine(bone->mOffsetMatrix);
    for (const aiNode* node = root.FindNode(bone->mName); node != nullptr; node = node->mParent)
      frame = to_affine(node->mTransformation) * frame;
    for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
      const unsigned i = pull.mVertexId;
      positions[i] += pull.mWeight * frame.point(mesh.positions[i]);
      if (!normals.empty()) normals[i] += pull.mWeight * frame.vector(widen(mesh.normals[i]));
      totals[i] += pull.mWeight;
    }
  }
  for (size_t i = 0; i < positions.size(); ++i) {
    if (!(totals[i] > 0)) continue;
    mesh.positions[i] = positions[i] / totals[i];
    if (!normals.empty()) mesh.normals[i] = narrow(normalize_or(normals[i], {}));
  }
}

}  // namespace lancer::gltf
