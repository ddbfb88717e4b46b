// What the job writes.

#include "io/export/writers.hpp"
#include "job/job.hpp"
#include "text/phrases.hpp"
#include "workflow/actions.hpp"

namespace pipefit {

void Job::save(const std::filesystem::path& path, const Papers& papers, const std::function<void()>& then) {
  if (papers.kind == Papers::Kind::report) return save_report(path, then);
  in_turn(Agenda::Role::save, "Saving", [=, this] { write(path, papers, then); });
}

void Job::issue(const std::string& name, const std::filesystem::path& project_path,
                const std::filesystem::path& sheet_path) {
  if (!is_project_path(project_path) || extension_of(sheet_path) != ".pdf")
    throw InputError("a revision is saved as a project, ending in .pipefit, and a sheet, ending in .pdf");
  in_turn(Agenda::Role::record, "Issuing", [=, this] {
    check_issue(name);
    std::vector<OutputFile> files;
    for (const std::filesystem::path& path : {project_path, sheet_path})
      files.push_back(open_output(path, {}));
    const Project before = *state_.project;
    set_project(applied_at_once(pipefit::act({"issue", name})));
    write_together(std::move(files), {}, {}, [this, before, issued = *state_.project] {
      if (state_.project == issued) set_project(before);
    });
  });
}

void Job::show_page(Papers papers, std::size_t page) {
  state_.need_plan();
  if (papers.kind == Papers::Kind::report && state_.results.summary)
    papers.comparison = state_.results.rows();
  const std::shared_ptr<const Printed> last =
      state_.page && state_.page->papers.kind == papers.kind && state_.page->source == state_.page_source()
          ? state_.page->printed
          : nullptr;
  state_.page = {papers, page, state_.page_source(), last};
  writer_.start(
      [this, papers, page, report = state_.report, origin = origin_](const Worker::Context& context) {
        context.post([this, printed = std::make_shared<const Printed>(
                                page_for_the_screen(*report, papers, page, *origin))] {
          if (state_.page) state_.page->printed = printed;
        });
      });
}

void Job::save_report(const std::filesystem::path& path, const std::function<void()>& then) {
  state_.need_plan();
  open_output(path, {Papers::Kind::report});
  const Work work = [this, path, then](const Edit&, const Report* report, Pairs& pairs,
                                       const Worker::Context& context) {
    const Comparisons found{.summary = Summariser().finish(*report, pairs, context.stop),
                            .alternatives = find_alternatives(*report, pairs, context.stop)};
    context.post([this, path, then, rows = found.rows()] {
      agenda_.finish();
      write(path, {.kind = Papers::Kind::report, .comparison = rows}, then);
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

void Job::write(const std::filesystem::path& path, const Papers& papers, const std::function<void()>& then) {
  if (!is_project_path(path)) state_.need_plan();
  std::vector<OutputFile> files;
  (use_ == Use::batch ? held_files_ : files).push_back(open_output(path, papers));
  if (use_ == Use::batch) return held_printings_.push_back({papers, state_.report});
  write_together(std::move(files), papers, then);
}

void Job::write_together(std::vector<OutputFile> files, const Papers& papers,
                         const std::function<void()>& then, const std::function<void()>& undo) {
  const std::filesystem::path first = files.front().path();
  std::vector<std::string> names(files.size());
  std::ranges::transform(files, names.begin(),
                         [](const OutputFile& file) { return printable(file.path().string()); });
  const bool is_out_of_date = waits_for_a_sort();
  const std::vector printings(files.size(), Printing{papers, state_.report});
  writer_.start([=, this, opened = std::make_shared<std::vector<OutputFile>>(std::move(files)),
                 project = *state_.project, origin = origin_](const Worker::Context& context) {
    std::vector<std::string> notes;
    try {
      notes = write_plan(*opened, printings, project, *origin);
    } catch (...) {
      if (undo) context.post(undo);
      throw;
    }
    notes.insert(notes.begin(), "Saved " + listed(names, names.size()) +
                                    (is_out_of_date ? ", without the rules that wait for a sort" : ""));
    context.post([=, this] {
      tell(notes);
      if (is_project_path(first) && origin == origin_) {
        state_.project_path = first;
        saved_ = project;
        compare_with_saved();
      }
      if (then) then();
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
