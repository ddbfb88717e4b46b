#include "io/export/writers.hpp"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/export/csv_fields.hpp"
#include "io/export/reports.hpp"
#include "io/project/replacing.hpp"
#include "io/sheet/sheet.hpp"
#include "io/table/cells.hpp"
#include "project/weld_figures.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

OutputFile open_as(const std::filesystem::path& path, std::string_view what,
                   std::initializer_list<std::string_view> extensions) {
  if (std::ranges::find(extensions, extension_of(path)) == extensions.end())
    throw InputError(fmt::format("cannot write {} as {}: the name must end in {}", what,
                                 printable(path.string()), fmt::join(extensions, " or ")));
  return OutputFile(path);
}

void write_plan_csv(OutputFile& file, const Project& project) {
  const Lot& lot = project.lot();
  const PlanOptions& options = project.plan->options;
  file.write(csv_start(lot, std::ranges::all_of(options.zones, is_ascii, &Zone::name)));
  file.write(
      fmt::format("weld,{},passes,turn_loose,tape_mm,tape_on,tape_diameter_mm,window_below_deg,"
                  "window_above_deg,window_below_mm,window_above_mm,worst_at_deg,worst_at_mm,stalk,tie_in,"
                  "made,changed,by_hand,judged_mm,limit_mm,zone{}{}\n",
                  matrix_columns, options.has_seam_rule() ? ",seam_gap_deg" : "",
                  options.seam_within ? ",seam_deg" : ""));
  for (const WeldFigures& row : weld_figures(project)) {
    std::string text =
        fmt::format("{},{}{}", row.number, end_fields(lot, row.weld.fixed), end_fields(lot, row.weld.loose));
    append(text, row.weld.fit.hilo);
    const std::string window =
        row.window ? fmt::format("{:.7g},{:.7g},{:.1f},{:.1f}", row.window->below_deg, row.window->above_deg,
                                 row.tape_mm(row.window->below_deg), row.tape_mm(row.window->above_deg))
                   : ",,,";
    text +=
        fmt::format("{},{},{},{:.1f},{},{:.2f},{},{:.7g},{:.1f},{},{},{},{},{},",
                    step_fields(row.weld.fit.step, lot.points), row.passes, row.turn,
                    row.tape_mm(row.mark_deg), project.sheet_options.tape_diameter_mm ? "outside" : "bore",
                    row.tape_diameter_mm, window, row.worst_at_deg, row.tape_mm(row.worst_at_deg), row.stalk,
                    row.tie_in, row.made, row.weld.changed, row.weld.by_hand);
    append(text, row.weld.judged_mm());
    text += fmt::format(",{},{}", row.limit_mm, csv_field(row.zone));
    for (const std::optional<double>& angle : {row.seam_gap_deg, row.seam_deg})
      if (angle) text += fmt::format(",{:.7g}", std::round(*angle * 1e4) / 1e4 + 0.0);
    file.write(text + '\n');
  }
}

}  // namespace

OutputFile open_scan_file(const std::filesystem::path& path) {
  return open_as(path, "scans", {".csv"});
}

OutputFile open_matrix_file(const std::filesystem::path& path) {
  return open_as(path, "the matrix", {".csv", ".npy"});
}

OutputFile open_plan_file(const std::filesystem::path& path) {
  return open_as(path, "the plan", {".csv", ".json", ".pdf", ".pipefit"});
}

OutputFile open_picture_file(const std::filesystem::path& path) {
  return open_as(path, "a picture", {".png"});
}

OutputFile open_centre_line_file(const std::filesystem::path& path) {
  return open_as(path, "the centre line", {".csv"});
}

void write_scans(OutputFile file, const Lot& lot) {
  file.write(csv_start(lot));
  std::string row = "pipe,end";
  for (std::uint32_t k = 0; k < lot.points; ++k) row += ",r" + std::to_string(k);
  file.write(row + '\n');
  for (End end; end.index < lot.ends(); ++end.index) {
    row = end_fields(lot, end);
    for (const float radius : lot.profile(end)) {
      append(row, radius);
      row += ',';
    }
    row.back() = '\n';
    file.write(row);
  }
  file.commit();
}

std::vector<std::string> write_plan(std::span<OutputFile> files, const Project& project, Origin& origin) {
  Origin saved = origin;
  for (OutputFile& file : files) {
    const std::string extension = extension_of(file.path());
    if (is_project_path(file.path()))
      saved = {file.target(), write_project(file, project)};
    else if (extension == ".pdf")
      file.write(marking_sheet(project));
    else if (extension == ".json")
      file.write(plan_json(project).dump(2) + '\n');
    else
      write_plan_csv(file, project);
    file.flush();
  }
  auto notes = commit_without_loss(files, project, saved.seal, origin);
  origin = saved;
  return notes;
}

void write_png(OutputFile file, std::span<const std::uint8_t> rgba, int width, int height) {
  assert(rgba.size() == std::size_t{4} * width * height);
  std::string png;
  const auto collect = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(collect, &png, width, height, 4, rgba.data(), 4 * width) == 0)
    throw MachineError("the picture does not fit in this machine's memory: save a smaller one");
  file.write(png);
  file.commit();
}

}  // namespace pipefit
