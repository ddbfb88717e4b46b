#include "io/scan/scan_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "io/output_file.hpp"
#include "io/scan/faces.hpp"
#include "io/scan/scan_file.hpp"
#include "io/scan/skim.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr std::size_t most_file_notes = 6;
constexpr std::size_t files_read_ahead = 256;
/// A larger file is itself parsed on every core.
constexpr std::uintmax_t largest_read_ahead = 1 << 20;

bool is_seen(const Scan& scan) {
  return scan.form != Scan::Form::missing || !scan.fault.empty();
}

}  // namespace

bool is_workbook(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  return extension == ".xlsx" || extension == ".xlsm" || extension == ".ods";
}

End ScanReader::end_of(const EndName& name) {
  const auto [entry, fresh] = pipes_.try_emplace(name.pipe, static_cast<Pipe>(pipes_.size()));
  if (fresh) {
    if (pipes_.size() > limits::max_pipes) throw LimitError(too_many_pipes(name.pipe));
    survey_.pipes.push_back({.name = name.pipe, .is_lettered = name.is_lettered});
  }
  return End::of(entry->second, name.side);
}

bool ScanReader::has_end(const EndName& name) const {
  const auto found = pipes_.find(name.pipe);
  return found != pipes_.end() && is_seen(survey_.scan(End::of(found->second, name.side)));
}

std::string ScanReader::take(FileScans file) try {
  for (auto& [name, fresh, axial, section] : file.scans) {
    const End end = end_of(name);
    Scan& scan = survey_.scan(end);
    fresh.input = static_cast<std::uint32_t>(survey_.inputs.size());
    if (section) sections_.emplace(end, std::move(*section));
    if (is_seen(scan))
      spoil(scan, fmt::format("{}: {}", fresh.source, scanned_twice(scan)));
    else
      scan = std::move(fresh);
  }

  for (std::string& note : file.notes)
    if (file_notes_.empty() || note != file_notes_.back()) file_notes_.push_back(std::move(note));
  survey_.add_layout(file.layout);
  deviating_ends_ += file.deviating_ends;
  overruled_units_ |= file.overruled_units;
  has_used_sheet_ |= !file.sheet.empty() && keyword(file.sheet) == keyword(printable(options_.sheet));
  is_named_by_files_ &= file.is_named_by_file;
  return std::move(file.sha256);
} catch (InputError& error) {
  error.locate(file.layout.file);
  throw;
}

void ScanReader::expect(std::span<const std::filesystem::path> files, bool are_found) {
  expected_.assign(files.begin(), files.end());
  expects_found_ = are_found;
  next_expected_ = 0;
  ahead_.clear();
}

