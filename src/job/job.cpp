// The job's lot: where it comes from and where it is saved.

#include "job/job.hpp"

#include "core/limits.hpp"
#include "io/phrases.hpp"
#include "io/project_file.hpp"
#include "io/writers.hpp"

namespace pipefit {

Job::Job(opencl::Device* device, Settings settings, Hooks hooks)
    : device_(device),
      hooks_(std::move(hooks)),
      state_{.settings = std::move(settings)},
      agenda_(hooks_.wake),
      writer_(hooks_.wake) {}

bool Job::poll() {
  bool changed = writer_.poll();
  changed |= agenda_.poll();
  keep_recoverable();
  const Agenda::Chore* chore = agenda_.current();
  state_.findings.race.running = chore != nullptr && chore->is_race;
  const std::string activity = chore != nullptr ? chore->label : "";
  if (activity == state_.activity) return changed;
  state_.activity = activity;
  state_.progress = -1;
  return true;
}

void Job::cancel() {
  agenda_.clear();
}

void Job::generate(const LotRecipe& recipe) {
  limits::check_pipe_count(recipe.pipes);
  limits::check_point_count(recipe.points);
  load(
      "Generating pipes", [recipe](const std::stop_token&) { return Opened{generate_project(recipe)}; },
      [this, recipe] {
        state_.recipe = recipe;
        state_.inputs.clear();
      });
}

void Job::open(const std::vector<std::filesystem::path>& inputs, const std::vector<GivenSetting>& given) {
  state_.inputs = inputs;
  load(
      "Reading scans",
      [inputs, options = state_.settings.scan](const std::stop_token& stop) {
        return open_inputs(inputs, options, stop);
      },
      [this, given] {
        if (state_.project_path.empty()) return;
        for (const auto& [setting, text] : given) set(*setting, text);
      });
}

void Job::remeasure(const std::vector<std::filesystem::path>& scans) {
  state_.need_lot();
  load(
      "Reading scans",
      [scans, project = *state_.project, options = state_.settings.scan, path = state_.project_path,
       sources = sources_](const std::stop_token& stop) {
        Opened opened = update_scans(project, scans, options, stop);
        opened.project_path = path;
        opened.sources.insert(opened.sources.end(), sources.begin(), sources.end());
        return opened;
      },
      [] {});
}

void Job::recover() {
  if (!recovery_.orphan()) throw InputError("there is no unsaved work to recover");
  load(
      "Recovering",
      [path = *recovery_.orphan()](const std::stop_token& stop) { return Opened{load_project(path, stop)}; },
      [this] {
        recovery_.adopt_orphan();
        state_.unsaved = true;
      });
}

void Job::load(std::string label, std::function<Opened(const std::stop_token&)> read,
               std::function<void()> then) {
  agenda_.drop(Agenda::Kind::load);
  const Worker::Task task = [this, read = std::move(read),
                             then = std::move(then)](const Worker::Context& context) {
    context.post([this, then, opened = read(context.stop)] {
      adopt(opened);
      then();
    });
  };
  agenda_.add({Agenda::Kind::load, std::move(label), [task] { return Worker::Task(task); }});
}

void Job::adopt(Opened opened) {
  agenda_.clear();
  history_ = {};
  scrubbing_ = false;
  state_.project = std::move(opened.project);
  state_.project_path = opened.project_path;
  sources_ = std::move(opened.sources);
  state_.recipe.reset();
  state_.findings = {};
  state_.unsaved = !opened.remeasured.empty();
  ++state_.lot_revision;
  ++state_.plan_revision;
  ++state_.sort_revision;
  if (!opened.ignored.empty()) hooks_.notify(opened.ignored);
  if (state_.unsaved) hooks_.notify("Re-measured: " + opened.remeasured);

  compute();
  const Plan* plan = state_.plan();
  if (plan != nullptr || !opened.project_path.empty()) state_.settings.sheet = state_.project->sheet_options;
  state_.project->sheet_options = state_.settings.sheet;
  if (plan == nullptr) return sort();
  state_.settings.plan = plan->options;
  summarise();
}

void Job::save(const std::filesystem::path& path) {
  const bool whole = is_project_path(path);
  state_.need_lot();
  if (!whole) state_.need_plan();
  refuse_to_replace(sources_, path, state_.settings.scan);
  const auto file = std::make_shared<OutputFile>(open_plan_file(path));
  writer_.start([this, file, path, whole, project = *state_.project, revision = state_.plan_revision,
                 lot_revision = state_.lot_revision](const Worker::Context& context) {
    if (whole)
      save_project(std::move(*file), project);
    else
      write_plan({file.get(), 1}, project);
    context.post([=, this] {
      if (whole && lot_revision == state_.lot_revision) state_.project_path = path;
      if (whole && revision == state_.plan_revision) state_.unsaved = false;
      hooks_.notify("Saved " + printable(path.string()));
    });
  });
}

/// Keeps a copy of unsaved work on the disk, brought up to date whenever the writer is free.
void Job::keep_recoverable() {
  if (writer_.busy() || scrubbing_) return;
  const std::uint64_t wanted = state_.unsaved ? state_.plan_revision : 0;
  if (wanted == recoverable_revision_) return;
  recoverable_revision_ = wanted;
  if (!state_.unsaved) return recovery_.forget();
  writer_.start([path = recovery_.own_path(), project = *state_.project](const Worker::Context&) {
    save_project(OutputFile(path), project);
  });
}

}  // namespace pipefit
