#pragma once

#include "formats/mitsuba/element.h"
#include "math/affine.h"
#include "math/color.h"

// The elements that hold a value. Each function stops with an error if the element is malformed.

namespace lancer::mitsuba {

/// Commas, spaces or `separators` come between them.
std::vector<double> numbers_in(std::string_view text, const Element& at,
                               std::string_view separators = "");
double number_in(std::string_view text, const Element& at);

/// From `value`, which has one number or three, or else from `x`, `y` and `z`.
Vec3 vector_of(const Element& element, double otherwise = 0);

/// A `<transform>`, or the start of an `<animation>`.
Affine transform_of(const Element& element);

}  // namespace lancer::mitsuba
