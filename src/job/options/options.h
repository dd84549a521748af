#pragma once

#include <optional>
#include <set>

#include "compile/geometry/geometry.h"
#include "image/view_transform.h"
#include "kernel/integrator/classic/settings.h"
#include "kernel/integrator/path/settings.h"
#include "render/aov.h"
#include "studio/view.h"

namespace lancer::job {

/// What a caller may ask of one picture. What is absent comes from the scene, or else from the
/// defaults. job/options/table.cpp has a row for each, but for three that only the viewer sets.
struct Options {
  std::optional<scene::Mode> mode;
  studio::ViewOverrides view;
  /// Where the picture is taken from instead. The studio stays arranged around the view above.
  std::optional<scene::View> roaming_view;
  std::optional<compile::Section> section;
  std::optional<int> samples, depth, shadow_samples;
  std::optional<kernel::Shading> shading;
  std::optional<scene::FilterKind> filter;
  uint64_t seed = 0;
  std::set<render::Aov> layers;
  std::optional<Tone> tone;
  double exposure = 0;  ///< In stops.

  bool no_studio = false;  ///< A model is framed, but gets no floor and no light.
  bool transparent = false, outlines = false;

  // Path mode only.
  std::optional<double> seconds;
  std::optional<double> noise;  ///< In levels of 255.
  std::optional<kernel::Strategy> strategy;
  bool no_denoise = false;
  bool plain = false;  ///< The textbook path tracer: no photons, no learning and no denoising.
  bool no_roulette = false;
  bool no_photons = false;  ///< For drafts, which can wait neither for them nor for learning.
  bool is_draft = false;    ///< No depth of field, and no backdrop that takes rays of its own.
  std::optional<int> first_sample;
  /// Null for the CPU. Pictures that share it share what is on the card.
  std::shared_ptr<cuda::Device> gpu;

  std::optional<double> frame;    ///< Absent for a still picture.
  std::optional<int> turntable;   ///< The frames in one turn.
  std::optional<int> cycle;       ///< The frames in which OpenSCAD's $t goes from 0 to 1.
  std::optional<double> shutter;  ///< The frames for which it is open.

  bool denoises() const { return !no_denoise && !plain; }
  Alpha alpha() const { return transparent ? Alpha::kept : Alpha::unused; }
};

}  // namespace lancer::job
