#include "text/short_names.hpp"

#include <algorithm>
#include <string_view>

namespace pipefit {
namespace {

constexpr std::size_t longest_whole_name = 26;

using Parts = std::vector<std::string_view>;

/// Runs of figures, and words with the punctuation that follows them.
Parts parts_of(std::string_view name) {
  const auto is_figure = [](char byte) { return byte >= '0' && byte <= '9'; };
  const auto is_mark = [](char byte) {
    return std::string_view("-_/. ").find(byte) != std::string_view::npos;
  };
  Parts parts;
  for (std::size_t first = 0, at = 1; at <= name.size(); ++at)
    if (at == name.size() || is_figure(name[at]) != is_figure(name[at - 1]) || is_mark(name[at - 1])) {
      parts.push_back(name.substr(first, at - first));
      first = at;
    }
  return parts;
}

}  // namespace

std::vector<std::string> short_names(std::span<const std::string> names) {
  if (std::ranges::none_of(names, [](const std::string& name) { return name.size() > longest_whole_name; }))
    return {};
  std::vector<Parts> all(names.size());
  std::ranges::transform(names, all.begin(), parts_of);
  const auto [fewest, most] = std::ranges::minmax(all, {}, &Parts::size);
  const auto all_share = [&](const auto& part_of) {
    return std::ranges::all_of(all, [&](const Parts& parts) { return part_of(parts) == part_of(all[0]); });
  };
  // Names of one pattern may share parts anywhere, and others only at their two ends.
  std::vector<bool> is_shared(most.size());
  for (std::size_t at = 0;
       at < fewest.size() && (at == 0 || is_shared[at - 1] || fewest.size() == most.size()); ++at)
    is_shared[at] = all_share([&](const Parts& parts) { return parts[at]; });
  const auto head =
      static_cast<std::size_t>(std::find(is_shared.begin(), is_shared.end(), false) - is_shared.begin());
  std::size_t tail = 0;
  while (head + tail < fewest.size() &&
         all_share([&](const Parts& parts) { return parts[parts.size() - 1 - tail]; }))
    ++tail;
  if (tail == 0 && std::ranges::count(is_shared, true) == 0) return {};

  std::vector<std::string> shortened(names.size());
  for (std::size_t name = 0; name < names.size(); ++name)
    for (std::size_t at = 0; at < all[name].size(); ++at) {
      if (!is_shared[at] && at + tail < all[name].size())
        shortened[name] += all[name][at];
      else if (!shortened[name].ends_with("…"))
        shortened[name] += "…";
    }
  return shortened;
}

}  // namespace pipefit
