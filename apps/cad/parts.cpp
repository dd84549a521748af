#include "parts.h"

#include <unordered_map>

#include <BRepBndLib.hxx>
#include <Bnd_Box.hxx>
#include <TopExp_Explorer.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

#include "bodies.h"

namespace lancer::cad {
namespace {

using Labels = NCollection_Sequence<TDF_Label>;

std::array<double, 12> frame_of(const gp_Trsf& map) {
  std::array<double, 12> frame{};
  for (int i = 0; i < 12; ++i) frame[i] = map.Value(i % 3 + 1, i / 3 + 1);
  return frame;
}

/// Of the faces alone: construction lines may go far.
double diagonal_of(const Labels& labels) {
  Bnd_Box box;
  for (const TDF_Label& label : labels) {
    for (TopExp_Explorer face(XCAFDoc_ShapeTool::GetShape(label), TopAbs_FACE); face.More();
         face.Next()) {
      Bnd_Box own;
      BRepBndLib::Add(face.Current(), own);
      if (!own.IsOpen()) box.Add(own);
    }
  }
  return std::sqrt(box.SquareExtent());
}

class PartGatherer {
 public:
  PartGatherer(double model_size, Assembly& assembly) : mesher_(model_size), assembly_(assembly) {}

  /// Lone faces are gathered into one body, and the rest become instances.
  uint32_t add_assembly(std::string name, const Labels& components) {
    Part part{std::move(name)};
    std::vector<TDF_Label> faces;
    for (const TDF_Label& component : components) {
      TDF_Label product = component;
      const bool is_reference = XCAFDoc_ShapeTool::GetReferredShape(component, product);
      if (!XCAFDoc_ColorTool::IsVisible(component) || !XCAFDoc_ColorTool::IsVisible(product))
        continue;
      const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape(product);
      if (shape.IsNull() || !TopExp_Explorer(shape, TopAbs_FACE).More()) continue;
      if (shape.ShapeType() == TopAbs_FACE && components.Length() > 1) {
        faces.push_back(component);
        continue;
      }
      const Color own = color_of(component);
      part.instances.push_back(
          {part_of(product), is_reference ? name_of(component) : "",
           frame_of(is_reference ? XCAFDoc_ShapeTool::GetLocation(component).Transformation()
                                 : gp_Trsf()),
           own.empty() ? color_of(product) : own});
    }
    part.bodies = mesher_.bodies_of(faces, true);
    return add(std::move(part));
  }

  size_t failed_faces() const { return mesher_.failed_faces(); }

 private:
  uint32_t part_of(const TDF_Label& product) {
    if (const auto known = parts_.find(product); known != parts_.end()) return known->second;
    Labels components;
    const uint32_t index = XCAFDoc_ShapeTool::GetComponents(product, components)
                               ? add_assembly(name_of(product), components)
                               : add({name_of(product), mesher_.bodies_of({&product, 1}, false)});
    return parts_[product] = index;
  }

  uint32_t add(Part part) {
    assembly_.parts.push_back(std::move(part));
    return static_cast<uint32_t>(assembly_.parts.size() - 1);
  }

  Mesher mesher_;
  Assembly& assembly_;
  std::unordered_map<TDF_Label, uint32_t> parts_;
};

}  // namespace

void add_parts(const Document& document, Assembly& assembly) {
  Labels tops;
  XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetFreeShapes(tops);
  PartGatherer gatherer(diagonal_of(tops), assembly);
  gatherer.add_assembly("", tops);
  if (std::ranges::all_of(assembly.parts, [](const Part& part) { return part.bodies.empty(); }))
    throw std::runtime_error("it holds no solid or surface");
  if (const size_t count = gatherer.failed_faces(); count > 0)
    assembly.warnings.push_back(std::to_string(count) +
                                " of its faces could not be meshed, and are left out");
}

}  // namespace lancer::cad
