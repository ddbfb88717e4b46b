// The job's lot, and where it comes from.

#include "job/job.hpp"

#include <fmt/ranges.h>

#include "core/limits.hpp"
#include "io/export/writers.hpp"
#include "platform/files.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

std::string source_name_of(const Opened& opened) {
  const std::vector<Input>& inputs = opened.project.survey->inputs;
  if (opened.sources.empty())
    return inputs.empty() ? "" : std::filesystem::path(inputs.front().name).filename().string();
  std::error_code absent;
  const std::filesystem::path& source = opened.sources.front();
  return printable(
      (std::filesystem::is_directory(source, absent) ? platform::real_path(source).filename() : source.stem())
          .string());
}

}  // namespace

Job::Job(opencl::Device* device, Settings settings, Hooks hooks, Use use)
    : device_(device),
      hooks_(std::move(hooks)),
      use_(use),
      state_{.settings = std::move(settings)},
      given_at_launch_(state_.settings),
      set_by_script_(state_.settings),
      agenda_(hooks_.wake),
      behind_(hooks_.wake),
      writer_(hooks_.wake) {}

bool Job::poll() {
  bool changed = writer_.poll();
  changed |= agenda_.poll();
  if (agenda_.current() == nullptr && !state_.proposal) catch_up();
  // Until the first plan is there, the heatmap would take the cores from it.
  if (state_.plan() != nullptr || !agenda_.has(Agenda::Kind::plan)) changed |= behind_.poll();
  keep_recoverable();

  const Agenda::Chore* chore = current_chore();
  state_.is_recording = agenda_.has(Agenda::Role::record);
  state_.is_out_of_date = waits_for_a_sort();
  state_.results.race.running = chore != nullptr && chore->role == Agenda::Role::race;
  const std::string activity = chore != nullptr ? chore->label : "";
  if (activity == state_.activity) return changed;
  state_.activity = activity;
  state_.progress = -1;
  return true;
}

void Job::cancel() {
  discard_proposal();
  agenda_.clear();
  behind_.clear();
  if (hooks_.cancelled) hooks_.cancelled();
}

void Job::generate(const LotRecipe& recipe) {
  limits::check_pipe_count(recipe.pipes);
  limits::check_point_count(recipe.points);
  agenda_.drop(Agenda::Kind::load);
  load(
      "Generating pipes",
      [recipe] { return [recipe](const Worker::Context&) { return Opened{{generate_project(recipe)}}; }; },
      [this, recipe](Opened opened) {
        if (state_.is_job()) take_settings(settings_for_a_new_lot(), opened);
        state_.opened_from.clear();
        state_.found_project.clear();
        start_job(opened);
        state_.recipe = recipe;
        state_.inputs.clear();
      });
}

void Job::open(const std::vector<std::filesystem::path>& inputs, const Patch& given) {
  forget_choices_unless_for(inputs);
  forget_choices_unless_for(TableKind::tally, state_.settings.scan.tally);
  state_.inputs = inputs;
  state_.found_project = find_project(inputs);
  const bool is_read_again = state_.is_job() && inputs == state_.opened_from;
  const Settings settings = is_read_again ? settings_for_the_same_scans() : settings_for_a_new_lot();
  if (!is_read_again && !own_reading_) own_reading_ = state_.settings.scan;
  // A look at a file that is refused must read it in the same way.
  const auto length_m = state_.settings.scan.pipe_length_m;
  state_.settings.scan = settings.scan;
  state_.settings.scan.pipe_length_m = length_m;
  const Read read = [this, inputs, at = Looking{settings.scan_as_taped()}](const Worker::Context& context) {
    try {
      return open_inputs(inputs, at.options, context.stop);
    } catch (const InputError& error) {
      preview_refused(error, {inputs, command_for("open", inputs)}, at, context);
      throw;
    }
  };
  agenda_.drop(Agenda::Kind::load);
  load(
      "Reading scans", [read] { return Read(read); },
      [this, given, inputs, is_read_again](Opened opened) {
        if (!is_read_again) {
          Settings clean = settings_for_a_new_lot();
          clean.scan = state_.settings.scan;
          take_settings(clean, opened);
        }
        state_.opened_from = inputs;
        accepted_ = state_.settings.scan.accepted;
        given_at_launch_.reset();
        start_job(opened);
        if (!state_.project_path.empty()) set(replacing_lists(given));
      });
}

