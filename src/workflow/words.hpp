#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "project/value.hpp"

namespace pipefit {

/// A command's name, then its arguments.
using Words = std::vector<std::string>;

class Arguments {
 public:
  explicit Arguments(const Words& words) : words_(words) {}

  const Words& words() const { return words_; }
  std::size_t size() const { return words_.size() - 1; }
  bool empty() const { return size() == 0; }
  Value operator[](std::size_t index) const { return {words_.front(), words_.at(index + 1)}; }
  std::vector<std::filesystem::path> paths() const { return {words_.begin() + 1, words_.end()}; }
  /// An optional first argument of "on" or "off"; without it, the opposite of `now`.
  bool toggled(bool now) const { return empty() ? !now : (*this)[0].flag(); }

 private:
  const Words& words_;
};

}  // namespace pipefit
