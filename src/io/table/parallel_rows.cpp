#include "io/table/parallel_rows.hpp"

#include <utility>

#include "core/parallel.hpp"

namespace pipefit {
namespace {

constexpr std::size_t part_bytes = 1 << 16;

/// Whole lines, of `part_bytes` or more at a time. What is left over is no part.
std::vector<std::string_view> parts_of(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find('\n', part_bytes)) != std::string_view::npos;
       text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end + 1));
  return parts;
}

}  // namespace

void ParallelRows::parse_piece() {
  unparsed_ += source_();
  const std::vector<std::string_view> parts = parts_of(unparsed_);
  std::vector<std::unique_ptr<RowReader>> parsed(parts.size());
  in_parallel(parts.size(),
              [&](std::size_t k) { parsed[k] = RowReader::of_whole_rows(separator_, parts[k]); });
  std::size_t taken = 0, bytes = 0;
  for (; taken < parts.size() && parsed[taken]; bytes += parts[taken++].size()) {
    rows_parsed_ += parsed[taken]->number_from(rows_parsed_);
    readers_.push_back(std::move(parsed[taken]));
  }
  unparsed_.erase(0, bytes);
  has_last_reader_ = parts.empty() || taken < parts.size();
  if (!has_last_reader_) return;
  readers_.push_back(
      std::make_unique<RowReader>(name_, separator_, [this, rest = std::string_view(unparsed_)]() mutable {
        return rest.empty() ? source_() : std::exchange(rest, {});
      }));
  readers_.back()->number_from(rows_parsed_);
}

Row ParallelRows::next() {
  for (;;) {
    if (const Row row = readers_.empty() ? Row() : readers_.front()->next(); !row.empty()) return row;
    if (readers_.size() > 1)
      readers_.pop_front();
    else if (has_last_reader_)
      return {};
    else
      parse_piece();
  }
}

}  // namespace pipefit
