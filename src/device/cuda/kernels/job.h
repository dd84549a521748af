#pragma once

#include "device/cuda/kernels/packed_bvh.h"
#include "device/cuda/kernels/single.h"
#include "kernel/geometry/csg/sweep.h"
#include "kernel/integrator/path/hit_order.h"
#include "kernel/integrator/path/state.h"

// What the host and the stages share. On a card, every pointer here is to the card's memory.

namespace lancer::cuda {

/// Of positions and rays. Exact shapes and booleans are in doubles with either.
enum class Precision : uint8_t { floats, doubles };

/// All that a path reads.
struct Globals {
  Scene scene;
  PackedBvhs bvhs;
  PathSettings settings;
  PhotonMap caustics;
  Guide guide;
  Precision precision = Precision::doubles;
};

/// A pixel, which is given the samples of a batch from `first` on.
struct PixelTask {
  PixelSums sums;
  int x = 0, y = 0;
  uint32_t first = 0;
  uint32_t invalid_samples = 0;
};

/// Item i is sample `first` + i % `length` of pixel i / `length`.
struct Batch {
  PixelTask* pixels = nullptr;
  uint32_t first = 0, length = 0;
  uint32_t item_count = 0;
  const uint32_t* items = nullptr;  ///< Those to trace, or null for all.
  PathResult* results = nullptr;
  uint32_t* overflowed = nullptr;  ///< The items that need more room for their sweeps.
};

enum class SlotStatus : uint8_t {
  idle,
  has_ray,
  in_media,  ///< Its ray has been traced, and has more stretches to go.
  ended,     ///< Its path has, though its sample may have other branches.
  overflowed
};

/// The sample that a slot is working on.
struct alignas(16) SampleState {
  PathResult result;
  uint32_t item = 0;
  uint32_t shadow_rays = 0;  ///< Of this iteration.
  uint8_t branches = 0;      ///< That wait for their turn.
  /// A medium stopped it before its first surface, so it goes again for the denoiser's guides.
  bool is_veiled = false, only_finds_aovs = false;
};

template <class Real>
struct alignas(16) Segment {
  Ray3<Real> ray;
  Real t = 0;
  Real passed = 0;  ///< How far its media have been shaded.
};

struct alignas(16) SortedHit {
  Hit hit;
  uint32_t key = 0, rank = 0;  ///< The second counts the hits that have the first.
};

struct alignas(16) ShadowResult {
  Rgb light;
  bool has_overflowed = false;
};

/// So that a card moves it 16 bytes at a time.
template <class T>
struct alignas(16) Aligned {
  T value;
};

template <class Float>
struct alignas(16) Branch {
  PathState<Float> path;
  Ray3<RealOf<Float>> ray;
};

enum class Queue : uint8_t { rays, from_camera, volumes, misses, hits, shadows, open_shadows };
inline constexpr size_t queue_count = 7;

/// More keys than the CPU's, since there are a thousand times more hits to sort.
using GpuHitOrder = HitOrder<64>;

struct Counters {
  uint32_t items_taken = 0, overflowed = 0;
  // The rest are cleared for each iteration.
  std::array<uint32_t, queue_count> lengths{};
  std::array<uint32_t, GpuHitOrder::keys> hits_with_key{};
};

/// Each thread's `SweepScratch`, one after the other.
struct SweepRoom {
  uint32_t list_size = 0;
  uint64_t* stamps = nullptr;
  StampedGate* gates = nullptr;
  Event* events = nullptr;  ///< Two lists.
  MeshCrossing* crossings = nullptr;
};

/// A slot holds one sample until all of its branches have ended, and then takes another. Where it
/// has several of a thing, number k is at k × `slots` + its index.
struct Pool {
  uint32_t slots = 0;
  SlotStatus* statuses = nullptr;
  SampleState* samples = nullptr;
  SortedHit* hits = nullptr;
  Vec3* tilts = nullptr;  ///< Of normals, by rounded edges.
  ShadowResult* shadow_results = nullptr;
  // These depend on the precision: see `PoolSlot`.
  void *segments = nullptr, *paths = nullptr, *branches = nullptr, *shadow_rays = nullptr;

  Counters* counters = nullptr;
  std::array<uint32_t*, queue_count> queues{};
  uint32_t *key_starts = nullptr, *sorted_hits = nullptr;
  SweepRoom sweeps;
};

/// The first parameter of every launch points to one.
struct Job : Globals {
  Pool pool;
  Batch batch;
};

/// The second, which only some stages use.
struct Extent {
  uint32_t count = 0;     ///< Of the slots that have been used, or of the pixels.
  uint32_t refilled = 0;  ///< The first so many slots may take another sample.
};

}  // namespace lancer::cuda
