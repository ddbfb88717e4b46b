#include "io/export/writers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cassert>
#include <nlohmann/json.hpp>

#include "io/export/reports.hpp"
#include "io/export/tables.hpp"
#include "io/project/project_file.hpp"
#include "io/project/spec_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

OutputFile open_as(const std::filesystem::path& path, std::string_view what,
                   std::initializer_list<std::string_view> extensions) {
  if (std::ranges::find(extensions, extension_of(path)) == extensions.end())
    throw InputError(fmt::format("cannot write {} as {}: the name must end in {}", what,
                                 printable(path.string()), fmt::join(extensions, " or ")));
  return OutputFile(path);
}

void check_printable(const Report& report, const Papers& papers) {
  report.project.check_tape();
  if (const std::size_t stalks = report.string().stalks.size(); papers.stalk > stalks)
    throw InputError(fmt::format("there is no stalk {}: the plan has {}", *papers.stalk, stalks));
}

Printed print(const Report& report, const Papers& papers, ScreenPage only) {
  using Kind = Papers::Kind;
  if (papers.kind == Kind::plan) return marking_sheet(report, papers.stalk, only);
  if (papers.kind == Kind::log) return log_pages(report, only);
  if (papers.kind == Kind::report) return engineers_report(report, papers.comparison, only);
  // A crew that is handed the page of a new revision must not be told that nothing has changed.
  const bool is_just_issued = report.changes.empty() && report.project.ledger.revisions->size() > 1;
  return changes_page(report,
                      papers.kind == Kind::changes_by_last_issue || is_just_issued
                          ? changes_by_last_issue(report)
                          : report.changes,
                      only);
}

std::string bytes_of(const Report& report, const Papers& papers, const std::filesystem::path& name,
                     std::vector<std::string>& notes) {
  using Kind = Papers::Kind;
  check_printable(report, papers);
  const std::string extension = extension_of(name);
  if (papers.kind == Kind::counterbores) return list_bytes(counterbore_table(report), name, "Counterbores");
  if (extension == ".pdf") {
    Printed printed = print(report, papers, {});
    if (!printed.unprintable.empty())
      notes.push_back(
          fmt::format("the PDF has boxes for characters that no installed font has, as in {}: install one, "
                      "such as fonts-noto, and print again",
                      quote(std::ranges::min(printed.unprintable, {}, &std::string::size))));
    return std::move(printed.bytes);
  }
  const Changes changed =
      papers.kind == Kind::changes_by_last_issue ? changes_by_last_issue(report) : report.changes;
  if (extension == ".json")
    return (papers.kind == Kind::plan  ? plan_json(report, papers.stalk)
            : papers.kind == Kind::log ? log_json(report)
                                       : changes_json(report, changed))
               .dump(2) +
           '\n';
  if (papers.kind == Kind::plan) return list_bytes(plan_table(report, papers.stalk), name, "Plan");
  return papers.kind == Kind::log ? list_bytes(log_table(report), name, "Log")
                                  : list_bytes(changes_table(report, changed), name, "Changes");
}

}  // namespace

OutputFile open_scan_file(const std::filesystem::path& path) {
  return open_as(path, "scans", {".csv"});
}

OutputFile open_matrix_file(const std::filesystem::path& path) {
  return open_as(path, "the matrix", {".csv", ".npy"});
}

OutputFile open_plan_file(const std::filesystem::path& path) {
  return open_as(path, "the plan", {".csv", ".xlsx", ".json", ".pdf", ".pipefit", ".toml"});
}

OutputFile open_report_file(const std::filesystem::path& path) {
  return open_as(path, "that record", {".pdf", ".csv", ".xlsx", ".json"});
}

OutputFile open_pdf_file(const std::filesystem::path& path) {
  return open_as(path, "the report", {".pdf"});
}

OutputFile open_list_file(const std::filesystem::path& path) {
  return open_as(path, "that list", {".csv", ".xlsx"});
}

OutputFile open_film_file(const std::filesystem::path& path) {
  return open_as(path, "a film", {".webp"});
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
  for (std::uint32_t k = 0; k < lot.points && !lot.outside.empty(); ++k) row += ",o" + std::to_string(k);
  file.write(row + '\n');
  for (End end; end.index < lot.ends(); ++end.index) {
    row = end_fields(lot, end);
    for (const float radius : lot.profile(end)) {
      append(row, radius);
      row += ',';
    }
    for (std::uint32_t k = 0; k < lot.points && !lot.outside.empty(); ++k) {
      if (lot.has_outside(end)) append(row, lot.outside_of(end)[k]);
      row += ',';
    }
    row.back() = '\n';
    file.write(row);
  }
  file.commit();
}

std::vector<std::string> write_plan(std::span<OutputFile> files, std::span<const Printing> printings,
                                    const Project& project, Origin& origin) {
  assert(files.size() == printings.size());
  Origin saved = origin;
  for (OutputFile& file : files)
    if (is_project_path(file.path())) saved = {file.target(), write_project(file, project), project};
  const bool is_saved = saved.project && saved.project->prints_as(project);
  std::vector<std::string> notes;
  for (std::size_t at = 0; at < files.size(); ++at) {
    OutputFile& file = files[at];
    const auto& [papers, report, is_given_up] = printings[at];
    if (extension_of(file.path()) == ".toml")
      file.write(spec_of(project));
    else if (!is_project_path(file.path()))
      file.write(is_saved && !is_given_up ? bytes_of(*report, papers, file.path(), notes)
                                          : bytes_of(report->as_draft(), papers, file.path(), notes));
    file.flush();
  }
  std::ranges::move(commit_without_loss(files, project, saved.seal, origin), std::back_inserter(notes));
  origin = saved;
  return notes;
}

Printed page_for_the_screen(const Report& report, const Papers& papers, std::size_t page,
                            const Origin& origin) {
  check_printable(report, papers);
  return origin.project && origin.project->prints_as(report.project) ? print(report, papers, page)
                                                                     : print(report.as_draft(), papers, page);
}

std::string list_bytes(const OutputTable& table, const std::filesystem::path& name,
                       const std::string& title) {
  return extension_of(name) == ".xlsx" ? xlsx_of(table, title) : csv_of(table);
}

void write_list(std::span<OutputFile> files, const OutputTable& table, const std::string& title) {
  for (OutputFile& file : files) {
    file.write(list_bytes(table, file.path(), title));
    file.flush();
  }
  for (OutputFile& file : files) file.commit();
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
