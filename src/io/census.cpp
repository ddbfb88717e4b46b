#include "io/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "core/limits.hpp"
#include "io/cells.hpp"
#include "io/phrases.hpp"
#include "io/scan_layout.hpp"
#include "io/table.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t quickly_parsed_bytes = 4 << 20;

/// A field of a line as it is spelt, if no quotes hide a separator.
std::string_view raw_field(std::string_view line, char separator, std::size_t column) {
  for (;; --column) {
    while (separator == ' ' && line.starts_with(' ')) line.remove_prefix(1);
    const auto size = static_cast<std::size_t>(std::ranges::find(line, separator) - line.begin());
    if (column == 0) return line.substr(0, size);
    if (size == line.size()) return line.substr(size);
    line.remove_prefix(size + 1);
  }
}

class Census {
 public:
  Census(const std::string& encoding, const std::stop_token& stop) : encoding_(encoding), stop_(stop) {}

  void add(const fs::path& file, std::uint64_t size) {
    throw_if_cancelled(stop_);
    if (const auto named = end_named_by(file); named && size < quickly_parsed_bytes) {
      if (++files_of_one_end_ > 2 * limits::max_pipes)
        throw LimitError(too_many_pipes(printable(file.string())));
      return;
    }
    Table table(file, encoding_);
    if (!table.find_header(describes_scans)) return;
    layout_ = layout_of(table.header(), {});
    separator_ = table.separator();
    if (layout_.pipe && layout_.end) skim(file);
  }

 private:
  /// The lines whose names are spelt alike. Only the first of them is parsed.
  struct Spelling {
    std::optional<EndName> end;  ///< None for a title, a header or a comment.
    std::uint32_t rows = 0;
  };

  void skim(const fs::path& file) {
    TextFile text(file, encoding_, TextFile::Purpose::skim);
    spellings_.clear();
    last_start_.clear();
    for (std::string_view piece = text.next(); !piece.empty(); piece = text.next()) {
      throw_if_cancelled(stop_);
      const char line_end = piece.find('\n') == std::string_view::npos ? '\r' : '\n';
      // The first and the last line of a piece may be cut short.
      for (std::size_t from = piece.find(line_end), to = 0; from != std::string_view::npos; from = to) {
        to = piece.find(line_end, from + 1);
        if (to != std::string_view::npos) count(piece.substr(from + 1, to - from - 1), text.name());
      }
    }
  }

  void count(std::string_view line, const std::string& file) {
    if (last_start_.empty() || !line.starts_with(last_start_)) look_up(line);
    if (!last_->end) return;
    const auto& [name, its_side] = *last_->end;
    if (pipes_.size() > limits::max_pipes) throw LimitError(file + ": " + too_many_pipes(name));
    if (layout_.form != Scan::Form::even && ++last_->rows > limits::max_samples_per_end)
      throw LimitError(file + ": " + too_many_samples(name, its_side));
  }

  void look_up(std::string_view line) {
    const std::string_view pipe = raw_field(line, separator_, *layout_.pipe);
    const std::string_view side = raw_field(line, separator_, *layout_.end);
    last_start_.assign(line.begin(), std::max(pipe.end(), side.end())).push_back(separator_);
    const auto [entry, fresh] = spellings_.try_emplace(std::string(pipe).append(1, separator_).append(side));
    last_ = &entry->second;
    if (!fresh) return;
    if (spellings_.size() > most_spellings)
      throw InputError("these cannot be names: leave the file to the reader");
    last_->end = end_in(line);
    if (last_->end) pipes_.insert(last_->end->pipe);
  }

  std::optional<EndName> end_in(std::string_view line) const {
    // A row of radii is long, and its names mostly come first.
    std::string_view start = line.substr(0, longest_start);
    RowReader rows("", separator_, [&] { return std::exchange(start, {}); });
    const Row row = rows.next();
    if (row.size() <= std::max(*layout_.pipe, *layout_.end) + (line.size() > longest_start ? 1 : 0) ||
        row.front() == "#")
      return std::nullopt;
    const auto side = parse_side(row[*layout_.end]);
    return side ? std::optional(EndName{parse_pipe_name(row[*layout_.pipe]), *side}) : std::nullopt;
  }

  static constexpr std::size_t longest_start = 1000;
  static constexpr std::size_t most_spellings = std::size_t{8} * limits::max_pipes;

  const std::string& encoding_;
  const std::stop_token& stop_;
  std::unordered_set<std::string> pipes_;
  std::uint32_t files_of_one_end_ = 0;

  // Of the file in hand.
  ScanLayout layout_;
  char separator_ = ',';
  std::unordered_map<std::string, Spelling> spellings_;
  std::string last_start_;  ///< The line before, as far as its names. An end's rows mostly come together.
  Spelling* last_ = nullptr;
};

}  // namespace

void take_census(std::span<const fs::path> files, const std::string& encoding, const std::stop_token& stop) {
  std::vector<std::pair<fs::path, std::uint64_t>> sized;
  std::uint64_t total = 0;
  for (const fs::path& file : files) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    if (error) continue;  // It may be a pipe, which can be read only once.
    check_input_size(total += size, printable(file.string()));
    sized.emplace_back(file, size);
  }
  if (total < quickly_parsed_bytes) return;

  Census census(encoding, stop);
  for (const auto& [file, size] : sized) {
    try {
      census.add(file, size);
    } catch (const LimitError&) {
      throw;
    } catch (const InputError&) {
      continue;
    }
  }
}

std::string too_many_pipes(std::string_view pipe) {
  return fmt::format("{} passes the limit of {} pipes: split the lot", pipe, limits::max_pipes);
}

std::string too_many_samples(std::string_view pipe, Side side) {
  return fmt::format("{} {} passes the limit of {} samples an end: export fewer", pipe,
                     End::of(0, side).letter(), limits::max_samples_per_end);
}

}  // namespace pipefit