void Job::remeasure(const std::vector<std::filesystem::path>& scans) {
  if (!scans.empty()) forget_choices_unless_for(scans);
  forget_choices_unless_for(TableKind::tally, state_.settings.scan.tally);
  ScanOptions options = state_.settings.scan_as_taped();
  options.sheet_is_shared = true;  // It may be left over from the lot's first scans.
  // Read again, the same tally would hold pipes that have been restored since.
  if (!scans.empty() && options.tally == read_tally_) options.tally.clear();
  state_.need_project();
  set_since_reading_.erase(&find_setting("tally"));
  const auto make_read = [this, scans, options] {
    const Opened present{{*state_.project}, {}, {}, sources_};
    return [this, present, scans, options, at = looking()](const Worker::Context& context) {
      try {
        Opened opened = present;
        add_inputs(opened, scans, options, context.stop);
        return opened;
      } catch (const InputError& error) {
        preview_refused(error,
                        {scans, scans.empty() ? command_for("tally", {&options.tally, 1})
                                              : command_for("remeasure", scans)},
                        at, context);
        throw;
      }
    };
  };
  load("Reading scans", make_read, [this](Opened opened) {
    opened.project.lift = state_.project->lift;  // It may have changed meanwhile.
    // A tally that is declined must not come with the next scans.
    const auto keep = [this, opened, tally = std::exchange(state_.settings.scan.tally, read_tally_)] {
      state_.settings.scan.tally = tally;
      take_lot(opened);
    };
    if (!propose(opened.project, opened.notes, keep)) keep();
  });
}

void Job::recover() {
  if (!recovery_.orphan()) throw InputError("there is no unsaved work to recover");
  agenda_.drop(Agenda::Kind::load);
  load(
      "Recovering",
      [path = *recovery_.orphan()] {
        return [path](const Worker::Context& context) {
          return Opened{{*load_project(path, context.stop).project}};
        };
      },
      [this](Opened opened) {
        state_.settings = settings_for_a_new_lot();
        state_.opened_from.clear();
        opened.origin.project.emplace();  // Whatever it holds is unsaved.
        start_job(opened);
        recovery_.adopt_orphan();
      });
}

void Job::load(std::string label, std::function<Read()> make_read, std::function<void(const Opened&)> then) {
  const auto make_task = [this, make_read = std::move(make_read), then = std::move(then)] {
    return
        [this, read = make_read(), then, compute = state_.settings.compute](const Worker::Context& context) {
          Matcher matcher(compute, matcher_hooks(context), device_);
          Pairs pairs(matcher);
          Opened opened = read(context);
          opened.edit() = apply(opened.edit(), {}, pairs, context.stop);
          context.post([this, then, opened = std::move(opened)] {
            agenda_.finish();
            then(opened);
          });
        };
  };
  agenda_.add({Agenda::Kind::load, std::move(label), make_task});
}

/// Takes a step on this thread once the changes that are on the agenda have been made.
void Job::in_turn(Agenda::Role role, std::string label, const std::function<void()>& step) {
  if (!agenda_.has(Agenda::Kind::load) && !agenda_.has(Agenda::Kind::plan)) return step();
  const Worker::Task task = [this, step](const Worker::Context& context) {
    context.post([this, step] {
      agenda_.finish();
      step();
    });
  };
  agenda_.add({Agenda::Kind::plan, std::move(label), [task] { return Worker::Task(task); }, role});
}

void Job::start_job(const Opened& opened) {
  discard_proposal();
  agenda_.clear();
  state_.page.reset();
  state_.source_name = source_name_of(opened);
  waiting_.clear();
  own_reading_.reset();
  saved_ = opened.origin.project;
  origin_ = std::make_shared<Origin>(opened.origin);
  state_.project_path = opened.project_path;
  if (saved_) state_.settings.sheet = opened.project.sheet_options;
  take_lot(opened);
}

void Job::take_lot(const Opened& opened) {
  history_ = {};
  scrubbing_ = false;
  sources_ = opened.sources;
  read_tally_ = state_.settings.scan.tally;
  state_.settings.scan.accepted.clear();  // A later scan of those ends is judged afresh.
  state_.found_tally = opened.found_tally;
  set_since_reading_.clear();
  state_.recipe.reset();
  state_.results = {};
  ++state_.lot_revision;
  ++state_.sort_revision;
  Project project = opened.project;
  project.sheet_options = state_.settings.sheet;
  set_project(std::move(project));
  tell(opened.notes);
  find_partners(shown_options());
  if (state_.plan() != nullptr) return summarise();
  agenda_.add_first(sort_chore());
}

void Job::tell(const std::vector<std::string>& notes) const {
  if (!notes.empty()) hooks_.notify(fmt::format("{}", fmt::join(notes, "; ")));
}

}  // namespace pipefit
