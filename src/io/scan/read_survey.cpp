#include "io/scan/read_survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "io/output_file.hpp"
#include "io/scan/scan_reader.hpp"
#include "io/scan/skim.hpp"
#include "io/table/text_file.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

/// The files in a folder, P2 before P10, hidden ones left out.
std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link) && !entry->path().filename().native().starts_with('.'))
      files.push_back(entry->path());
  }
  if (error) throw InputError(fmt::format("cannot list {}: {}", printable(folder.string()), error.message()));
  std::ranges::sort(
      files, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

bool may_hold_scans(const fs::path& file) {
  constexpr auto extensions =
      std::to_array<std::string_view>({".csv", ".tsv", ".txt", ".dat", ".asc", ".xy"});
  return std::ranges::find(extensions, extension_of(file)) != extensions.end();
}

std::vector<fs::path> scan_files_of(std::span<const fs::path> inputs) {
  std::vector<fs::path> files;
  for (const fs::path& input : inputs) {
    if (std::error_code error; fs::is_directory(input, error))
      std::ranges::copy_if(files_in(input), std::back_inserter(files), may_hold_scans);
    else
      files.push_back(input);
  }
  return files;
}

Input read_folder(ScanReader& reader, const fs::path& folder, const fs::path& tally) {
  Checksum checksum;
  std::size_t count = 0;
  const std::size_t passed_before = reader.passed_over().size();
  std::size_t offered = 0;
  for (const fs::path& file : files_in(folder)) {
    if (std::error_code error; fs::equivalent(file, tally, error)) continue;
    ++offered;
    if (!may_hold_scans(file)) {
      reader.pass_over(file);
    } else if (const auto sha256 = reader.read_found(file)) {
      checksum.add(fmt::format("{}  {}\n", *sha256, file.filename().string()));
      ++count;
    }
  }
  const std::string name = printable(folder.string());
  const auto passed_over = std::span(reader.passed_over()).subspan(passed_before);
  if (passed_over.size() == offered)
    throw InputError(
        fmt::format("{} holds no scans{}: it needs a file for each end, named like P0001_N.csv. Save "
                    "workbooks as CSV",
                    name, offered == 0 ? "" : ", only " + listed(passed_over, 3)));
  return {fmt::format("{} ({})", name, counted(count, "file")), checksum.finish()};
}

}  // namespace

Survey read_survey(std::span<const fs::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop) try {
  skim_for_limits(scan_files_of(inputs), options.encoding, stop);
  ScanReader reader(options, stop);
  std::vector<Input> read;
  for (const fs::path& input : inputs) {
    std::error_code error;
    read.push_back(fs::is_directory(input, error) ? read_folder(reader, input, options.tally)
                                                  : Input{printable(input.string()), reader.read(input)});
    read.back().stamp.date = today();
    read.back().clockwise = options.clockwise.value_or(Clockwise::none);
    reader.end_input();
  }
  Survey survey = std::move(reader).finish();
  survey.inputs = std::move(read);
  if (!options.tally.empty()) apply_tally(survey, options);
  return survey;
} catch (const std::bad_alloc&) {
  throw MachineError("the scans do not fit in this machine's memory: split the lot, or export fewer samples");
}

fs::path find_tally(std::span<const fs::path> inputs, const ScanOptions& options) {
  for (const fs::path& input : inputs) {
    if (std::error_code error; !fs::is_directory(input, error)) continue;
    for (const fs::path& file : files_in(input))
      if (may_hold_scans(file) && !ScanReader(options, {}).would_read(file) &&
          is_tally(file, options.encoding))
        return file;
  }
  return {};
}

bool is_read_from(const fs::path& input, const fs::path& file, const ScanOptions& options) {
  std::error_code absent;
  if (!fs::is_directory(input, absent)) return fs::equivalent(input, file, absent);
  if (!fs::exists(file, absent)) return false;
  return std::ranges::any_of(files_in(input), [&](const fs::path& found) {
    return fs::equivalent(found, file, absent) && may_hold_scans(found) &&
           ScanReader(options, {}).would_read(found);
  });
}

}  // namespace pipefit
