// Readings as they were written, into the ledger.

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "io/scan/readings_file.hpp"
#include "io/table/cells.hpp"
#include "plan/mend.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

constexpr float greatest_reading_mm = 50;

class Recorder {
 public:
  explicit Recorder(Edit& edit)
      : edit_(edit),
        project_(edit.project),
        string_(edit.string()),
        readings_(*project_.ledger.readings),
        made_(project_.ledger.made_along(string_)),
        stamp_(project_.next_stamp()),
        weld_on_(project_.lot().ends(), project_.lot().ends()) {
    project_.check_tape();
    for (std::uint32_t at = 0; at < string_.welds.size(); ++at) {
      const Weld& weld = string_.welds[at];
      places_[weld.tag] = weld_on_[weld.fixed.index] = weld_on_[weld.loose.index] = at;
    }
  }

  /// A list that grows is given again and again, so rows that are known already are passed over.
  void add(const ReadingsFile& file) {
    edit_.notes.insert(edit_.notes.end(), file.notes.begin(), file.notes.end());

    const bool is_typed = file.sha256.empty();
    if (!is_typed && std::ranges::count(*project_.ledger.events, file.sha256, &Event::sha256) > 0)
      return edit_.notes.push_back(fmt::format("skipped {}, whose readings are recorded already", file.name));
    std::multiset<Key> known;
    std::multiset<std::tuple<Tag, float, std::string, std::string>> of_welds_gone;
    for (const Reading& reading : is_typed ? std::span<const Reading>() : readings_) {
      const bool is_gone = reading.is_cut_out || project_.ledger.set_aside.contains(reading.fixed.pipe());
      if (is_gone && reading.tag.is_set()) {
        of_welds_gone.emplace(reading.tag, reading.hilo_mm, reading.welder, reading.date);
        continue;
      }
      // Without its tag, a weld that was cut out is known by that which is now on either of its ends.
      for (const std::uint32_t weld : std::set{weld_on_[reading.fixed.index], weld_on_[reading.loose.index]})
        known.insert(key_of(weld, reading));
    }
    std::set<std::uint32_t> welds;
    const std::size_t before = readings_.size();
    for (const WrittenReading& written : file.readings) {
      try {
        if (of_welds_gone.extract(
                {tag_in(written.weld).value_or(Tag{}), written.hilo_mm, written.welder, written.date}))
          continue;
        const std::uint32_t weld = is_typed ? find_weld(project_, written.weld) : find(written.weld);
        const Reading reading = reading_of(written, weld);
        if (known.extract(key_of(weld, reading))) continue;
        if (project_.ledger.awaits_scan(string_.welds[weld]))
          throw InputError(fmt::format("weld {} awaits a scan and has no mark: give the scan first",
                                       string_.welds[weld].tag.text()));
        readings_.push_back(reading);
        welds.insert(weld);
        made_[weld] = true;
      } catch (InputError& error) {
        if (!is_typed) error.locate(written.where);
        throw;
      }
    }
    const std::size_t added = readings_.size() - before;
    if (added < file.readings.size())
      edit_.notes.push_back(fmt::format("passed over {} of {} that are recorded already",
                                        counted(file.readings.size() - added, "reading"), file.name));
    if (added == 0) return;
    std::vector<std::string> tags(welds.size());
    std::ranges::transform(welds, tags.begin(),
                           [&](std::uint32_t weld) { return string_.welds[weld].tag.text(); });
    const std::string summary = fmt::format("{} of {} ({})", counted(added, "reading"),
                                            counted(welds.size(), "weld"), listed(tags, 8));
    project_.ledger.add({stamp_, Event::Kind::readings, file.name, summary, file.sha256});
    edit_.notes.push_back("took " + summary);
  }

  void finish() && {
    if (!ambiguous_.empty())
      edit_.notes.push_back(
          fmt::format("welds were taken by their tags, as the sheet prints them, which differ from the "
                      "running numbers at {}; write n{} for a running number",
                      listed(std::vector(ambiguous_.begin(), ambiguous_.end()), 6), *ambiguous_.begin()));
    project_.ledger.readings = std::move(readings_);
    set_made(edit_, made_);
    edit_.pending.wants_bound &= !mends_without_partners(project_.lot());
  }

 private:
  using Key = std::tuple<std::uint32_t, float, std::optional<double>, std::optional<double>, std::string,
                         std::string>;

