#include "io/scan/read_survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <future>
#include <new>
#include <set>

#include "io/output_file.hpp"
#include "io/scan/scan_reader.hpp"
#include "io/scan/skim.hpp"
#include "io/scan/tally.hpp"
#include "io/scan/tally_file.hpp"
#include "io/table/text_file.hpp"
#include "platform/files.hpp"
#include "text/natural_order.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

/// The files in a folder, P2 before P10, without hidden ones and the locks that office programs leave.
std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    // What cannot be looked at is kept, so that opening it says why. A broken link is not.
    std::error_code unknown;
    const bool is_file = entry->is_regular_file(unknown) || (unknown && !entry->is_symlink(unknown));
    const std::string name = entry->path().filename().string();
    if (is_file && !name.starts_with('.') && !name.starts_with("~$")) files.push_back(entry->path());
  }
  if (error) throw InputError(fmt::format("cannot list {}: {}", printable(folder.string()), error.message()));
  std::ranges::sort(files, [](const fs::path& a, const fs::path& b) {
    return compare_naturally(a.string(), b.string()) < 0;
  });
  return files;
}

bool is_one_of(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::count(extensions, extension_of(file)) > 0;
}

/// Folders often keep such a file beside the text that was exported from it.
bool may_be_original(const fs::path& file) {
  return is_workbook(file) || is_one_of(file, {".xyz", ".pts", ".ply"}) || is_of_other_format(file);
}

bool may_hold_scans(const fs::path& file) {
  return is_one_of(file, {".csv", ".tsv", ".txt", ".dat", ".asc", ".xy"}) || may_be_original(file);
}

Input read_folder(ScanReader& reader, const fs::path& folder, const ScanOptions& options) {
  std::vector<fs::path> files = files_in(folder);
  // A workbook may hold the scans as well as the tally.
  std::erase_if(files, [&](const fs::path& file) {
    return platform::is_same_file(file, options.tally) && !(is_workbook(file) && reader.would_read(file));
  });
  std::set<EndName> in_text;
  for (const fs::path& file : files)
    if (const auto named = may_hold_scans(file) && !may_be_original(file) ? end_named_by(file) : std::nullopt)
      in_text.insert(*named);
  const auto is_late = [](const fs::path& file) { return may_be_original(file) && !end_named_by(file); };
  std::ranges::stable_partition(files, std::not_fn(is_late));

  const auto has_text = [&](const fs::path& file) {
    return may_be_original(file) && !is_late(file) && in_text.contains(*end_named_by(file));
  };
  std::vector<fs::path> wanted;
  std::ranges::copy_if(files, std::back_inserter(wanted),
                       [&](const fs::path& file) { return may_hold_scans(file) && !has_text(file); });
  reader.expect(wanted, true);

  Checksum checksum;
  std::vector<std::string> sha256s;
  std::size_t texts = 0;
  const std::size_t passed_before = reader.passed_over().size();
  for (const fs::path& file : files) {
    if (!may_hold_scans(file)) {
      reader.pass_over(file);
    } else if (has_text(file)) {
      reader.pass_over_original(file);
    } else if (const auto sha256 = reader.read_found(file, may_be_original(file) && texts > 0)) {
      checksum.add(fmt::format("{}  {}\n", *sha256, file.filename().string()));
      sha256s.push_back(*sha256);
      texts += may_be_original(file) ? 0 : 1;
    }
  }
  const std::string name = printable(folder.string());
  const auto passed_over = std::span(reader.passed_over()).subspan(passed_before);
  if (passed_over.size() == files.size())
    throw InputError(
        fmt::format("{} holds no scans{}: it needs a file for each end, named like P0001_N.csv, or files "
                    "with the columns "
                    "pipe and end. Give one file by itself to see what is wrong with it",
                    name, files.empty() ? "" : ", only " + listed(passed_over, 3)));
  return {.name = fmt::format("{} ({})", name, counted(sha256s.size(), "file")),
          .sha256 = checksum.finish(),
          .file_sha256s = sha256s};
}

Survey read_inputs(std::span<const fs::path> inputs, const ScanOptions& options, const std::stop_token& stop,
                   std::span<const FileLayout> earlier) {
  const ScanOptions for_scans = sharing_sheet(options, {&options.tally, 1});
  ScanReader reader(for_scans, stop, earlier);

  reader.expect(inputs, false);
  for (const fs::path& input : inputs) {
    std::error_code error;
    Input read = fs::is_directory(input, error) ? read_folder(reader, input, options)
                                                : Input{printable(input.string()), reader.read(input)};
    read.stamp.date = today();
    reader.end_input(std::move(read));
  }
  bool has_used_sheet = reader.has_used_sheet();
  Survey survey = std::move(reader).finish();

  if (!options.tally.empty()) has_used_sheet |= apply_tally(survey, sharing_sheet(options, inputs));
  if (for_scans.sheet_is_shared && !options.sheet_is_shared && !has_used_sheet)
    throw InputError(fmt::format("no workbook has scans or a tally on a sheet {}", quote(options.sheet)),
                     "sheet");
  return survey;
}

}  // namespace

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

ScanOptions sharing_sheet(ScanOptions options, std::span<const fs::path> other) {
  options.sheet_is_shared |= !options.sheet.empty() && std::ranges::any_of(scan_files_of(other), is_workbook);
  return options;
}

Survey read_survey(std::span<const fs::path> inputs, const ScanOptions& options, const std::stop_token& stop,
                   std::span<const FileLayout> earlier) try {
  // Skimming goes on beside the reading. If it finds a limit passed, that ends the reading and is the error.
  std::stop_source reading;
  const std::stop_callback cancel(stop, [&] { reading.request_stop(); });
  std::future<void> skimmed = std::async(std::launch::async, [&, files = scan_files_of(inputs)] {
    try {
      skim_for_limits(files, options, stop);
    } catch (...) {
      reading.request_stop();
      throw;
    }
  });
  std::optional<Survey> survey;
  try {
    survey = read_inputs(inputs, options, reading.get_token(), earlier);
  } catch (...) {
    skimmed.get();
    throw;
  }
  skimmed.get();
  return std::move(*survey);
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

bool holds_scans(const fs::path& file, const ScanOptions& options) {
  return may_hold_scans(file) && ScanReader(options, {}).would_read(file);
}

bool is_read_from(const fs::path& input, const fs::path& file, const ScanOptions& options) {
  std::error_code absent;
  if (!fs::is_directory(input, absent)) return platform::is_same_file(input, file);
  if (!fs::exists(file, absent)) return false;
  return std::ranges::any_of(files_in(input), [&](const fs::path& found) {
    return platform::is_same_file(found, file) && holds_scans(found, options);
  });
}

}  // namespace pipefit
