#include "text/natural_order.hpp"

#include <algorithm>

namespace pipefit {

int compare_naturally(std::string_view a, std::string_view b) {
  constexpr std::string_view digits = "0123456789";
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  const std::string_view start = a.substr(0, common);
  const std::string_view shared = start.substr(start.find_last_not_of(digits) + 1);
  a.remove_prefix(common);
  b.remove_prefix(common);
  const auto digits_in = [&](std::string_view rest) {
    return std::min(rest.find_first_not_of(digits), rest.size());
  };
  const std::size_t in_a = digits_in(a), in_b = digits_in(b);

  const bool are_whole_numbers =
      shared.empty() ? in_a > 0 && in_b > 0 && a.front() != '0' && b.front() != '0' : shared.front() != '0';
  if (are_whole_numbers && in_a != in_b) return in_a < in_b ? -1 : 1;
  const bool follow_zeros = !shared.empty() && shared.find_first_not_of('0') == std::string_view::npos;
  if (follow_zeros && (in_a == 0) != (in_b == 0)) return in_a > 0 ? -1 : 1;
  return a.compare(b);
}

}  // namespace pipefit
