#pragma once

#include <exception>

namespace lancer {

/// Ends the reading of one statement or element, whose error has been reported.
class Abandoned : public std::exception {};

}  // namespace lancer
