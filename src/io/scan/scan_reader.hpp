#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/scan/scan_rows.hpp"

namespace pipefit {

/// By its name.
bool is_workbook(const std::filesystem::path& file);

/// Gathers the scans of many files into one survey.
class ScanReader {
 public:
  /// Files with the header of one of the `earlier` layouts are read as those were.
  ScanReader(const ScanOptions& options, std::stop_token stop, std::span<const FileLayout> earlier = {})
      : options_(options), stop_(std::move(stop)), earlier_(earlier) {}

  /// Lets read() or, if they are `found`, read_found() take these files in turn, while the small ones among
  /// them are read on every core.
  void expect(std::span<const std::filesystem::path> files, bool are_found);
  /// Adds a file's scans and gives its checksum. Throws InputError.
  std::string read(const std::filesystem::path& path);
  /// The same for a file found in a folder. One that holds no scans is passed over, and trouble in the file
  /// of a single end spoils only that end; neither has a checksum. One that `may_be_original` is also passed
  /// over if it cannot be opened, or has only ends that are known already.
  std::optional<std::string> read_found(const std::filesystem::path& path, bool may_be_original);
  /// Whether read_found() would not pass the file over.
  bool would_read(const std::filesystem::path& path);

  void pass_over(const std::filesystem::path& path);
  /// The file holds the same ends as text files beside it.
  void pass_over_original(const std::filesystem::path& path);

  const std::vector<std::string>& passed_over() const { return passed_over_; }
  /// Whether a file's scans came from the options' sheet.
  bool has_used_sheet() const { return has_used_sheet_; }
  /// Says what the files so far came from. Those that follow belong to the next of the survey's inputs.
  void end_input(Input input) { survey_.inputs.push_back(std::move(input)); }
  Survey finish() &&;

 private:
  End end_of(const EndName& name);
  bool has_end(const EndName& name) const;
  std::optional<FileScans> scans_if_plain(const std::filesystem::path& path) const;
  std::optional<FileScans> read_ahead(const std::filesystem::path& path);
  std::string take(FileScans file);
  std::optional<std::string> take_found(const std::filesystem::path& path, FileScans file,
                                        bool may_be_original);
  void refuse_ends_taken_for_pipes();
  void settle_faces();

  const ScanOptions& options_;
  std::stop_token stop_;
  std::span<const FileLayout> earlier_;
  std::vector<std::filesystem::path> expected_;
  bool expects_found_ = false;
  std::size_t next_expected_ = 0;
  std::deque<std::optional<FileScans>>
      ahead_;  ///< From the next expected file on; empty where it has to be read in turn.
  Survey survey_;
  std::unordered_map<std::string, Pipe> pipes_;

  std::vector<std::string> passed_over_, originals_;
  std::vector<std::string> file_notes_;
  std::map<End, CloudSection> sections_;
  std::uint32_t deviating_ends_ = 0;
  bool overruled_units_ = false;
  bool has_used_sheet_ = false;
  bool is_named_by_files_ = true;
};

}  // namespace pipefit
