#include "document.h"

#include <filesystem>

#include <IGESCAFControl_Reader.hxx>
#include <Interface_CheckIterator.hxx>
#include <Interface_InterfaceModel.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XSControl_WorkSession.hxx>

namespace lancer::cad {
namespace {

Document new_document() {
  constexpr double metres_a_unit = 1e-3;
  Document document;
  XCAFApp_Application::GetApplication()->NewDocument("MDTV-XCAF", document);
  XCAFDoc_DocumentTool::SetLengthUnit(document, metres_a_unit);
  return document;
}

/// The reader skips what it cannot parse, and would give a part with faces missing.
void require_sound(IFSelect_ReturnStatus status, const XSControl_Reader& reader) {
  if (reader.Model().IsNull()) throw std::runtime_error("its text cannot be parsed");
  for (const bool syntactic : {true, false}) {
    const auto& check = reader.Model()->GlobalCheck(syntactic);
    if (check->HasFailed())
      throw std::runtime_error(std::string("it is damaged: ") + check->CFail(1));
  }
  if (status != IFSelect_RetDone) throw std::runtime_error("its text cannot be parsed");
}

}  // namespace

Document read_step(const char* path, Assembly& assembly) {
  STEPCAFControl_Reader reader;
  for (const auto skip :
       {&STEPCAFControl_Reader::SetGDTMode, &STEPCAFControl_Reader::SetViewMode,
        &STEPCAFControl_Reader::SetPropsMode, &STEPCAFControl_Reader::SetLayerMode})
    (reader.*skip)(false);
  DESTEP_Parameters parameters;
  parameters.ReadSubshapeNames = true;
  require_sound(reader.ReadFile(path, parameters), reader.Reader());
  Document document = new_document();
  reader.Transfer(document);
  for (const auto& file : reader.ExternFiles()) {
    const std::string name = file->GetName()->ToCString();
    if (file->GetLoadStatus() == IFSelect_RetDone) {
      assembly.other_files.push_back(std::filesystem::path(path).parent_path() / name);
    } else {
      assembly.warnings.push_back("the part in " + name + " cannot be read, and is left out");
    }
  }
  return document;
}

Document read_iges(const char* path, Assembly& /*assembly*/) {
  IGESCAFControl_Reader reader;
  reader.SetReadVisible(true);
  require_sound(reader.ReadFile(path), reader);
  Document document = new_document();
  reader.Transfer(document);
  return document;
}

}  // namespace lancer::cad
