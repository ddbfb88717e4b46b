// The job's look at a file before it is read.

#include "job/job.hpp"

namespace pipefit {

void Job::preview(const std::vector<std::filesystem::path>& inputs) {
  if (inputs.empty()) throw InputError("no files have been opened");
  forget_choices_unless_for(inputs);
  look_at({inputs}, true);
}

void Job::look_at(const Previewed& previewed, bool opens) {
  agenda_.drop(Agenda::Kind::preview);
  const Worker::Task task = [this, previewed, opens,
                             options = state_.settings.scan](const Worker::Context& context) {
    std::optional<ScanPreview> seen = preview_inputs(previewed.inputs, options, context.stop);
    if (!seen) throw InputError("there is no file of scans to look at");
    context.post([=, this] { show({previewed.inputs, previewed.adds_to_lot, *seen}, opens); });
  };
  agenda_.add({Agenda::Kind::preview, "Looking at the file", [task] { return Worker::Task(task); }});
}

void Job::show(Previewed previewed, bool opens) {
  if (!before_preview_) before_preview_ = state_.settings.scan;
  state_.preview = std::move(previewed);
  state_.previews_opened += opens ? 1 : 0;
}

/// What was picked for one file could misread the next.
void Job::forget_choices_unless_for(const std::vector<std::filesystem::path>& inputs) {
  if (!state_.preview || state_.preview->inputs == inputs) return;
  const Settings before{*before_preview_};
  for (const std::string_view name :
       {"columns", "sheet", "units", "clockwise", "nominal-diameter", "depth", "encoding"})
    find_setting(name).set(state_.settings, {name, find_setting(name).get(before)});
  state_.settings.scan.clockwise = before.scan.clockwise;
  state_.preview.reset();
  before_preview_.reset();
}

Job::Read Job::previewing_on_failure(Previewed previewed, Read read) {
  return [this, previewed = std::move(previewed), read = std::move(read),
          options = state_.settings.scan](const Worker::Context& context) {
    try {
      return read(context);
    } catch (const InputError& error) {
      if (error.option == "tally") throw;
      // One bad end among good ones is a fault of the scan, and not of how it is read.
      if (const auto seen = preview_inputs(previewed.inputs, options, context.stop);
          seen && (error.option == "columns" || error.option == "sheet" || error.option == "encoding" ||
                   (!seen->fault.empty() && !seen->rows.empty() && error.option != "skip-bad")))
        context.post([=, this] { show({previewed.inputs, previewed.adds_to_lot, *seen}, true); });
      throw;
    }
  };
}

}  // namespace pipefit
