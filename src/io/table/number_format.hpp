#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pipefit {

/// What an xlsx number format adds to a number's meaning: the shape of a name, a unit, a date or a time.
class NumberFormat {
 public:
  explicit NumberFormat(std::string_view code = {});
  /// The code of a format that workbooks know by its number alone, if that is one for dates or times.
  static std::string_view built_in(std::uint64_t id);

  /// With all the digits of `value`.
  std::string show(double value, bool counts_from_1904) const;

 private:
  std::string pattern_;  ///< Up to the last digit before the decimal mark, with `digit` for each.
  std::string after_;
  bool has_decimals_ = false;
  bool is_date_ = false, is_time_ = false, has_hours_ = false;
};

}  // namespace pipefit
