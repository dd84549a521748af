#pragma once

#include "model/final_render.h"
#include "model/inspection.h"
#include "model/scene_file.h"
#include "preview/preview.h"

namespace lancer::viewer {

/// All that the window shows and changes. It must outlive the window.
struct Models {
  Models(LoadOptions load, job::Options options)
      : workspace(std::move(options)), file(workspace, std::move(load)) {}

  Workspace workspace;
  SceneFile file;
  Inspection inspection{workspace};
  Preview preview{workspace};
  FinalRender final_render{workspace};
};

}  // namespace lancer::viewer
