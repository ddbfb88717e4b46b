#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/scan/scan_layout.hpp"

namespace pipefit {

/// Gathers the scans of many files into one survey.
class ScanReader {
 public:
  ScanReader(const ScanOptions& options, std::stop_token stop) : options_(options), stop_(std::move(stop)) {}

  /// Adds a file's scans and gives its checksum. Throws InputError.
  std::string read(const std::filesystem::path& path);
  /// The same for a file found in a folder. One that holds no scans is passed over, and trouble in the file
  /// of a single end spoils only that end; neither has a checksum.
  std::optional<std::string> read_found(const std::filesystem::path& path);
  /// Whether read_found() would not pass the file over.
  bool would_read(const std::filesystem::path& path);

  void pass_over(const std::filesystem::path& path);

  const std::vector<std::string>& passed_over() const { return passed_over_; }
  /// The files that follow belong to the next of the survey's inputs.
  void end_input() { ++input_; }
  Survey finish() &&;

 private:
  class File;

  End end_of(const EndName& name);

  const ScanOptions& options_;
  std::stop_token stop_;
  Survey survey_;
  std::unordered_map<std::string, Pipe> pipes_;
  std::vector<std::uint32_t> file_of_end_;  ///< From 1; 0 for an end not yet seen.
  std::uint32_t files_ = 0;
  std::uint32_t input_ = 0;
  std::vector<std::string> passed_over_;
  std::vector<std::string> guessed_encodings_;
  bool overruled_units_ = false;
};

}  // namespace pipefit
