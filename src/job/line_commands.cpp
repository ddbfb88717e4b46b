#include "job/line_commands.hpp"

#include <cmath>

#include "io/table/cells.hpp"
#include "workflow/naming.hpp"

namespace pipefit {
namespace {

/// The words from an argument on, as a reason.
std::string why_in(const Arguments& arguments, std::size_t first) {
  std::string words;
  for (std::size_t at = first; at < arguments.size(); ++at)
    if (at > first || arguments[at].text != "--why") words += std::string(arguments[at].text) + ' ';
  return Value{"a reason", words}.line();
}

/// `what` is reject, hold or took, and the argument at `first` says of what.
MendString mend_in(const JobState& job, std::string_view what, const Arguments& arguments,
                   std::size_t first) {
  if (first == arguments.size()) throw InputError(fmt::format("{} needs a pipe", what));
  if (what == "took") return {.swap = parse_swap(job.need_project(), arguments[first].text)};
  MendString mend{.why = why_in(arguments, first + 1)};
  (what == "hold" ? mend.holds : mend.rejects).push_back(find_pipe(job.need_lot(), arguments[first].text));
  return mend;
}

WrittenReading reading_in(const Arguments& arguments) {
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
  return reading;
}

void add_mending_commands(CommandTable& table, Job& job) {
  for (const auto& [name, usage, help] :
       {std::tuple{"reject", "PIPE [WHY...]", "Take a pipe out, and mend the string"},
        {"hold", "PIPE [WHY...]", "Take a pipe out for now, and mend the string"},
        {"took", "WELD:PIPE:END", "The crew took this pipe for a weld: mend from there"}})
    table.add(name, usage, help, [&job, name = name](const Arguments& arguments) {
      job.replan(mend_in(job.state(), name, arguments, 0));
    });
  table.add("restore", "PIPE", "Make a held or rejected pipe a spare", [&](const Arguments& arguments) {
    job.replan(Restore{{find_pipe(job.state().need_lot(), arguments[0].text)}});
  });
  table.add("mend", "", "Mend every failing weld, and fill the string",
            [&](const Arguments&) { job.replan(MendString{.every_failing_weld = true}); });
  table.add("choices", "[reject|hold|took] [WHAT] [WHY...]",
            "Offer up to five mends for that command, or for 'mend', and change nothing",
            [&](const Arguments& arguments) {
              constexpr std::array<std::string_view, 3> kinds{"reject", "hold", "took"};
              job.offer(arguments.empty()
                            ? MendString{.every_failing_weld = true}
                            : mend_in(job.state(), kinds.at(arguments[0].choice<std::size_t>(kinds)),
                                      arguments, 1));
            });
  table.add("take", "N|none [WHY...]", "Apply one of the mends on offer, or none",
            [&](const Arguments& arguments) {
              const std::optional<Offer>& offer = job.state().offer;
              if (arguments[0].is_none()) return job.withdraw_offer();
              if (!offer) throw InputError("no mends are on offer: ask for 'choices' first");
              MendString mend = offer->asked;
              mend.choice = arguments[0].count(1, static_cast<std::uint32_t>(offer->choices.size()));
              if (arguments.size() > 1) mend.why = why_in(arguments, 1);
              job.replan(mend);
            });
}

void add_record_commands(CommandTable& table, Job& job) {
  table.add("welded", "N", "Record the welds up to this one as made, so that no later plan moves them",
            [&](const Arguments& arguments) { job.replan(MarkWelded{arguments[0].count()}); });
  table.add("made", "WELDS", "Record these welds as made, such as 1-40,51-60",
            [&](const Arguments& arguments) { job.replan(MarkMade{std::string(arguments[0].text)}); });
  table.add("not-made", "WELDS", "Take that back, if it was a slip",
            [&](const Arguments& arguments) { job.replan(MarkMade{std::string(arguments[0].text), false}); });
  table.add("cut-back", "PIPE:END:MM", "An end was cut, and needs a new scan",
            [&](const Arguments& arguments) {
              job.replan(parse_cut_back(job.state().need_lot(), arguments[0].text));
            });
  table.add("cut-out", "WELD", "A made weld was cut out, and its ends need new scans",
            [&](const Arguments& arguments) { job.replan(CutOut{std::string(arguments[0].text)}); });
  table.add("record", "FILE...", "Add files of gauge readings", [&](const Arguments& arguments) {
    Record record{arguments.paths(), job.state().settings.scan};
    record.options.sheet_is_shared = true;  // It may be that of the scans.
    job.replan(record);
  });
  table.add("reading", "WELD MM [PLACE] [WELDER] [DATE]",
            "Add one reading, at degrees, a clock time, tape such as 250mm, or none",
            [&](const Arguments& arguments) { job.replan(Record{.typed = {reading_in(arguments)}}); });
}

void add_paper_commands(CommandTable& table, Job& job) {
  table.add("job", "NAME", "Give the job a title", [&](const Arguments& arguments) {
    job.set({{&find_setting("job"), std::string(arguments[0].text), "job"}});
  });
  table.add("issue", "NAME", "Freeze the plan as the revision that the crew holds",
            [&](const Arguments& arguments) { job.replan(IssueRevision{std::string(arguments[0].text)}); });
  table.add(
      "changes", "FILE", "Write what differs from that revision (.pdf, .csv, .json)",
      [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::changes}); });
  table.add("stalk", "N FILE", "Write one stalk's sheet", [&](const Arguments& arguments) {
    job.save(
        arguments.paths().back(),
        {.stalk = arguments[0].count(1, static_cast<std::uint32_t>(job.state().need_plan().stalks.size()))});
  });
  table.add("log", "FILE", "Write the hand-over record (.pdf, .csv, .json)",
            [&](const Arguments& arguments) { job.save(arguments.paths().front(), {Papers::Kind::log}); });
  table.add("tally", "FILE", "Take lengths, heats, holds and the rest from a tally",
            [&](const Arguments& arguments) {
              job.set({{&find_setting("tally"), std::string(arguments[0].text), "tally"}});
              job.remeasure({});
            });
}

}  // namespace

void add_line_commands(CommandTable& table, Job& job) {
  add_record_commands(table, job);
  add_mending_commands(table, job);
  add_paper_commands(table, job);
}

}  // namespace pipefit
