#include "io/table/glimpse.hpp"

#include <algorithm>

#include "io/table/cells.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {

std::size_t Glimpse::Line::figures() const {
  return static_cast<std::size_t>(std::ranges::count_if(cells, is_number));
}

const Glimpse::Line* Glimpse::at(std::size_t index) {
  try {
    if (!rows_ && !is_at_end_) rows_ = source_.peek(view_);
    while (index >= lines_.size() && !is_at_end_) {
      const Row row = rows_->next();
      is_at_end_ = row.empty();
      if (is_at_end_) break;
      Line& line = lines_.emplace_back(Line{rows_->number(), {row.begin(), row.end()}});
      line.cells.assign(line.texts.begin(), line.texts.end());
    }
  } catch (const LimitError&) {
    throw;
  } catch (const InputError&) {
    if (source_.kind() != Source::Kind::text) throw;
    is_at_end_ = true;
  }
  return index < lines_.size() ? &lines_[index] : nullptr;
}

std::vector<const Glimpse::Line*> Glimpse::from(std::size_t first, std::size_t most) {
  std::vector<const Line*> lines;
  for (std::size_t index = first; index < first + most && at(index) != nullptr; ++index)
    if (!is_comment(at(index)->cells)) lines.push_back(at(index));
  return lines;
}

bool is_comment(Row row) {
  return row.front() == "#" ||
         ((row.front().starts_with('#') || row.front().starts_with("```") || row.front().starts_with("//")) &&
          without_empty_tail(row).size() == 1);
}

}  // namespace pipefit
