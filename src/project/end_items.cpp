#include "project/end_items.hpp"

#include <algorithm>

#include "text/phrases.hpp"

namespace pipefit {
namespace {

bool has_scan(const SurveyedPipe& pipe, Side side) {
  return pipe.scans.at(End::of(0, side).index).form != Scan::Form::missing;
}

void check_item(const Project& project, const EndItem& item, std::string_view option) {
  const std::vector<SurveyedPipe>& pipes = project.survey->pipes;
  const auto known = std::ranges::find(pipes, item.name, &SurveyedPipe::name);
  const auto refuse = [&](const std::string& why) {
    throw InputError(fmt::format("--{} {}", option, why), option);
  };
  if (item.round_mm > 0) {
    if (known != pipes.end() && known->round_mm != item.round_mm)
      refuse(fmt::format("needs the name {}, which a pipe has", item.name));
    if (const double usual = project.median_bore_mm(); std::abs(item.round_mm / usual - 1) > 0.05)
      refuse(
          fmt::format("{:g}mm is far from the lot's bore of {:.1f} mm: give the diameter of the item's bore",
                      item.round_mm, usual));
    return;
  }
  if (known == pipes.end() || !has_scan(*known, item.side))
    refuse(fmt::format("needs a scan of the {} end of {}, and there is none", End::of(0, item.side).letter(),
                       quote(item.name)));
  if (const std::optional<Pipe> pipe = project.lot().find(item.name);
      pipe && project.ledger.set_aside.contains(*pipe))
    refuse(fmt::format("names {}, which is held or rejected: --restore it first", item.name));
}

}  // namespace

void take_items(Project& project, const PlanOptions& options) {
  const std::vector<EndItem> items = options.items();
  if (options.start_with) check_item(project, *options.start_with, "start-with");
  if (options.end_with) check_item(project, *options.end_with, "end-with");
  const auto should_be_item = [&](const SurveyedPipe& pipe) {
    return std::ranges::count(items, pipe.name, &EndItem::name) > 0 ||
           (pipe.is_item && !(has_scan(pipe, Side::north) && has_scan(pipe, Side::south)));
  };
  const auto is_in_lot = [&](const EndItem& item) { return project.lot().find(item.name).has_value(); };
  if (std::ranges::all_of(items, is_in_lot) &&
      std::ranges::equal(project.survey->pipes, project.survey->pipes, {}, should_be_item,
                         &SurveyedPipe::is_item))
    return;

  Survey survey = *project.survey;
  survey.put_first(project.prepared->surveyed);
  for (const EndItem& item : items)
    if (std::ranges::count(survey.pipes, item.name, &SurveyedPipe::name) == 0)
      survey.pipes.push_back({.name = item.name, .round_mm = item.round_mm});
  for (SurveyedPipe& pipe : survey.pipes) pipe.is_item = should_be_item(pipe);
  ScanOptions cleaning = project.scan_options;
  cleaning.points = project.lot().points;
  project.prepared =
      std::make_shared<const PreparedLot>(prepare_lot(survey, cleaning, {}, project.prepared.get()));
  project.survey = std::make_shared<const Survey>(std::move(survey));
}

}  // namespace pipefit
