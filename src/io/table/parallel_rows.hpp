#pragma once

#include <deque>
#include <future>
#include <memory>

#include "io/table/row_reader.hpp"

namespace pipefit {

/// The rows that one RowReader would give, parsed on every core.
///
/// The text is cut at line ends, on the guess that each ends a row. From the first cut at which that is
/// wrong, as within quotes, one reader takes all the rest.
class ParallelRows final : public RowStream {
 public:
  ParallelRows(std::string name, char separator, RowReader::Pieces source)
      : name_(std::move(name)), separator_(separator), source_(std::move(source)) {}

  Row next() override;
  std::uint64_t number() const override { return readers_.empty() ? 0 : readers_.front()->number(); }
  std::span<const CellFigure> figures() const override { return readers_.front()->figures(); }

 private:
  using Parsed =
      std::vector<std::pair<std::size_t, std::unique_ptr<RowReader>>>;  ///< Each part's bytes and rows.

  void begin_piece();
  void finish_piece();

  std::string name_;
  char separator_;
  RowReader::Pieces source_;
  std::string unparsed_;
  std::deque<std::unique_ptr<RowReader>> readers_;
  std::uint64_t rows_parsed_ = 0;
  bool has_last_reader_ = false;
  std::exception_ptr failure_;  ///< Of the source, to be thrown when its turn comes.
  std::future<Parsed> coming_;  ///< Of `unparsed_`, while the rows before it are taken.
};

}  // namespace pipefit
