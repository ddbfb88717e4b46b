#include "match/spot_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/random.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

constexpr std::uint32_t runs = 32;

/// How many pairs to take together. Each costs by its points.
std::uint32_t run_length(std::uint32_t points) {
  return std::clamp(6400 / points, 2U, 32U);
}

[[noreturn]] void distrust(std::string_view part) {
  throw opencl::Error(fmt::format("the OpenCL driver gave a wrong answer in {} of the matrix", part),
                      "do not trust it: try another --device, or --engine cpu");
}

void require(bool right, End end) {
  if (!right) distrust(fmt::format("row {}", end.index + 1));
}

/// Whether a list has the partner as it is, or rightly leaves it out.
bool agrees(std::span<const Partner> list, Partner partner) {
  const auto listed = std::ranges::find(list, partner.end, &Partner::end);
  return listed != list.end() ? *listed == partner : partner > list.back();
}

}  // namespace

SpotCheck::SpotCheck(Profiles profiles, const PairRule& rule) : profiles_(profiles), host_(profiles, rule) {
  const std::uint32_t last = profiles.ends() - 1;
  runs_ = {{0, 1}, {0, last}, {last - 1, last}};
  Random random(1);
  for (std::uint32_t run = 0; run < runs; ++run) {
    const std::uint32_t row = random.below(last);
    runs_.emplace(row, row + 1 + random.below(last - row));
  }
}

void SpotCheck::check(FinishedBand& band, bool is_cut_off) {
  const Rows rows = band.rows();
  for (auto run = runs_.lower_bound({rows.first, 0}); run != runs_.lower_bound({rows.last, 0}); ++run) {
    auto [row, column] = *run;
    for (const Fit cell :
         band.cells(row, column, std::min(run_length(profiles_.points), rows.ends - column))) {
      const Fit right = host_.fit({row}, {column});
      require(cell == right || (is_cut_off && cell.hilo <= right.hilo), {row});
      cells_.push_back({{row}, {right.hilo, {column++}}});
      seen_.add(std::array{cell.hilo});
    }
  }
}

void SpotCheck::check(const PartnerLists& lists) {
  const std::uint32_t ends = profiles_.ends();
  for (End end; end.index < ends; ++end.index)
    require(lists.of(end).size() == std::min<std::size_t>(PartnerLists::length, ends - 2) &&
                std::ranges::all_of(
                    lists.of(end),
                    [&](Partner partner) { return partner.end.index < ends && partner.hilo >= 0; }),
            end);
  for (const auto& [end, partner] : cells_)
    require(end.pipe() == partner.end.pipe() ||
                (agrees(lists.of(end), partner) && agrees(lists.of(partner.end), {partner.hilo, end})),
            end);
  Random random(2);
  for (std::uint32_t list = 0; list < run_length(profiles_.points) / 2; ++list) {
    const End end{random.below(ends)};
    for (const Partner partner : lists.of(end))
      require(partner.hilo == host_.fit(end, partner.end).hilo, end);
  }
  const End end{random.below(ends)};
  const std::uint32_t stride = std::max(profiles_.points / 256, 1U);
  for (End other; other.index < ends; other.index += stride)
    require(other.pipe() == end.pipe() || agrees(lists.of(end), {host_.fit(end, other).hilo, other}), end);
}

void SpotCheck::check(const Totals& totals) const {
  if (totals.count != pair_count(profiles_.ends()) || !(totals.least >= 0 && totals.least <= seen_.least) ||
      !(totals.most >= seen_.most && totals.mean() <= totals.most * 1.001 &&
        totals.mean() >= totals.least * 0.999 - 0x1p-32))
    distrust("the totals");
}

void check_welds(std::span<const Weld> welds, const PartnerLists& lists, PairSource& host) {
  std::vector<std::pair<End, End>> pairs(welds.size());
  std::ranges::transform(welds, pairs.begin(),
                         [](const Weld& weld) { return std::pair(weld.fixed, weld.loose); });
  const std::vector<Fit> fits = host.fit_each(pairs);
  for (std::size_t k = 0; k < welds.size(); ++k) {
    const Weld& weld = welds[k];
    const float hilo = fits[k].hilo;
    require(agrees(lists.of(weld.fixed), {hilo, weld.loose}), weld.fixed);
    require(agrees(lists.of(weld.loose), {hilo, weld.fixed}), weld.loose);
  }
}

}  // namespace pipefit
