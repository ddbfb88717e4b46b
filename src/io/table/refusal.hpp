#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/errors.hpp"
#include "io/table/vocabulary.hpp"

namespace pipefit {

/// A setting that settles a doubt. One for `columns` is added to those that are given already.
struct Remedy {
  std::string deed;  ///< Such as "read it".
  std::string setting;
  std::string value;
};

/// Why a column stops the read.
struct Doubt {
  std::size_t place = 0;
  std::string why;  ///< It follows the column's name.
  std::vector<Remedy> remedies;
  bool may_hold = false;  ///< It is about a status.
};

/// A table that could be read in more than one way.
struct Refusal : InputError {
  using InputError::InputError;

  std::filesystem::path file;
  TableKind kind = TableKind::scans;
  std::vector<Doubt> doubts;
};

}  // namespace pipefit
