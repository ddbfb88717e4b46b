#include "job/inputs.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "io/phrases.hpp"
#include "io/project_file.hpp"
#include "io/remeasure.hpp"
#include "plan/stalks.hpp"

namespace pipefit {
namespace {

void refuse_other_cleaning(const Project& project, const ScanOptions& wanted) {
  const ScanOptions& own = project.scan_options;
  const auto refuse_if = [](bool differs, std::string_view option) {
    if (differs)
      throw InputError(fmt::format(
          "--{} would change the profiles that this project's marks rest on; plan the scans afresh to use it",
          option));
  };
  refuse_if(wanted.as_measured && !own.as_measured, "as-measured");
  refuse_if(wanted.points && wanted.points != project.lot().points, "points");
  refuse_if(wanted.filter_upr && wanted.filter_upr != own.filter_upr, "filter-upr");
}

std::string ignored_reading(const ScanOptions& own, const ScanOptions& wanted) {
  const bool turns = wanted.clockwise && wanted.clockwise != own.clockwise.value_or(Clockwise::none);
  if (!turns && (!wanted.units || wanted.units == own.units)) return "";
  return fmt::format("--{} acts only on new scans, not on the project's own: plan those afresh to change it",
                     turns ? "clockwise" : "units");
}

/// New scans most likely come from the scanner that made the project's own.
ScanOptions reading_like(const ScanOptions& own, ScanOptions wanted) {
  if (!wanted.clockwise) wanted.clockwise = own.clockwise;
  wanted.default_unit = own.units.value_or(Unit::mm);
  wanted.tally.clear();  // It may name any of the project's pipes, so it comes afterwards.
  return wanted;
}

}  // namespace

Opened open_inputs(std::span<const std::filesystem::path> inputs, const ScanOptions& options,
                   const std::stop_token& stop) {
  std::vector<std::filesystem::path> projects;
  std::vector<std::filesystem::path> scans;
  for (const auto& input : inputs) (is_project_path(input) ? projects : scans).push_back(input);
  if (projects.empty())
    return {.project = new_project(read_survey(scans, options, stop), options, stop),
            .sources = sources_of(scans, options)};
  if (projects.size() > 1) throw InputError("two projects cannot be joined: give one, with any new scans");

  Project project = load_project(projects.front(), stop);
  refuse_other_cleaning(project, options);
  Opened opened = update_scans(std::move(project), scans, options, stop);
  opened.project_path = projects.front();
  if (scans.empty()) opened.ignored = ignored_reading(opened.project.scan_options, options);
  return opened;
}

Opened update_scans(Project project, std::span<const std::filesystem::path> scans, const ScanOptions& options,
                    const std::stop_token& stop) {
  std::string changes;
  if (!scans.empty()) {
    const ScanOptions reading = reading_like(project.scan_options, options);
    project.scan_options.skip_bad |= options.skip_bad;
    Remeasured news = remeasure(project, read_survey(scans, reading, stop), stop);
    project = std::move(news.project);
    changes = news.summary;
    if (reading.clockwise != options.clockwise)
      changes += fmt::format(", read with the project's --clockwise {}", name_of(*reading.clockwise));
  }
  if (!options.tally.empty()) {
    Survey survey = *project.survey;
    apply_tally(survey, options);
    project.prepared = std::make_shared<const PreparedLot>(prepare_lot(survey, project.scan_options, stop));
    project.survey = std::make_shared<const Survey>(std::move(survey));
    if (project.plan) cut_stalks(*project.plan, project.lot());
    changes += changes.empty() ? "took lengths from the tally" : ", and took lengths from the tally";
  }
  return {.project = std::move(project), .remeasured = changes, .sources = sources_of(scans, options)};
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
    if (!is_project_path(source) && is_read_from(source, output, options))
      throw InputError(fmt::format("{} is an input, and would be lost: choose another name for the output",
                                   printable(output.string())));
}

Project generate_project(const LotRecipe& recipe) {
  return new_project(generate_lot(recipe),
                     fmt::format("generated {} lot, seed {}", name_of(recipe.model), recipe.seed));
}

}  // namespace pipefit
