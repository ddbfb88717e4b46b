#include "ui/panels/files/purposes.hpp"

namespace pipefit {
namespace {

std::vector<FileOption> options_of(Dialog dialog) {
  if (dialog == Dialog::view)
    return {{"size",
             {{"1920 × 1080", "1920 1080"},
              {"3840 × 2160", "3840 2160"},
              {"7680 × 4320", "7680 4320"},
              {"A4 cover, 2480 × 3508", "2480 3508"}}},
            {"background", {{"With the ground", ""}, {"Transparent", "transparent"}}}};
  if (dialog == Dialog::film)
    return {
        {"subject",
         {{"The camera circling", "", "turntable on"},
          {"A ride down the bore", "", "ride on"},
          {"The assembly", "", "assemble on"},
          {"The tour", "", "tour on"},
          {"What plays now", ""}}},
        {"length", {{"5 seconds", "5"}, {"10 seconds", "10"}, {"30 seconds", "30"}, {"60 seconds", "60"}}}};
  return {};
}

Purpose purpose_for_reading(Dialog dialog) {
  const Words tables{".csv", ".tsv", ".txt", ".xlsx", ".ods"};
  Words scans = tables;
  scans.insert(scans.end(), {".dat", ".asc", ".xy", ".xyz", ".pts", ".ply"});
  if (dialog == Dialog::remeasure) return {"Add a delivery, or new scans of some ends", {"remeasure"}, scans};
  scans.emplace_back(".pipefit");
  const std::map<Dialog, Purpose> purposes{
      {Dialog::open, {"Choose scans, or a folder of them", {"open"}, scans}},
      {Dialog::project, {"Open a project", {"open"}, {".pipefit"}}},
      {Dialog::tally, {"Choose the tally", {"set", "tally"}, tables}},
      {Dialog::zones, {"Choose a table of zones", {"set", "zones"}, tables}},
      {Dialog::new_tally, {"Read a tally into this job", {"tally"}, tables}},
      {Dialog::readings, {"Add files of gauge readings", {"record"}, tables}},
      {Dialog::spec, {"Load a specification", {"spec"}, {".toml"}}}};
  return purposes.at(dialog);
}

/// That whose sheet is shown, or else that of the selected weld, from 1.
std::string stalk_in_hand(const Ui& ui) {
  if (ui.job.plan() == nullptr) return "1";
  if (ui.view.behind == Dialog::papers && ui.job.page)
    return std::to_string(ui.job.page->papers.stalk.value_or(1));
  return std::to_string(ui.job.report->welds[ui.view.selected.back()].stalk);
}

}  // namespace

Purpose purpose_of(const Ui& ui, Dialog dialog) {
  const Words lists{".csv", ".xlsx"}, records{".pdf", ".csv", ".xlsx", ".json"};
  const Revision* issued =
      ui.job.report && ui.job.report->changes.empty() ? ui.job.report->revision() : nullptr;
  const std::string revision = issued != nullptr ? ' ' + issued->name : "", stalk = stalk_in_hand(ui);
  const std::map<Dialog, Purpose> purposes{
      {Dialog::save, {"Save the project", {"save"}, {".pipefit"}, ""}},
      {Dialog::issue,
       {"Issue revision " + ui.view.revision + ": save its marking sheet",
        {"issue-and-save", ui.view.revision},
        {".pdf"},
        "sheet " + ui.view.revision}},
      {Dialog::sheet, {"Save the marking sheet", {"save"}, {".pdf"}, "sheet" + revision}},
      {Dialog::stalk_sheet,
       {"Save the sheet of stalk " + stalk, {"stalk", stalk}, records, "stalk " + stalk + revision}},
      {Dialog::changes_page, {"Save the changes page", {"changes"}, records, "changes" + revision}},
      {Dialog::report, {"Save the engineer's report", {"report"}, {".pdf"}, "report"}},
      {Dialog::log, {"Save the weld log", {"log"}, records, "log"}},
      {Dialog::plan, {"Save the plan", {"save"}, {".csv", ".xlsx", ".json", ".toml"}, "plan" + revision}},
      {Dialog::own_spec, {"Save the rules as a specification", {"save"}, {".toml"}, "rules"}},
      {Dialog::ends, {"Save each end's figures", {"save-ends"}, lists, "ends"}},
      {Dialog::families, {"Save the families", {"save-families"}, lists, "families"}},
      {Dialog::counterbores, {"Save the machinist's list", {"save-counterbores"}, lists, "counterbores"}},
      {Dialog::sweep, {"Save the sweep", {"save-sweep"}, lists, "sweep"}},
      {Dialog::screenshot, {"Save a screenshot", {"screenshot"}, {".png"}, "window"}},
      {Dialog::view, {"Save the 3-D view", {"save-view"}, {".png"}, "view"}},
      {Dialog::heatmap, {"Save the heatmap", {"save-heatmap"}, {".png"}, "heatmap"}},
      {Dialog::film, {"Film the window", {"film"}, {".webp"}, "film"}}};
  if (!purposes.contains(dialog)) return purpose_for_reading(dialog);
  Purpose purpose = purposes.at(dialog);
  purpose.name = named_for(ui.job, *purpose.name) + purpose.extensions.front();
  purpose.options = options_of(dialog);
  return purpose;
}

}  // namespace pipefit
