#include <fmt/format.h>
#include <glib.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <filesystem>

#include "core/errors.hpp"
#include "io/export/tables.hpp"
#include "platform/files.hpp"
#include "text/owned.hpp"

namespace pipefit {
namespace {

void check(lxw_error error) {
  if (error != LXW_NO_ERROR)
    throw MachineError(
        fmt::format("cannot make the workbook: {} Write it as .csv instead", lxw_strerror(error)));
}

/// A spreadsheet takes _x0041_ for an A, unless its first underscore is written in that way too.
std::string escaped(std::string text) {
  for (std::size_t at = text.size(); at-- > 0;)
    if (text.compare(at, 2, "_x") == 0 &&
        text.find_first_not_of("0123456789abcdefABCDEF", at + 2) == at + 6 && text[at + 6] == '_')
      text.insert(at + 1, "x005F_");
  return text;
}

void write_cell(lxw_worksheet* sheet, lxw_row_t row, lxw_col_t column, const Cell& cell,
                lxw_format* as_text) {
  const std::string text = cell_text(cell);
  if (text.empty()) return;
  if (std::holds_alternative<std::string>(cell))
    return check(worksheet_write_string(sheet, row, column, escaped(text).c_str(), as_text));
  if (const bool* flag = std::get_if<bool>(&cell))
    return check(worksheet_write_boolean(sheet, row, column, *flag ? 1 : 0, nullptr));
  double number = 0;  // With the digits that the CSV has.
  std::from_chars(text.data(), text.data() + text.size(), number);
  check(worksheet_write_number(sheet, row, column, number, nullptr));
}

void fill(lxw_workbook* book, const OutputTable& table, const std::string& title) {
  lxw_worksheet* sheet = workbook_add_worksheet(book, title.c_str());
  lxw_format* bold = workbook_add_format(book);
  format_set_bold(bold);
  lxw_format* as_text = workbook_add_format(book);  // So that 007 stays so even if it is edited.
  format_set_num_format(as_text, "@");
  const auto columns = static_cast<lxw_col_t>(table.header.size());
  const auto rows = static_cast<lxw_row_t>(table.rows.size());
  for (lxw_col_t column = 0; column < columns; ++column) {
    std::size_t width = table.header[column].size() + 2;
    check(worksheet_write_string(sheet, 0, column, table.header[column].c_str(), bold));
    for (lxw_row_t row = 0; row < rows; ++row) {
      write_cell(sheet, row + 1, column, table.rows[row][column], as_text);
      width = std::clamp<std::size_t>(cell_text(table.rows[row][column]).size(), width,
                                      std::max<std::size_t>(width, 60));
    }
    worksheet_set_column(sheet, column, column, static_cast<double>(width + 2), nullptr);
  }
  worksheet_freeze_panes(sheet, 1, 0);
  worksheet_autofilter(sheet, 0, 0, rows, static_cast<lxw_col_t>(columns - 1));
}

void remove_folder(char* name) {
  std::error_code ignored;
  std::filesystem::remove_all(name, ignored);
  g_free(name);
}

}  // namespace

std::string xlsx_of(const OutputTable& table, const std::string& sheet) {
  // The library writes only to a path.
  const Owned<char, remove_folder> folder(g_dir_make_tmp("pipefit-XXXXXX", nullptr));
  if (!folder) check(LXW_ERROR_CREATING_TMPFILE);
  const std::string path = fmt::format("{}/table.xlsx", folder.get());
  Owned<lxw_workbook, lxw_workbook_free> book(workbook_new(path.c_str()));
  if (!book) check(LXW_ERROR_MEMORY_MALLOC_FAILED);
  fill(book.get(), table, sheet);
  check(workbook_close(book.release()));
  const Owned<std::FILE, std::fclose> file(platform::open_to_read(path));
  std::string bytes(std::filesystem::file_size(path), 0);
  if (!file || std::fread(bytes.data(), bytes.size(), 1, file.get()) != 1) check(LXW_ERROR_READING_TMPFILE);
  return bytes;
}

}  // namespace pipefit
