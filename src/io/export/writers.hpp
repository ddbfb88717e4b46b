#pragma once

// The files of docs/formats.md. A function that takes an OutputFile commits it.

#include <cstdint>
#include <span>

#include "io/export/tables.hpp"
#include "io/project/project_file.hpp"
#include "io/sheet/sheet.hpp"
#include "report/report.hpp"

namespace pipefit {

/// Open a file for one kind of output. Throw InputError for an extension that does not suit it.
OutputFile open_scan_file(const std::filesystem::path& path);
OutputFile open_matrix_file(const std::filesystem::path& path);
OutputFile open_plan_file(const std::filesystem::path& path);
OutputFile open_report_file(const std::filesystem::path& path);  ///< A log, or changes.
OutputFile open_pdf_file(const std::filesystem::path& path);
OutputFile open_list_file(const std::filesystem::path& path);  ///< Of ends.
OutputFile open_picture_file(const std::filesystem::path& path);
OutputFile open_film_file(const std::filesystem::path& path);
OutputFile open_centre_line_file(const std::filesystem::path& path);

/// One row per end. Read as measured, it gives the same bits.
void write_scans(OutputFile file, const Lot& lot);

/// What goes into one file.
struct Printing {
  Papers papers;
  /// The project's, or that of a state on its way there. A project or a specification needs none.
  std::shared_ptr<const Report> report;
  bool is_given_up = false;  ///< That state was undone.
};

/// As .csv, .xlsx, .json, .pdf, .toml or .pipefit, by each file's extension; a project is always whole. None
/// is committed until all are written. They are drafts unless the project is among them, or its `origin`
/// holds it. Throws InputError for a tape diameter smaller than the bore, and as commit_without_loss() does,
/// whose notes it returns. A saved project becomes the `origin`.
std::vector<std::string> write_plan(std::span<OutputFile> files, std::span<const Printing> printings,
                                    const Project& project, Origin& origin);

/// A page, from 0, of the PDF that write_plan() would give.
Printed page_for_the_screen(const Report& report, const Papers& papers, std::size_t page,
                            const Origin& origin);

/// As .csv or .xlsx, by the name's extension.
std::string list_bytes(const OutputTable& table, const std::filesystem::path& name, const std::string& title);

/// The same into files. None is committed until all are written.
void write_list(std::span<OutputFile> files, const OutputTable& table, const std::string& title);

/// `rgba` is four bytes a pixel, top row first.
void write_png(OutputFile file, std::span<const std::uint8_t> rgba, int width, int height);

}  // namespace pipefit
