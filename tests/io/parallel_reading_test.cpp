#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <utility>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "io/table/cells.hpp"
#include "io/table/parallel_rows.hpp"
#include "support/temp_dir.hpp"
#include "text/checksum.hpp"

namespace pipefit {
namespace {

RowReader::Pieces in_pieces(std::string_view text, std::size_t bytes) {
  return [=]() mutable {
    return std::exchange(text, text.substr(std::min(bytes, text.size()))).substr(0, bytes);
  };
}

/// Every row with its number, and then any error. Counts the figures that were read ahead, and checks them.
std::vector<std::string> rows_of(RowStream&& rows, std::size_t& figures) {
  std::vector<std::string> all;
  try {
    for (Row row = rows.next(); !row.empty(); row = rows.next()) {
      all.push_back(fmt::format("{}: {}", rows.number(), fmt::join(row, "|")));
      for (std::size_t k = 0; k < rows.figures().size(); ++k) {
        if (!rows.figures()[k].is_known) continue;
        ++figures;
        EXPECT_EQ(rows.figures()[k].value, NumberParser().parse<float>(row[k]));
      }
    }
  } catch (const InputError& error) {
    all.emplace_back(error.what());
  }
  return all;
}

TEST(ParallelRows, GiveWhatOneReaderGivesWhereverTheTextIsCut) {
  constexpr auto cells =
      std::to_array<std::string_view>({"140.25", "-3", "1,5", "", " 7e2 ", "P12", "\"a;b\"", "\"x\"\"y\""});
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const char separator = seed % 2 == 0 ? ';' : ' ';
    std::string text;
    while (text.size() < 400'000) {
      for (std::uint32_t k = random.below(9); k > 0; --k)
        text.append(cells[random.below(cells.size())]) += separator;
      // Past the middle, some have line breaks within quotes, and some a quote that is never closed.
      if (seed % 3 == 1 && text.size() > 200'000) text += "\"two\nor\nmore\nlines\"";
      text += seed % 4 < 2 ? "\n" : "\r\n";
    }
    if (seed % 3 == 2) text.append("\"").append(100'000, '\n');
    text += "last";
    std::size_t figures = 0;
    const auto expected = rows_of(RowReader("f", separator, in_pieces(text, text.size())), figures);
    EXPECT_EQ(rows_of(ParallelRows("f", separator, in_pieces(text, 150'000 + seed)), figures), expected)
        << seed;
    EXPECT_GT(figures, 10'000);
  }
}

constexpr std::size_t rows_of_a_long_file = 10'000;

/// Ten megabytes, which are three pieces.
std::string long_text() {
  std::string text;
  for (std::size_t row = 1; row <= rows_of_a_long_file; ++row) text += fmt::format("{},{:x<1000}\n", row, "");
  return text;
}

TEST(ReadingAhead, GivesEveryRowInTurnAndTheWholeChecksum) {
  const testing::TempDir dir;
  const std::string text = long_text() + "R\xF8r\n";
  const auto source = open_source(dir.write("long.csv", text), "windows-1252");
  const auto rows = source->read(Source::separators.find(','));
  for (std::size_t row = 1; row <= rows_of_a_long_file; ++row)
    ASSERT_EQ(field(rows->next(), 0), std::to_string(row));
  EXPECT_EQ(field(rows->next(), 0), "Rør");
  EXPECT_TRUE(rows->next().empty());
  Checksum checksum;
  checksum.add(text);
  EXPECT_EQ(source->sha256(), checksum.finish());
}

TEST(ReadingAhead, TellsOfABadPieceAfterTheRowsBeforeIt) {
  const testing::TempDir dir;
  const auto source = open_source(dir.write("long.csv", long_text() + "R\xF8r\n"), "");
  std::size_t figures = 0;
  const std::vector<std::string> rows =
      rows_of(std::move(*source->read(Source::separators.find(','))), figures);
  EXPECT_GT(rows.size(), rows_of_a_long_file * 3 / 4);
  EXPECT_THAT(rows.back(), ::testing::HasSubstr("row 10001: this is not UTF-8 text"));
}

}  // namespace
}  // namespace pipefit
