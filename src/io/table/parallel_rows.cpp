#include "io/table/parallel_rows.hpp"

#include <utility>

#include "core/errors.hpp"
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

void ParallelRows::begin_piece() {
  try {
    unparsed_ += source_();
  } catch (const InputError&) {
    failure_ = std::current_exception();
    return;
  }
  const std::vector<std::string_view> parts = parts_of(unparsed_);
  coming_ = std::async(parts.size() > 16 ? std::launch::async | std::launch::deferred : std::launch::deferred,
                       [parts, separator = separator_] {
                         Parsed parsed(parts.size());
                         in_parallel(parts.size(), [&](std::size_t k) {
                           parsed[k] = {parts[k].size(), RowReader::of_whole_rows(separator, parts[k])};
                         });
                         return parsed;
                       });
}

void ParallelRows::finish_piece() {
  if (!coming_.valid() && !failure_) begin_piece();
  if (failure_) std::rethrow_exception(failure_);
  Parsed parsed = coming_.get();
  std::size_t taken = 0, bytes = 0;
  for (; taken < parsed.size() && parsed[taken].second; bytes += parsed[taken++].first) {
    rows_parsed_ += parsed[taken].second->number_from(rows_parsed_);
    readers_.push_back(std::move(parsed[taken].second));
  }
  unparsed_.erase(0, bytes);
  has_last_reader_ = parsed.empty() || taken < parsed.size();
  if (!has_last_reader_) return begin_piece();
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
      finish_piece();
  }
}

}  // namespace pipefit
