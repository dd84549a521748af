#pragma once

#include "formats/scn/element.h"
#include "scene/object.h"

namespace lancer::scn {

Affine read_frame(Element& frame);
scene::KeyFrame read_key_frame(Element& key);

}  // namespace lancer::scn
