// The look at a file before it is read, and the choices that are made there.

#include "core/column_choice.hpp"
#include "io/scan/read_survey.hpp"
#include "job/job.hpp"

namespace pipefit {
namespace {

/// Nothing if there is no file to look at.
std::optional<ScanPreview> look(const Previewed& previewed, ScanOptions options, const Survey* open,
                                const std::stop_token& stop) {
  const ScanPreview& last = previewed.file;
  if (last.file.empty()) return preview_inputs(previewed.inputs, options, stop);
  options.tally.clear();
  // A tally's rows count only for the pipes that are scanned.
  if (last.kind == TableKind::tally && previewed.again.front() == "open" &&
      std::ranges::none_of(previewed.inputs, is_project_path))
    return preview_file(last.file, options, stop, last.kind,
                        read_survey(previewed.inputs, sharing_sheet(options, {&last.file, 1}), stop));
  const Survey none;
  return preview_file(last.file, options, stop, last.kind, open != nullptr ? *open : none);
}

}  // namespace

Words command_for(std::string name, std::span<const std::filesystem::path> files) {
  Words words{std::move(name)};
  for (const std::filesystem::path& file : files) words.push_back(file.string());
  return words;
}

Job::Looking Job::looking() const {
  Looking seen{state_.settings.scan_as_taped()};
  if (!state_.project) return seen;
  seen.survey = state_.project->survey;
  for (const auto list : {&ScanOptions::status_ok, &ScanOptions::status_hold})
    std::ranges::copy(state_.project->scan_options.*list, std::back_inserter(seen.options.*list));
  return seen;
}

void Job::preview(const std::vector<std::filesystem::path>& inputs) {
  if (inputs.empty()) throw InputError("no files have been opened");
  forget_choices_unless_for(inputs);
  look_at({inputs, command_for("open", inputs)}, true);
}

void Job::look_at(const Previewed& previewed, bool opens) {
  agenda_.drop(Agenda::Kind::preview);
  Looking at = looking();
  if (previewed.again.front() == "open") at.options = state_.settings.scan;
  const Worker::Task task = [this, previewed, opens, at](const Worker::Context& context) {
    std::optional<ScanPreview> seen = look(previewed, at.options, at.survey.get(), context.stop);
    if (!seen) throw InputError("there is no file of scans to look at");
    context.post([=, this] { show({previewed.inputs, previewed.again, *seen}, opens); });
  };
  agenda_.add({Agenda::Kind::preview, "Looking at the file", [task] { return Worker::Task(task); }});
}

void Job::show(Previewed previewed, bool opens) {
  if (!before_preview_) before_preview_ = state_.settings.scan;
  if (previewed.inputs.empty()) previewed.inputs = state_.preview ? state_.preview->inputs : state_.inputs;
  previewed_tables_[previewed.file.kind] = previewed.file.file;
  state_.preview = std::move(previewed);
  state_.previews_opened += opens ? 1 : 0;
}

/// What was picked for one file could misread the next.
void Job::forget_choices_unless_for(const std::vector<std::filesystem::path>& inputs) {
  if (!state_.preview || state_.preview->inputs == inputs) return;
  ScanOptions& options = state_.settings.scan;
  const auto reading = [](ScanOptions& of) {
    return std::tie(of.columns, of.sheet, of.units, of.clockwise, of.nominal_diameter_mm, of.depth_mm,
                    of.encoding, of.status_ok, of.status_hold);
  };
  const Settings picked = state_.settings;
  reading(options) = reading(*before_preview_);
  std::erase_if(set_since_reading_, [&](const Setting* setting) {
    return setting->differs(picked, {}) && !setting->differs(state_.settings, {});
  });
  state_.preview.reset();
  before_preview_.reset();
}

void Job::forget_choices_unless_for(TableKind kind, const std::filesystem::path& file) {
  if (!previewed_tables_.contains(kind) || previewed_tables_[kind] == file) return;
  previewed_tables_.erase(kind);
  std::vector<ColumnChoice> choices = parse_column_choices(state_.settings.scan.columns);
  std::erase_if(choices, [&](const ColumnChoice& choice) {
    return choice.use == "ignore" || role_of_use(choice.use, kind) != Role::other;
  });
  state_.settings.scan.columns = spelt(choices);
}

void Job::preview_refused(const InputError& error, Previewed previewed, const Looking& looking,
                          const Worker::Context& context) {
  const auto* refusal = dynamic_cast<const Refusal*>(&error);
  if (refusal != nullptr) previewed.file = {refusal->file, refusal->kind};
  if (use_ == Use::batch || (refusal == nullptr && previewed.inputs.empty()) || error.option == "tally")
    return;
  // One bad end among good ones is a fault of the scan, and not of how it is read.
  if (const auto seen = look(previewed, looking.options, looking.survey.get(), context.stop);
      seen && (error.option == "columns" || error.option == "sheet" || error.option == "encoding" ||
               error.option == "clockwise" ||
               (!seen->fault.empty() && !seen->rows.empty() && error.option != "skip-bad")))
    context.post([=, this] { show({previewed.inputs, previewed.again, *seen}, true); });
}

}  // namespace pipefit
