// Readings as they were written, into the journal.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "project/settle.hpp"
#include "report/report.hpp"
#include "text/phrases.hpp"
#include "workflow/naming.hpp"
#include "workflow/records.hpp"

namespace pipefit {
namespace {

constexpr float greatest_reading_mm = 50;

class Recorder {
 public:
  explicit Recorder(const Project& project)
      : project_(project), plan_(*project.plan), journal_(*project.journal), stamp_(project.next_stamp()) {
    for (std::uint32_t at = 0; at < plan_.welds.size(); ++at) places_[plan_.tag_at(at)] = at;
  }

  /// A list that grows is given again and again, so rows that are known already are passed over.
  void add(const ReadingsFile& file) {
    notes_.insert(notes_.end(), file.notes.begin(), file.notes.end());
    const std::string checksum = "SHA-256 " + file.sha256;
    const bool is_typed = file.sha256.empty();
    if (!is_typed && std::ranges::any_of(journal_.events, [&](const Event& event) {
          return event.detail.ends_with(checksum);
        }))
      return notes_.push_back(fmt::format("skipped {}, whose readings are recorded already", file.name));
    std::multiset<Key> known;
    for (const Reading& reading : is_typed ? std::span<const Reading>() : journal_.readings)
      known.insert(key_of(reading));
    std::set<std::uint32_t> welds;
    const std::size_t before = journal_.readings.size();
    for (const WrittenReading& written : file.readings) {
      try {
        const std::uint32_t weld = find(written.weld);
        const Reading reading = reading_of(written, weld);
        if (known.extract(key_of(reading))) continue;
        if (plan_.welds[weld].awaiting_scan)
          throw InputError(fmt::format("weld {} awaits a scan and has no mark: give the scan first",
                                       weld_name(plan_, weld)));
        journal_.readings.push_back(reading);
        welds.insert(weld);
      } catch (InputError& error) {
        if (!is_typed) error.locate(written.where);
        throw;
      }
    }
    const std::size_t added = journal_.readings.size() - before;
    if (added < file.readings.size())
      notes_.push_back(fmt::format("passed over {} of {} that are recorded already",
                                   counted(file.readings.size() - added, "reading"), file.name));
    if (added == 0) return;
    std::vector<std::string> tags(welds.size());
    std::ranges::transform(welds, tags.begin(),
                           [&](std::uint32_t weld) { return plan_.tag_at(weld).text(); });
    const std::string summary = fmt::format("{} of {} ({})", counted(added, "reading"),
                                            counted(welds.size(), "weld"), listed(tags, 8));
    journal_.events.push_back(
        {stamp_, Event::Kind::readings, file.name, is_typed ? summary : summary + ". " + checksum});
    notes_.push_back("recorded " + summary);
  }

  std::vector<std::string> finish(Project& project) && {
    if (!ambiguous_.empty())
      notes_.push_back(
          fmt::format("welds were taken by their tags, as the sheet prints them, which differ from the "
                      "running numbers at {}; write #{} for a running number",
                      listed(std::vector(ambiguous_.begin(), ambiguous_.end()), 6), *ambiguous_.begin()));
    if (journal_ != *project.journal) project.journal = std::make_shared<const Journal>(std::move(journal_));
    settle(project);
    return std::move(notes_);
  }

 private:
  using Key =
      std::tuple<End, End, float, std::optional<double>, std::optional<double>, std::string, std::string>;

  static Key key_of(const Reading& reading) {
    return {reading.fixed,    reading.loose,  reading.hilo_mm, reading.at_deg,
            reading.mark_deg, reading.welder, reading.date};
  }

  std::uint32_t find(std::string_view text) {
    if (text.starts_with('#')) return find_weld(plan_, text.substr(1));
    if (text.ends_with(".0") || text.ends_with(",0"))
      text.remove_suffix(2);  // As a spreadsheet shows a number.
    const std::optional<Tag> tag = Tag::parse(text);
    const auto found = tag ? places_.find(*tag) : places_.end();
    if (found == places_.end()) return find_weld(plan_, text);
    if (tag->suffix == 0 && tag->number != found->second + 1 && tag->number <= plan_.welds.size())
      ambiguous_.insert(tag->text());
    return found->second;
  }

  Reading reading_of(const WrittenReading& written, std::uint32_t at) const {
    const Weld& weld = plan_.welds[at];
    if (!(written.hilo_mm >= 0 && written.hilo_mm <= greatest_reading_mm))
      throw InputError(fmt::format(
          "a hi-lo of {:g} mm {}", written.hilo_mm,
          written.hilo_mm < 0 ? "is negative: readings have no sign" : "is far too large: is it in mm?"));
    const double round_mm = std::numbers::pi * project_.tape_diameter_mm(weld.fixed);
    const auto taped = [&](std::optional<double> mm) -> std::optional<double> {
      if (mm && std::abs(*mm) > 1.01 * round_mm)
        throw InputError(fmt::format(
            "{:g} mm is more than the {:.0f} mm round weld {}{}", *mm, round_mm, weld_name(plan_, at),
            project_.sheet_options.tape_diameter_mm
                ? ""
                : ": if the tape lay on the outside, give the job a --tape-diameter"));
      return mm ? std::optional(360 * *mm / round_mm) : std::nullopt;
    };
    const auto within_a_turn = [](std::optional<double> degrees) {
      return degrees ? std::optional(std::fmod(*degrees + 720, 360)) : std::nullopt;
    };
    const std::optional<double> on_tape = taped(written.at_mm);
    if (written.at_deg && on_tape && std::abs(signed_degrees(*written.at_deg - *on_tape)) > 15)
      throw InputError("its angle and its tape distance are different places: give one");
    return {weld.fixed,
            weld.loose,
            weld.fit.step,
            written.hilo_mm,
            within_a_turn(written.at_deg ? written.at_deg : on_tape),
            within_a_turn(taped(written.mark_mm)),
            written.welder,
            written.date};
  }

  const Project& project_;
  const Plan& plan_;
  Journal journal_;
  Stamp stamp_;
  std::map<Tag, std::uint32_t> places_;
  std::set<std::string> ambiguous_;
  std::vector<std::string> notes_;
};

}  // namespace

std::vector<std::string> record_readings(Project& project, const Record& record) {
  project.check_tape();
  Recorder recorder(project);
  for (const std::filesystem::path& path : record.files) recorder.add(read_readings(path, record.options));
  if (!record.typed.empty()) recorder.add({.name = "typed in", .readings = record.typed});
  return std::move(recorder).finish(project);
}

}  // namespace pipefit
