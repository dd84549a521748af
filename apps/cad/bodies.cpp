#include "bodies.h"

#include <algorithm>
#include <unordered_map>

#include <BRepBndLib.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepLib_ToolTriangulatedShape.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs.hxx>
#include <XCAFPrs_Style.hxx>

namespace lancer::cad {
namespace {

/// A sixth of a pixel in a picture 2,000 wide, and at least 36 sides to a hole however small.
constexpr double sag_share = 8e-5, max_turn = 0.35;
/// Faces that were exported apart miss each other by up to this share of the model.
constexpr double gap_share = 1e-4;

/// Whichever way a face is turned.
template <class T>
using ByShape =
    std::unordered_map<TopoDS_Shape, T, TopTools_ShapeMapHasher, TopTools_ShapeMapHasher>;

Color as_color(const Quantity_ColorRGBA& color) {
  const NCollection_Vec4<float>& values = color;
  return {values.r(), values.g(), values.b(), values.a()};
}

/// A face's own colour wins over that of its shell, and so on outwards.
void add_face_colors(const TDF_Label& label, bool takes_own_color, ByShape<Color>& colors) {
  NCollection_IndexedDataMap<TopoDS_Shape, XCAFPrs_Style, TopTools_ShapeMapHasher> styles;
  XCAFPrs::CollectStyleSettings(label, {}, styles);
  const TopoDS_Shape whole = XCAFDoc_ShapeTool::GetShape(label);
  for (int kind = TopAbs_COMPOUND; kind <= TopAbs_FACE; ++kind) {
    for (int i = 1; i <= styles.Extent(); ++i) {
      const TopoDS_Shape& shape = styles.FindKey(i);
      if (shape.ShapeType() != kind || !styles(i).IsSetColorSurf()) continue;
      if (shape.IsSame(whole) && !takes_own_color && styles.Extent() == 1) continue;
      for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next())
        colors[face.Current()] = as_color(styles(i).GetColorSurfRGBA());
    }
  }
}

template <class T>
void append(Bytes& bytes, const std::array<T, 3>& triple) {
  const auto* first = reinterpret_cast<const uint8_t*>(triple.data());
  bytes.insert(bytes.end(), first, first + sizeof triple);
}

/// Returns whether the face has any triangle.
bool add_face(const TopoDS_Face& face, Color color, Body& body) {
  TopLoc_Location location;
  const auto& mesh = BRep_Tool::Triangulation(face, location);
  if (mesh.IsNull() || mesh->NbTriangles() == 0) return false;
  BRepLib_ToolTriangulatedShape::ComputeNormals(face, mesh);
  const gp_Trsf& frame = location.Transformation();
  const bool is_reversed = face.Orientation() == TopAbs_REVERSED;
  const auto first = static_cast<uint32_t>(body.positions.size() / sizeof(std::array<double, 3>));
  for (int i = 1; i <= mesh->NbNodes(); ++i) {
    const gp_Pnt point = mesh->Node(i).Transformed(frame);
    const gp_Dir normal = (is_reversed ? -mesh->Normal(i) : mesh->Normal(i)).Transformed(frame);
    append<double>(body.positions, {point.X(), point.Y(), point.Z()});
    append<float>(body.normals, {static_cast<float>(normal.X()), static_cast<float>(normal.Y()),
                                 static_cast<float>(normal.Z())});
  }
  const bool is_clockwise = is_reversed != frame.IsNegative();
  for (int i = 1; i <= mesh->NbTriangles(); ++i) {
    const auto corner = [&](int k) { return first + mesh->Triangle(i).Value(k) - 1; };
    append<uint32_t>(body.triangles,
                     {corner(1), corner(is_clockwise ? 3 : 2), corner(is_clockwise ? 2 : 3)});
  }
  body.faces.push_back({static_cast<uint32_t>(mesh->NbNodes()), std::move(color)});
  return true;
}

/// Gives the sewn faces the colours of the loose ones.
TopoDS_Shape sewn(std::span<const TopoDS_Shape> faces, double gap, ByShape<Color>& colors) {
  BRepBuilderAPI_Sewing sewing(gap);
  for (const TopoDS_Shape& face : faces) sewing.Add(face);
  sewing.Perform();
  for (const TopoDS_Shape& face : faces) {
    const Color color = colors[face];
    colors[sewing.Modified(face)] = color;
  }
  return sewing.SewedShape();
}

}  // namespace

std::string name_of(const TDF_Label& label) {
  opencascade::handle<TDataStd_Name> attribute;
  if (!label.FindAttribute(TDataStd_Name::GetID(), attribute)) return {};
  std::string name = TCollection_AsciiString(attribute->Get()).ToCString();
  // These are made up by exporters and by the reader.
  constexpr std::array stand_ins{"COMPOUND", "SOLID", "SHELL", "FACE", "ASSEMBLY", "NONE"};
  const bool is_made_up = name.starts_with("=>[") || name.starts_with("NAUO") ||
                          name.starts_with("Open CASCADE") ||
                          name.find_first_not_of("0123456789 ") == std::string::npos ||
                          std::ranges::find(stand_ins, name) != stand_ins.end();
  return is_made_up ? "" : name;
}

Color color_of(const TDF_Label& label) {
  Quantity_ColorRGBA color;
  const bool has_color = XCAFDoc_ColorTool::GetColor(label, XCAFDoc_ColorSurf, color) ||
                         XCAFDoc_ColorTool::GetColor(label, XCAFDoc_ColorGen, color);
  return has_color ? as_color(color) : Color{};
}

std::vector<Body> Mesher::bodies_of(std::span<const TDF_Label> labels, bool takes_own_colors) {
  ByShape<Color> colors;
  std::vector<std::pair<TopoDS_Shape, std::string>> shapes;
  std::vector<TopoDS_Shape> loose_faces;
  for (const TDF_Label& label : labels) {
    add_face_colors(label, takes_own_colors, colors);
    const TopoDS_Shape whole = XCAFDoc_ShapeTool::GetShape(label);
    for (TopExp_Explorer solid(whole, TopAbs_SOLID); solid.More(); solid.Next()) {
      TDF_Label own;
      XCAFDoc_DocumentTool::ShapeTool(label)->FindSubShape(label, solid.Current(), own);
      if (own.IsNull() || XCAFDoc_ColorTool::IsVisible(own))
        shapes.emplace_back(solid.Current(), own.IsNull() ? "" : name_of(own));
    }
    for (TopExp_Explorer face(whole, TopAbs_FACE, TopAbs_SOLID); face.More(); face.Next())
      loose_faces.push_back(face.Current());
  }
  if (!loose_faces.empty())
    shapes.emplace_back(sewn(loose_faces, gap_share * model_size_, colors), "");

  std::vector<Body> bodies;
  for (const auto& [shape, name] : shapes) {
    // A small part may be shown alone, but thousands of them must not each cost a whole model.
    Bnd_Box box;
    BRepBndLib::Add(shape, box);
    const double size = std::min(std::sqrt(box.SquareExtent()), model_size_);
    Body body{.name = name, .sag = std::max(sag_share * std::sqrt(size * model_size_), 1e-6)};
    const BRepMesh_IncrementalMesh meshing(shape, body.sag, false, max_turn, true);
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next())
      failed_faces_ += add_face(TopoDS::Face(face.Current()), colors[face.Current()], body) ? 0 : 1;
    if (!body.faces.empty()) bodies.push_back(std::move(body));
  }
  return bodies;
}

}  // namespace lancer::cad
