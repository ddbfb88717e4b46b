#include "cli/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "platform/process.hpp"

namespace pipefit {
namespace {

std::string work_in_hand;
bool files_written = false;

/// Empty text wipes the line.
void rewrite_line(const std::string& text) {
  if (platform::is_standard_error_a_terminal()) std::fprintf(stderr, "\r\033[K%s", text.c_str());
}

}  // namespace

void tell(std::string_view text) {
  rewrite_line("");
  std::fprintf(stderr, "pipefit: %.*s\n", static_cast<int>(text.size()), text.data());
}

void note_files_written() {
  files_written = true;
  platform::outlive_closed_output();
}

bool were_files_written() {
  return files_written;
}

void print_json(const Json& json) {
  print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

void print_table(const std::vector<std::vector<std::string>>& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], row[at].size());
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t at = 0; at < row.size(); ++at)
      line += at < text_columns ? fmt::format("{:<{}}  ", row[at], widths[at])
                                : fmt::format("{:>{}}  ", row[at], widths[at]);
    print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

Progress::Progress(std::string_view label) {
  rewrite_line(work_in_hand = fmt::format("{}...", label));
}

Progress::~Progress() {
  rewrite_line(work_in_hand = "");
}

void Progress::show(std::string_view part, double share) {
  rewrite_line(share < 1 ? fmt::format("{}... {:.0f}%", part, 100 * share) : work_in_hand);
}

}  // namespace pipefit
