#pragma once

// What the readers of xlsx and ods share.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/table/source.hpp"

namespace pipefit {

/// The files inside a workbook. Everything here throws InputError.
class Package {
 public:
  /// Throws LimitError if they would unpack to too much.
  explicit Package(const std::filesystem::path& path);

  bool has(const std::string& part) const;

  /// An element's attributes, by their names without a prefix. They last only while it is being opened.
  class Attributes {
   public:
    /// Names and values in turn, and then null.
    explicit Attributes(const char* const* pairs) : pairs_(pairs) {}

    /// Empty if it is absent.
    std::string_view operator[](std::string_view name) const;
    std::uint64_t count(std::string_view name, std::uint64_t absent) const;

   private:
    const char* const* pairs_;
  };

  struct Visitor {
    std::function<void(std::string_view element, const Attributes&)> open;
    std::function<void(std::string_view element)> close = [](std::string_view) {};
    std::function<void(std::string_view text)> text = [](std::string_view) {};
  };

  /// Walks the part's XML. Elements have their names without a prefix, and one text may come in
  /// several pieces.
  void walk(const std::string& part, const Visitor& visitor) const;

 private:
  std::unique_ptr<void, int (*)(void*)> zip_;
};

/// Every sheet's cells, as text. Sheets, rows and cells are added in order. Past a limit it throws
/// LimitError.
class Sheets final : public Source {
 public:
  struct Text {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  /// Trimmed, as a field of a CSV file is. Any number of cells may share it.
  Text store(std::string_view text);
  void start_sheet(std::string_view name);
  /// In the row in hand; `column` counts from 0.
  void put(std::uint64_t column, Text text, std::uint64_t times = 1);
  /// Gives the row in hand its number from 1.
  void end_row(std::uint64_t number, std::uint64_t times = 1);

  /// Cells that show the text of the first of them.
  struct Merge {
    std::uint64_t row, column, rows, columns;
  };
  void merge(Merge merge);

  void set_sha256(std::string sha256) { sha256_ = std::move(sha256); }

  Kind kind() const override { return Kind::workbook; }
  std::size_t views() const override { return sheets_.size(); }
  std::unique_ptr<RowStream> peek(std::size_t view) const override;
  std::string sheet(std::size_t view) const override { return sheets_[view].name; }
  std::string sha256() override { return sha256_; }

 private:
  class Reader;

  struct Line {
    std::uint64_t number;
    std::uint32_t first, size;  ///< In cells_.
    std::uint32_t times;
  };
  struct Sheet {
    std::string name;
    std::vector<Line> lines;
    std::multimap<std::uint64_t, Merge> merges;  ///< By their first row.
  };

  void count(std::uint64_t cells, std::uint64_t bytes);

  std::string text_;
  std::vector<Text> cells_;
  std::size_t row_start_ = 0;  ///< In cells_.
  std::uint64_t counted_cells_ = 0, counted_bytes_ = 0;
  std::vector<Sheet> sheets_;
  std::string sha256_;
};

/// A cell's number without the noise of its last bits: 0.3 and not 0.30000000000000004.
std::string number_text(double value);
/// Nothing unless all of it is one.
std::optional<double> xml_number(std::string_view text);

Sheets read_xlsx(const Package& package);
Sheets read_ods(const Package& package);

}  // namespace pipefit
