#include "io/export/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/export/json_figures.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

Json layout_json(const FileLayout& layout) {
  Json json{
      {"file", layout.file}, {"files", layout.files}, {"taken", Json::array()}, {"ignored", Json::array()}};
  for (const auto& [number, name, use, unit] : layout.columns) {
    Json column{{"column", number}, {"name", name}};
    if (!use.empty()) column.update({{"as", use}, {"unit", unit.empty() ? Json() : Json(unit)}});
    json[use.empty() ? "ignored" : "taken"].push_back(std::move(column));
  }
  return json;
}

}  // namespace

Json inspection_json(const Project& project) {
  const PreparedLot& prepared = *project.prepared;
  Json json;
  for (End end; end.index < prepared.lot.ends(); ++end.index) {
    const EndReport& report = prepared.ends[end.index];
    Json& entry = json["ends"].emplace_back();
    add_end(entry, "pipe", "end", prepared.lot, end);
    entry["diameter_mm"] = rounded(report.diameter_mm, 1e5);
    entry["out_of_roundness_mm"] = rounded(report.out_of_roundness_mm, 1e5);
    entry["centre_x_mm"] = rounded(report.centre_x_mm, 1e5);
    entry["centre_y_mm"] = rounded(report.centre_y_mm, 1e5);
    entry["samples"] = report.samples;
    entry["repairs"] = report.repairs;
    entry["warnings"] = report.warnings();
  }
  json["points"] = prepared.lot.points;
  json["notes"] = prepared.notes;
  json["lot_warnings"] = prepared.warnings;
  json["columns"] = Json::array();
  for (const FileLayout& layout : project.survey->layouts) json["columns"].push_back(layout_json(layout));
  return json;
}

std::string inspection_text(const Project& project, bool lists_all) {
  const PreparedLot& prepared = *project.prepared;
  const Lot& lot = prepared.lot;
  std::size_t width = 4;
  for (const std::string& name : lot.names) width = std::max(width, name.size());
  std::string text;
  for (const End end : prepared.by_need_of_a_look()) {
    const EndReport& report = prepared.ends[end.index];
    if (!lists_all && report.repairs.empty() && report.warnings().empty()) continue;
    if (text.empty())
      text = fmt::format("{:<{}}  end  samples  diameter  out of round  centre x  centre y  (mm)\n", "pipe",
                         width);
    text += fmt::format("{:<{}}  {:<3}  {:7}  {:8.3f}  {:12.3f}  {:8.3f}  {:8.3f}", lot.names[end.pipe()],
                        width, end.letter(), report.samples, report.diameter_mm, report.out_of_roundness_mm,
                        rounded(report.centre_x_mm, 1e3), rounded(report.centre_y_mm, 1e3));
    for (const std::string& warning : report.warnings())
      text += fmt::format("  Warning: {}{}", warning, warning.ends_with('?') ? "" : ".");
    for (const std::string& repair : report.repairs) text += fmt::format("  Repair: {}.", repair);
    text += '\n';
  }
  text += fmt::format("{}, {} points an end\n", counted(lot.pipes(), "pipe"), lot.points);
  for (const FileLayout& layout : project.survey->layouts) text += layout_phrase(layout) + '\n';
  for (const std::string& warning : prepared.warnings) text += fmt::format("Warning: {}.\n", warning);
  return text;
}

std::string layout_phrase(const FileLayout& layout) {
  std::vector<std::string> taken, ignored;
  for (const auto& [number, name, use, unit] : layout.columns) {
    const std::string column = name.empty() ? fmt::format("column {}", number) : quote(name);
    if (use.empty())
      ignored.push_back(column);
    else
      taken.push_back(fmt::format("{} as {}{}", column, use, unit.empty() ? "" : " in " + unit));
  }
  return fmt::format("{}{}: took {}; ignored {}.", layout.file,
                     layout.files > 1 ? fmt::format(" and {} more", layout.files - 1) : "",
                     fmt::join(taken, ", "), ignored.empty() ? "none" : listed(ignored, 20));
}

}  // namespace pipefit
