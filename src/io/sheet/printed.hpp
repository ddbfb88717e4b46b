#pragma once

#include <set>
#include <string>

namespace pipefit {

/// A PDF.
struct Printed {
  std::string bytes;
  std::set<std::string> unprintable;  ///< Texts with characters that no installed font has.
};

}  // namespace pipefit
