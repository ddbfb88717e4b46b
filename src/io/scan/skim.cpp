#include "io/scan/skim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/limits.hpp"
#include "io/scan/scan_file.hpp"
#include "io/table/row_reader.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t quickly_parsed_bytes = 4 << 20;
/// Of all the input: several for each pipe of the largest lot.
constexpr std::uint64_t sampled_lines = std::uint64_t{5} * limits::max_pipes;

/// Reads the names on some of the lines of scan files.
class Skimmer {
 public:
  Skimmer(const ScanOptions& options, std::size_t stride, const std::stop_token& stop)
      : options_(options), stride_(stride), stop_(stop) {}

  void add(const fs::path& file, std::uint64_t size) {
    throw_if_cancelled(stop_);
    if (const auto named = end_named_by(file); named && size < quickly_parsed_bytes) {
      if (++files_of_one_end_ > 2 * limits::max_pipes) throw LimitError(too_many_pipes(named->pipe));
      return;
    }
    // Workbooks and PLY files say at their start how much they hold.
    if (const TextFile start(file, options_.encoding, TextFile::Purpose::skim);
        start.first_bytes().starts_with("PK") || start.first_bytes().starts_with("ply"))
      return;
    ScanFile scans(file, options_);
    if (!scans.holds_scans(false)) return;
    layout_ = layout_of(scans.table(), options_, false);
    separator_ = scans.table().separator();
    if (!layout_.pipe || !layout_.end) return;

    // A sampled line stands for all those of its stride, which gives an estimate of each end's rows.
    std::map<Names, std::size_t> rows;
    visit_lines(file, "", stride_, [&](const Names& names, std::size_t line_bytes) {
      if (!rows.contains(names)) pipes_.insert(parse_pipe_name(names.first));
      if (pipes_.size() > limits::max_pipes) throw LimitError(too_many_pipes(printable(names.first)));
      rows[names] += 1 + stride_ / line_bytes;
    });
    const auto most = std::ranges::max_element(rows, {}, [](const auto& entry) { return entry.second; });
    if (most == rows.end() || layout_.is_3d() ||
        most->second < std::size_t{limits::max_samples_per_end} / 5 * 4)
      return;
    std::uint32_t count = 0;
    visit_lines(file, most->first.first, 0, [&](const Names& names, std::size_t /*line_bytes*/) {
      if (names == most->first && ++count > limits::max_samples_per_end)
        throw LimitError(too_many_samples(printable(names.first), names.second));
    });
  }

 private:
  using Names = std::pair<std::string, Side>;  ///< The pipe's as it is spelt.

  /// Visits lines that hold `word` and name an end, each at least `stride` bytes after the last.
  template <typename Visit>
  void visit_lines(const fs::path& file, std::string_view word, std::size_t stride, Visit visit) const {
    TextFile text(file, options_.encoding, TextFile::Purpose::skim);
    for (std::string_view piece = text.next(); !piece.empty(); piece = text.next()) {
      throw_if_cancelled(stop_);
      const char line_end = piece.find('\n') == std::string_view::npos ? '\r' : '\n';
      // The first and the last line of a piece may be cut short.
      for (std::size_t from = piece.find(line_end), to = 0; from != std::string_view::npos;
           from = piece.find(line_end, std::max(to, from + stride))) {
        to = piece.find(line_end, from + 1);
        if (to == std::string_view::npos) break;
        const std::string_view line = piece.substr(from + 1, to - from - 1);
        if (line.find(word) == std::string_view::npos) continue;
        if (const auto names = names_in(line)) visit(*names, to - from);
      }
    }
  }

  /// None for a title, a header or a comment.
  std::optional<Names> names_in(std::string_view line) const {
    // A row of radii is long, and its names mostly come first.
    const auto names = names_in(line, 64);
    return names ? names : names_in(line, 1000);
  }

  std::optional<Names> names_in(std::string_view line, std::size_t longest_start) const {
    std::string_view start = line.substr(0, longest_start);
    RowReader rows("", separator_, [&] { return std::exchange(start, {}); });
    const Row row = rows.next();
    if (row.size() <= std::max(*layout_.pipe, *layout_.end) + (line.size() > longest_start ? 1 : 0) ||
        row.front() == "#")
      return std::nullopt;
    const auto side = parse_side(row[*layout_.end]);
    return side && !row[*layout_.pipe].empty() ? std::optional(Names(row[*layout_.pipe], *side))
                                               : std::nullopt;
  }

  const ScanOptions& options_;
  std::size_t stride_;
  const std::stop_token& stop_;
  std::set<std::string> pipes_;
  std::uint32_t files_of_one_end_ = 0;
  ScanLayout layout_;  ///< Of the file in hand, as is the separator.
  char separator_ = ',';
};

}  // namespace

void skim_for_limits(std::span<const fs::path> files, const ScanOptions& options,
                     const std::stop_token& stop) {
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

  Skimmer skimmer(options, total / sampled_lines, stop);
  for (const auto& [file, size] : sized) {
    try {
      skimmer.add(file, size);
    } catch (LimitError& error) {
      error.locate(printable(file.string()));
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
