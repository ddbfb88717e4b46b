// What the job writes.

#include "io/export/writers.hpp"
#include "job/job.hpp"
#include "text/phrases.hpp"

namespace pipefit {

void Job::save(const std::filesystem::path& path, const Papers& papers) {
  in_turn(Agenda::Role::save, "Saving", [=, this] { write(path, papers); });
}

void Job::save_report(const std::filesystem::path& path) {
  state_.need_plan();
  open_output(path, {Papers::Kind::report});
  const Work work = [this, path](const Edit&, const Report* report, Pairs& pairs,
                                 const Worker::Context& context) {
    const Comparisons found{.summary = Summariser().finish(*report, pairs, context.stop),
                            .rule_costs = rule_costs(*report, pairs, context.stop)};
    context.post([this, path, rows = found.rows()] {
      agenda_.finish();
      write(path, {.kind = Papers::Kind::report, .comparison = rows});
    });
  };
  agenda_.add({Agenda::Kind::plan, "Comparing orders", [this, work] { return task_with_pairs(work); },
               Agenda::Role::save});
}

OutputFile Job::open_output(const std::filesystem::path& path, const Papers& papers) const {
  refuse_to_replace(sources_, path, state_.settings.scan);
  refuse_to_replace(state_.need_project(), path);
  if (papers.kind == Papers::Kind::report) return open_pdf_file(path);
  if (papers.kind == Papers::Kind::counterbores) return open_list_file(path);
  return papers.kind == Papers::Kind::plan && !papers.stalk ? open_plan_file(path) : open_report_file(path);
}

void Job::write(const std::filesystem::path& path, const Papers& papers) {
  const bool whole = is_project_path(path);
  if (!whole) state_.need_plan();
  const auto file = std::make_shared<OutputFile>(open_output(path, papers));
  const Printing printing{papers, state_.report};
  if (use_ == Use::batch) {
    held_files_.push_back(std::move(*file));
    return held_printings_.push_back(printing);
  }
  writer_.start([this, file, path, printing, whole, project = *state_.project,
                 origin = origin_](const Worker::Context& context) {
    std::vector<std::string> notes = write_plan({file.get(), 1}, {&printing, 1}, project, *origin);
    notes.insert(notes.begin(), "Saved " + printable(path.string()));
    context.post([=, this] {
      tell(notes);
      if (!whole || origin != origin_) return;
      state_.project_path = path;
      saved_ = project;
      compare_with_saved();
    });
  });
}

void Job::save_list(const std::filesystem::path& path, const std::function<OutputTable()>& table,
                    const std::string& title) {
  in_turn(Agenda::Role::save, "Saving", [=, this] {
    const auto file = std::make_shared<OutputFile>(open_output(path, {Papers::Kind::counterbores}));
    if (use_ == Use::batch) {
      file->write(list_bytes(table(), path, title));
      file->flush();
      return held_lists_.push_back(std::move(*file));
    }
    writer_.start([this, file, path, title, rows = table()](const Worker::Context& context) {
      write_list({file.get(), 1}, rows, title);
      context.post([this, path] { tell({"Saved " + printable(path.string())}); });
    });
  });
}

bool Job::commit() {
  if (state_.unsaved && std::ranges::count(held_files_, origin_->path, &OutputFile::target) == 0)
    write(state_.project_path, {});
  std::vector<std::string> notes = write_plan(held_files_, held_printings_, *state_.project, *origin_), names;
  for (OutputFile& file : held_lists_) file.commit();
  for (const auto* files : {&held_files_, &held_lists_})
    for (const OutputFile& file : *files) names.push_back(printable(file.path().string()));
  if (!names.empty()) notes.push_back("saved " + listed(names, names.size()));
  tell(notes);
  return !names.empty();
}

/// Sorting a generated lot is not work worth a warning: the same recipe gives it again.
void Job::compare_with_saved() {
  if (!saved_ && state_.plan() != nullptr) saved_ = state_.project;
  const bool only_generated = state_.recipe && state_.project_path.empty();
  state_.unsaved = saved_ && saved_ != state_.project && (!only_generated || state_.project->has_yard_work());
}

/// Keeps a copy of unsaved work on the disk, brought up to date whenever the writer is free.
void Job::keep_recoverable() {
  if (use_ == Use::batch || writer_.busy() || scrubbing_ ||
      (state_.unsaved ? recoverable_ == state_.project : !recoverable_))
    return;
  recoverable_ = state_.unsaved ? state_.project : std::nullopt;
  if (!recoverable_) return recovery_.forget();
  writer_.start([path = recovery_.own_path(), project = *recoverable_](const Worker::Context&) {
    OutputFile file(path);
    write_project(file, project);
    file.commit();
  });
}

}  // namespace pipefit
