#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace pipefit {

using Row = std::span<const std::string_view>;

/// What a workbook's cell reads as if it has a formula and no result.
inline constexpr std::string_view never_calculated = "#FORMULA NEVER CALCULATED";

/// A cell's number, read ahead of its use.
struct CellFigure {
  float value = 0;
  char mark = 0;          ///< Its decimal mark, if it has one.
  bool is_known = false;  ///< Otherwise only the text can tell.
};

/// Rows of cells as text, without those that have nothing in them.
class RowStream {
 public:
  virtual ~RowStream() = default;

  /// The next row's fields, which last until the next call. Empty at the end. Throws InputError.
  virtual Row next() = 0;
  /// That row's number from 1, as a spreadsheet shows it.
  virtual std::uint64_t number() const = 0;
  /// One for each of that row's fields, or none at all.
  virtual std::span<const CellFigure> figures() const { return {}; }
};

/// A file that may hold a table. It has one or more views: text has one for each separator, and a workbook
/// one for each sheet.
class Source {
 public:
  enum class Kind { text, workbook, ply };

  /// The comma comes late because it may be a decimal mark in a file that uses one of the others.
  static constexpr std::string_view separators = ";\t ,";

  virtual ~Source() = default;

  virtual Kind kind() const = 0;
  virtual std::size_t views() const = 0;
  /// The view's first rows, at least. It may be asked again until read() is.
  virtual std::unique_ptr<RowStream> peek(std::size_t view) const = 0;
  /// All its rows. Call it once.
  virtual std::unique_ptr<RowStream> read(std::size_t view) { return peek(view); }
  /// Empty but in a workbook.
  virtual std::string sheet(std::size_t /*view*/) const { return ""; }
  /// The start of a text file.
  virtual std::string_view text() const { return {}; }
  /// Call it once, after the last row.
  virtual std::string sha256() = 0;
};

/// Tells the kind by the first bytes. `encoding` is as TextFile takes it. Throws InputError.
std::unique_ptr<Source> open_source(const std::filesystem::path& path, const std::string& encoding);

/// Whether its name is that of a cloud or a mesh which open_source() refuses by the format's name.
bool is_of_other_format(const std::filesystem::path& path);

class TextFile;

/// An xlsx or ods file, whose cells read as a CSV file saved from it would, but with all their digits.
/// `file` is the same path, just opened. Throws InputError.
std::unique_ptr<Source> open_workbook(const std::filesystem::path& path, TextFile& file);

/// The vertices of a PLY file, as text or binary, under a header of their properties' names. Row N is vertex
/// N - 1. Throws InputError.
std::unique_ptr<Source> open_ply(TextFile& file);

/// The field, or nothing where the row is too short.
inline std::string_view field(Row row, std::size_t column) {
  return column < row.size() ? row[column] : std::string_view();
}

inline Row without_empty_tail(Row row) {
  while (!row.empty() && row.back().empty()) row = row.first(row.size() - 1);
  return row;
}

}  // namespace pipefit
