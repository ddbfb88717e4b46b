#include "workflow/inputs.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/scan/read_survey.hpp"
#include "io/scan/readings_file.hpp"
#include "io/scan/tally_file.hpp"
#include "io/scan/zone_file.hpp"
#include "io/table/status.hpp"
#include "project/settings.hpp"
#include "text/checksum.hpp"
#include "text/phrases.hpp"
#include "workflow/remeasure.hpp"

namespace pipefit {
namespace {

InputError would_be_lost(const std::filesystem::path& output) {
  return InputError(fmt::format("{} is an input, and would be lost: choose another name for the output",
                                printable(output.string())));
}

bool holds_a_pipe(const std::filesystem::path& tally, const Survey& survey, const ScanOptions& options) try {
  return std::ranges::any_of(read_tally({.tally = tally, .encoding = options.encoding}, survey).rows,
                             &SurveyedPipe::is_on_hold);
} catch (const Refusal& refusal) {
  return std::ranges::any_of(refusal.doubts, &Doubt::may_hold);
} catch (const InputError&) {  // It was not asked for.
  return false;
}

/// The project keeps a yard's own words, until they are given the other meaning.
void learn_statuses(ScanOptions& own, const ScanOptions& given) {
  for (const auto list : {&ScanOptions::status_ok, &ScanOptions::status_hold})
    for (const std::string& word : given.*list) {
      for (std::vector<std::string>* known : {&own.status_ok, &own.status_hold})
        std::erase_if(*known, [&](const std::string& old) { return are_one_status(old, word); });
      (own.*list).push_back(word);
    }
}

void note_ignored_reading(Opened& opened, const ScanOptions& wanted) {
  Settings own = settings_of(opened.project);
  own.scan.clockwise = own.scan.clockwise.value_or(Clockwise::none);
  for (const std::string_view name :
       {"clockwise", "units", "nominal-diameter", "depth", "columns", "sheet"}) {
    const Setting& setting = find_setting(name);
    const bool may_be_for_tally = (!wanted.tally.empty() && name == "columns") ||
                                  (name == "sheet" && (!wanted.tally.empty() || wanted.sheet_is_shared));
    if (setting.differs({wanted}, {}) && setting.differs({wanted}, own) && !may_be_for_tally) {
      opened.notes.push_back(fmt::format("--{} acts only on new scans, not on the project's own", name));
      if (name != "columns" && name != "sheet") opened.unheeded = setting.name;
    }
  }
}

}  // namespace

TableKind kind_of_input(const std::filesystem::path& input, const ScanOptions& options) try {
  if (std::error_code absent; !std::filesystem::is_regular_file(input, absent) || holds_scans(input, options))
    return TableKind::scans;
  if (is_tally(input, options.encoding)) return TableKind::tally;
  for (const auto& [kind, finds_header] :
       {std::pair{TableKind::zones, &find_zones_header}, {TableKind::readings, &find_readings_header}})
    if (Table table(input, kind, {options.encoding}); finds_header(table)) return kind;
  return TableKind::scans;
} catch (const InputError&) {  // Reading it will say why.
  return TableKind::scans;
}

std::filesystem::path find_project(std::span<const std::filesystem::path> inputs) {
  std::optional<std::pair<std::filesystem::file_time_type, std::filesystem::path>> last;
  std::error_code unreadable;
  for (const std::filesystem::path& input : inputs)
    for (const auto& entry : std::filesystem::directory_iterator(input, unreadable))
      if (is_project_path(entry.path()))
        last = std::max(last, std::optional(std::pair(entry.last_write_time(unreadable), entry.path())));
  return last ? last->second : std::filesystem::path();
}

std::string checksum_of(const std::filesystem::path& path) {
  if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return "";
  std::ifstream file(path, std::ios::binary);
  Checksum checksum;
  for (std::string piece(1 << 20, 0); file.read(piece.data(), std::ssize(piece)).gcount() > 0;)
    checksum.add({piece.data(), static_cast<std::size_t>(file.gcount())});
  return checksum.finish();
}

void refuse_other_cleaning(const Project& project, const ScanOptions& wanted) {
  Settings own = settings_of(project);
  own.scan.points = project.lot().points;
  for (const Setting& setting : all_settings())
    if (setting.acts == Acts::clean && setting.differs({wanted}, {}) && setting.differs({wanted}, own))
      throw InputError(fmt::format("--{} would change the profiles that this project's marks rest on; plan "
                                   "the scans afresh to use it",
                                   setting.name),
                       setting.name);
}

Opened open_inputs(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop) {
  std::vector<std::filesystem::path> projects;
  std::vector<std::filesystem::path> scans;
  for (const auto& input : inputs) (is_project_path(input) ? projects : scans).push_back(input);
  if (projects.empty()) {
    Opened opened{
        {new_project(read_survey(scans, options, stop), options, stop)}, {}, {}, sources_of(scans, options)};
    if (options.tally.empty() && !opened.project.survey->notes.empty())
      opened.found_tally = find_tally(scans, options);
    if (opened.found_tally.empty()) return opened;
    const std::string name = printable(opened.found_tally.string());
    if (holds_a_pipe(opened.found_tally, *opened.project.survey, options))
      throw InputError(
          fmt::format("{} looks like the tally, and may put pipes on hold: give it as --tally, or "
                      "move it out of the folder",
                      name),
          "tally");
    opened.notes.push_back(
        fmt::format("{} looks like the tally, and was not read: give it as --tally", name));
    return opened;
  }
  if (projects.size() > 1) throw InputError("two projects cannot be joined: give one, with any new scans");

  const Origin origin = load_project(projects.front(), stop);
  refuse_other_cleaning(*origin.project, options);
  Opened opened{{*origin.project}, origin, projects.front()};
  add_inputs(opened, scans, options, stop);
  if (scans.empty()) note_ignored_reading(opened, options);
  return opened;
}

void add_inputs(Opened& opened, const std::vector<std::filesystem::path>& scans, const ScanOptions& options,
                const std::stop_token& stop) {
  learn_statuses(opened.project.scan_options, options);
  if (!scans.empty()) read_new_scans(opened, scans, options, stop);
  if (!options.tally.empty()) read_new_tally(opened, sharing_sheet(options, scans));
  std::ranges::copy(sources_of(scans, options), std::back_inserter(opened.sources));
}

std::vector<std::filesystem::path> sources_of(std::span<const std::filesystem::path> inputs,
                                              const ScanOptions& options) {
  std::vector sources(inputs.begin(), inputs.end());
  if (!options.tally.empty()) sources.push_back(options.tally);
  return sources;
}

void refuse_to_replace(std::span<const std::filesystem::path> sources, const std::filesystem::path& output,
                       const ScanOptions& options) {
  for (const auto& source : sources)
    if (!is_project_path(source) && is_read_from(source, output, options)) throw would_be_lost(output);
}

void refuse_to_replace(const Project& project, const std::filesystem::path& output) {
  const std::string sha256 = is_project_path(output) ? "" : checksum_of(output);
  if (sha256.empty()) return;
  const std::vector<Input>& inputs = project.survey->inputs;
  const auto has_it = [&](const Input& input) {
    return input.sha256 == sha256 || std::ranges::count(input.file_sha256s, sha256) > 0;
  };
  // Of a folder, the older formats kept no file's checksum, and so any file of scans may be one of them.
  const auto may_have_it = [](const Input& input) {
    return input.file_sha256s.empty() && input.name.ends_with(')');
  };
  // A list of readings or a tally may have grown since it was read.
  const std::string name = printable(output.string());
  const auto was_read_there = [&](const Event& event) {
    return event.kind == Event::Kind::readings && event.subject == name;
  };
  if (std::ranges::any_of(inputs, has_it) || std::ranges::count(inputs, name, &Input::name) > 0 ||
      std::ranges::any_of(*project.ledger.events, was_read_there) ||
      project.settings_sha256s.contains(sha256) ||
      std::ranges::count(*project.ledger.events, sha256, &Event::sha256) > 0 ||
      (std::ranges::any_of(inputs, may_have_it) &&
       holds_scans(output, {.encoding = project.scan_options.encoding})))
    throw would_be_lost(output);
}

std::optional<ScanPreview> preview_inputs(std::span<const std::filesystem::path> inputs,
                                          const ScanOptions& options, const std::stop_token& stop) {
  constexpr std::size_t most_tried = 20;
  std::vector<std::filesystem::path> files = scan_files_of(inputs);
  // A pipe could not be read a second time.
  std::erase_if(files, [](const std::filesystem::path& file) {
    std::error_code absent;
    return is_project_path(file) || !std::filesystem::is_regular_file(file, absent);
  });
  // In a folder, other files are likelier to be something else.
  const auto is_meant = [&](const std::filesystem::path& file) {
    return std::ranges::count(inputs, file) > 0 || is_read_from(file.parent_path(), file, options);
  };
  std::optional<ScanPreview> first;
  for (const std::filesystem::path& file : std::span(files).first(std::min(files.size(), most_tried))) {
    if (!is_meant(file)) continue;
    ScanPreview preview = preview_file(file, options, stop);
    if (!preview.fault.empty()) return preview;
    if (!first) first = std::move(preview);
  }
  return first || files.empty() ? first : preview_file(files.front(), options, stop);
}

Project generate_project(const LotRecipe& recipe) {
  return new_project(generate_lot(recipe),
                     fmt::format("generated {} lot, seed {}", name_of(recipe.model), recipe.seed),
                     nominal_wall_mm(recipe.model));
}

}  // namespace pipefit