/// Nothing for a file that is large, may unpack to much, or is any trouble: that depends on the files before.
std::optional<FileScans> ScanReader::scans_if_plain(const std::filesystem::path& path) const try {
  if (std::error_code not_regular;
      std::filesystem::file_size(path, not_regular) > largest_read_ahead || is_workbook(path))
    return std::nullopt;
  ScanFile file(path, options_);
  if (!file.holds_scans(!expects_found_ || end_named_by(path), earlier_)) return std::nullopt;
  return file.read(stop_);
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<FileScans> ScanReader::read_ahead(const std::filesystem::path& path) {
  if (next_expected_ == expected_.size() || expected_[next_expected_] != path) return std::nullopt;
  if (ahead_.empty()) {
    ahead_.resize(std::min(files_read_ahead, expected_.size() - next_expected_));
    in_parallel(ahead_.size(),
                [&](std::size_t k) { ahead_[k] = scans_if_plain(expected_[next_expected_ + k]); });
  }
  ++next_expected_;
  std::optional<FileScans> scans = std::move(ahead_.front());
  ahead_.pop_front();
  return scans;
}

std::optional<std::string> ScanReader::take_found(const std::filesystem::path& path, FileScans file,
                                                  bool may_be_original) {
  if (!may_be_original ||
      !std::ranges::all_of(file.scans, [&](const auto& scan) { return has_end(scan.name); }))
    return take(std::move(file));
  pass_over_original(path);
  return std::nullopt;
}

std::string ScanReader::read(const std::filesystem::path& path) {
  if (std::optional<FileScans> scans = read_ahead(path)) return take(std::move(*scans));
  ScanFile file(path, options_);
  if (!file.holds_scans(true, earlier_)) file.refuse_as_unknown();
  return take(file.read(stop_));
}

std::optional<std::string> ScanReader::read_found(const std::filesystem::path& path, bool may_be_original) {
  if (std::optional<FileScans> scans = read_ahead(path))
    return take_found(path, std::move(*scans), may_be_original);
  const auto named = end_named_by(path);
  std::optional<ScanFile> file;
  try {
    file.emplace(path, options_);
    if (file->holds_scans(named.has_value(), earlier_))
      return take_found(path, file->read(stop_), may_be_original);
    // A workbook of something else may be called "Lot 2".
    if (named && (!may_be_original || file->table().source().kind() != Source::Kind::workbook))
      file->refuse_as_unknown();
  } catch (const InputError& error) {
    // A doubt is about how all such files are to be read.
    const bool ends_the_read = dynamic_cast<const LimitError*>(&error) != nullptr ||
                               (dynamic_cast<const Refusal*>(&error) != nullptr && !options_.skip_bad);
    if (may_be_original && !named && error.option != "sheet" && !(file && file->names_its_ends())) {
      file_notes_.push_back(fmt::format("passed over {}", error.what()));
    } else if (!named || ends_the_read || (file && file->names_its_ends())) {
      throw;  // Such as batch_2.csv, which only looks like one end.
    } else {
      spoil(survey_.scan(end_of(*named)), error.what());
      return std::nullopt;
    }
  }
  pass_over(path);
  return std::nullopt;
}

bool ScanReader::would_read(const std::filesystem::path& path) try {
  return end_named_by(path) || ScanFile(path, options_).holds_scans(false);
} catch (const InputError& error) {
  return error.option == "sheet" || error.option == "columns" || error.option == "encoding";
}

void ScanReader::pass_over(const std::filesystem::path& path) {
  passed_over_.push_back(printable(path.filename().string()));
}

void ScanReader::pass_over_original(const std::filesystem::path& path) {
  originals_.push_back(printable(path.filename().string()));
}

/// P1_A_1.csv and P1_A_2.csv could be the ends of a pipe P1_A, but not if every pipe is such an A with its B.
void ScanReader::refuse_ends_taken_for_pipes() {
  const auto is_half = [&](const SurveyedPipe& pipe) {
    const std::string& name = pipe.name;
    if (name.size() < 3 || name.find_last_of("_-. ") != name.size() - 2 ||
        name.find_last_of("0123456789") != name.size() - 3 || !parse_side(name.substr(name.size() - 1)))
      return false;
    const char other = name.back() == 'A'   ? 'B'
                       : name.back() == 'B' ? 'A'
                       : name.back() == 'a' ? 'b'
                       : name.back() == 'b' ? 'a'
                                            : '\0';
    return other != '\0' && pipes_.contains(name.substr(0, name.size() - 1) + other);
  };
  if (!is_named_by_files_ || survey_.pipes.size() < 4 || !std::ranges::all_of(survey_.pipes, is_half)) return;
  for (SurveyedPipe& pipe : survey_.pipes)
    spoil(pipe.scans[1], fmt::format("{}: {}, or give the files columns pipe and end if {} is a pipe",
                                     pipe.scans[1].source, scanned_twice(pipe.scans[0]), pipe.name));
}

/// An input's direction is that of its ends, if they agree.
void ScanReader::settle_faces() {
  const auto section_at = [&](End end) { return sections_.contains(end) ? &sections_.at(end) : nullptr; };
  Faces faces(options_);
  std::vector<std::array<std::set<bool>, 2>> mirrored(survey_.inputs.size());
  for (End end; end.pipe() < survey_.pipes.size(); ++end.index)
    if (Scan& scan = survey_.scan(end); scan.form != Scan::Form::missing)
      mirrored[scan.input]
          .at(end.index % 2)
          .insert(faces.settle(scan, {survey_.pipes[end.pipe()].name, end.side()}, section_at(end),
                               section_at({end.index ^ 1})));
  faces.note(survey_);
  const Clockwise usual = usual_direction(options_);
  for (std::size_t at = 0; at < mirrored.size(); ++at) {
    const auto& [norths, souths] = mirrored[at];
    const bool north = norths.empty() ? is_clockwise(usual, Side::north) : norths.contains(true);
    const bool south = souths.empty() ? is_clockwise(usual, Side::south) : souths.contains(true);
    if (norths.size() < 2 && souths.size() < 2)
      survey_.inputs[at].clockwise = north   ? (south ? Clockwise::both : Clockwise::north)
                                     : south ? Clockwise::south
                                             : Clockwise::none;
  }
}

Survey ScanReader::finish() && {
  refuse_ends_taken_for_pipes();
  for (End end; end.pipe() < survey_.pipes.size(); ++end.index) {
    Scan& scan = survey_.scan(end);
    scan.angles.shrink_to_fit();
    scan.points.shrink_to_fit();
    scan.radii.shrink_to_fit();
    scan.outside.shrink_to_fit();
  }
  std::vector<std::string>& notes = survey_.notes;
  const std::size_t shown = std::min(file_notes_.size(), most_file_notes);
  std::ranges::copy(std::span(file_notes_).first(shown), std::back_inserter(notes));
  if (shown < file_notes_.size())
    notes.push_back(fmt::format("{} more notes like these", file_notes_.size() - shown));
  if (overruled_units_)
    notes.push_back(fmt::format("--units {} overruled the unit in a header", name_of(*options_.units)));
  if (options_.nominal_diameter_mm)
    notes.push_back(
        deviating_ends_ == 0
            ? "--nominal-diameter did nothing: no scan holds deviations"
            : fmt::format("read {} as deviations of the radius from a diameter of {:g} mm, outwards positive",
                          counted(deviating_ends_, "end"), *options_.nominal_diameter_mm));
  settle_faces();
  if (!originals_.empty())
    notes.push_back(fmt::format("passed over {}, for text files of the same ends", listed(originals_, 4)));
  if (!passed_over_.empty()) notes.push_back(fmt::format("found no scans in {}", listed(passed_over_, 10)));
  return std::move(survey_);
}

}  // namespace pipefit
