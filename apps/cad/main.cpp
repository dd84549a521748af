// lancer-cad step|iges INPUT OUTPUT: meshes a CAD file for Lancer. A failure's cause is the last
// line that it prints.

#include <fstream>
#include <iostream>

#include <Message.hxx>
#include <Message_Messenger.hxx>

#include "parts.h"

int main(int count, char** arguments) try {
  namespace cad = lancer::cad;
  if (count != 4) throw std::runtime_error("lancer runs this itself, for STEP and IGES files");
  Message::DefaultMessenger()->ChangePrinters().Clear();
  cad::Assembly assembly;
  const auto read = std::string_view(arguments[1]) == "step" ? cad::read_step : cad::read_iges;
  const cad::Document document = read(arguments[2], assembly);
  add_parts(document, assembly);
  std::ofstream output(arguments[3], std::ios::binary);
  nlohmann::json::to_cbor(assembly, output);
  if (!output.flush())
    throw std::runtime_error("there is no room for its mesh among temporary files");
  std::_Exit(0);  // Freeing a large document takes seconds.
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
