#include "formats/3mf/painting.h"

#include <charconv>

#include "base/error.h"

// A code is a tree in depth-first order, in hexadecimal digits that are read from its end. A
// digit's two low bits say how many sides are halved. Its high bits then say which corner comes
// first, or else which filament it is; 3 there means that further digits are added to it.

namespace lancer::three_mf {

uint32_t Painting::midpoint(uint32_t a, uint32_t b) {
  const auto [entry, is_new] = midpoints_.try_emplace(edge(a, b), positions_.size());
  if (is_new) positions_.push_back(0.5 * (positions_[a] + positions_[b]));
  return entry->second;
}

void Painting::split(Corners triangle, unsigned sides, unsigned first,
                     std::vector<Corners>& children) {
  const uint32_t a = triangle[first % 3];
  const uint32_t b = triangle[(first + 1) % 3];
  const uint32_t c = triangle[(first + 2) % 3];
  if (sides == 1) {
    const uint32_t bc = midpoint(b, c);
    children.insert(children.end(), {{a, b, bc}, {bc, c, a}});
    return;
  }
  const uint32_t ab = midpoint(a, b);
  const uint32_t ca = midpoint(c, a);
  if (sides == 2) {
    children.insert(children.end(), {{a, ab, ca}, {ab, b, ca}, {b, c, ca}});
    return;
  }
  const uint32_t bc = midpoint(b, c);
  children.insert(children.end(), {{a, ab, ca}, {ab, b, bc}, {bc, c, ca}, {ab, bc, ca}});
}

void Painting::add(Corners triangle, std::string_view code) {
  if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0])
    return;
  if (code.empty()) {
    leaves_.push_back({triangle, 0});
    return;
  }
  const auto next_digit = [&] {
    unsigned digit = 0;
    if (code.empty() ||
        std::from_chars(&code.back(), &code.back() + 1, digit, 16).ec != std::errc{})
      throw Error("the painting of a triangle is cut short, or is not hexadecimal");
    code.remove_suffix(1);
    return digit;
  };
  // The last child comes first in the code, so a stack has them in the right order.
  for (std::vector<Corners> pending{triangle}; !pending.empty();) {
    const Corners corners = pending.back();
    pending.pop_back();
    const unsigned digit = next_digit();
    if (digit % 4 != 0) {
      split(corners, digit % 4, digit % 4 == 3 ? 0 : digit / 4, pending);
      continue;
    }
    uint32_t filament = digit / 4;
    for (unsigned more = filament == 3 ? 15 : 0; more == 15; filament += more) more = next_digit();
    leaves_.push_back({corners, filament});
  }
}

std::vector<Painting::Patch> Painting::patches() const {
  // Only halves of a patch's own sides are followed. A cut across it belongs to no neighbour.
  struct Piece {
    Patch patch;
    std::array<bool, 3> is_side;
  };
  std::vector<Patch> patches;
  std::vector<Piece> pending;
  for (const Patch& leaf : leaves_) {
    for (pending.push_back({leaf, {true, true, true}}); !pending.empty();) {
      const auto [patch, is_side] = pending.back();
      pending.pop_back();
      const size_t before = pending.size();
      for (size_t k = 0; k < 3 && pending.size() == before; ++k) {
        const auto [a, b, c] =
            Corners{patch.corners[k], patch.corners[(k + 1) % 3], patch.corners[(k + 2) % 3]};
        const auto found = is_side[k] ? midpoints_.find(edge(a, b)) : midpoints_.end();
        if (found == midpoints_.end()) continue;
        pending.push_back(
            {{{a, found->second, c}, patch.filament}, {true, false, is_side[(k + 2) % 3]}});
        pending.push_back(
            {{{found->second, b, c}, patch.filament}, {true, is_side[(k + 1) % 3], false}});
      }
      if (pending.size() == before) patches.push_back(patch);
    }
    if (patches.size() > 4 * leaves_.size() + 4 * midpoints_.size())
      throw Error("its painted triangles lie on top of one another");
  }
  return patches;
}

}  // namespace lancer::three_mf