  static Key key_of(std::uint32_t weld, const Reading& reading) {
    return {weld, reading.hilo_mm, reading.at_deg, reading.mark_deg, reading.welder, reading.date};
  }

  static std::optional<Tag> tag_in(std::string_view text) {
    if (text.ends_with(".0") || text.ends_with(",0"))
      text.remove_suffix(2);  // As a spreadsheet shows a number.
    return Tag::parse(text.starts_with('t') || text.starts_with('T') ? text.substr(1) : text);
  }

  /// A file has the tags that the sheet prints.
  std::uint32_t find(std::string_view text) {
    const std::optional<Tag> tag = tag_in(text);
    const auto found = tag ? places_.find(*tag) : places_.end();
    if (found == places_.end())
      return find_weld(project_,
                       text.ends_with(".0") || text.ends_with(",0") ? text.substr(0, text.size() - 2) : text);
    if (std::isdigit(text.front()) != 0 && tag->suffix == 0 && tag->number != found->second + 1 &&
        tag->number <= string_.welds.size())
      ambiguous_.insert(tag->text());
    return found->second;
  }

  Reading reading_of(const WrittenReading& written, std::uint32_t at) const {
    const Weld& weld = string_.welds[at];
    if (!(written.hilo_mm >= 0 && written.hilo_mm <= greatest_reading_mm))
      throw InputError(fmt::format(
          "a hi-lo of {:g} mm {}", written.hilo_mm,
          written.hilo_mm < 0 ? "is negative: readings have no sign" : "is far too large: is it in mm?"));
    const auto taped = [&](std::optional<double> mm) -> std::optional<double> {
      if (!mm) return std::nullopt;
      const Tape tape = project_.need_tape(weld.fixed);
      if (std::abs(*mm) > 1.01 * tape.round_mm())
        throw InputError(fmt::format(
            "{:g} mm is more than the {:.0f} mm round weld {}{}", *mm, tape.round_mm(), weld.tag.text(),
            tape.is_outside ? "" : ": if the tape lay on the outside, give the job a --tape-diameter"));
      return 360 * *mm / tape.round_mm();
    };
    const auto within_a_turn = [](std::optional<double> degrees) {
      return degrees ? std::optional(std::fmod(*degrees + 720, 360)) : std::nullopt;
    };
    const std::optional<double> on_tape = taped(written.at_mm);
    if (written.at_deg && on_tape && std::abs(signed_degrees(*written.at_deg - *on_tape)) > 15)
      throw InputError("its angle and its tape distance are different places: give one");
    return {weld.fixed,
            weld.loose,
            weld.step,
            written.hilo_mm,
            within_a_turn(written.at_deg ? written.at_deg : on_tape),
            within_a_turn(taped(written.mark_mm)),
            written.welder,
            written.date,
            false,
            false,
            weld.tag};
  }

  Edit& edit_;
  Project& project_;
  const String& string_;
  std::vector<Reading> readings_;
  std::vector<bool> made_;
  Stamp stamp_;
  std::vector<std::uint32_t> weld_on_;  ///< By end; beyond the welds for an end that has none.
  std::map<Tag, std::uint32_t> places_;
  std::set<std::string> ambiguous_;
};

}  // namespace

void record_files(Edit& edit, const Arguments& arguments) {
  Recorder recorder(edit);
  for (const std::filesystem::path& path : arguments.paths()) recorder.add(read_readings(path, edit.reading));
  std::move(recorder).finish();
}

void record_typed(Edit& edit, const Arguments& arguments) {
  const auto text = [&](std::size_t at) {
    return at < arguments.size() && !arguments[at].is_none() ? arguments[at].line() : "";
  };
  WrittenReading reading{.weld = text(0),
                         .hilo_mm = static_cast<float>(arguments[1].number(0, 1000)),
                         .welder = text(3),
                         .date = text(4).empty() ? today() : text(4)};
  if (const std::string place = text(2); place.ends_with("mm")) {
    reading.at_mm =
        Value{"a reading's place", std::string_view(place).substr(0, place.find_last_not_of(" m") + 1)}
            .number();
  } else if (!place.empty()) {
    reading.at_deg = parse_angle_or_clock(place, false);
    if (!reading.at_deg || std::isnan(*reading.at_deg))
      throw InputError("a reading's place is degrees, a clock time such as 4:30, or tape such as 250mm");
  }
  Recorder recorder(edit);
  recorder.add({.name = "typed in", .readings = {reading}});
  std::move(recorder).finish();
}

}  // namespace pipefit
