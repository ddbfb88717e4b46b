#include "project/project.hpp"

#include <algorithm>
#include <numeric>

#include "text/checksum.hpp"
#include "text/phrases.hpp"

namespace pipefit {

std::string_view name_of(Paper paper) {
  return name_in(paper_names, paper);
}

Paper parse_paper(std::string_view name) {
  return parse_name<Paper>(keyword(printable(name)), paper_names, "paper size");
}

PlanOptions Project::taped(PlanOptions options) const {
  options.angle_diameter_mm = 0;
  if (!options.has_lengths()) return options;
  std::vector<double> bores;
  for (const EndReport& end : prepared->ends) bores.push_back(end.diameter_mm);
  std::ranges::sort(bores);
  options.angle_diameter_mm = sheet_options.tape_diameter_mm.value_or(
      std::midpoint(bores[bores.size() / 2 - 1], bores[bores.size() / 2]));
  return options;
}

Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop) {
  auto prepared = std::make_shared<const PreparedLot>(prepare_lot(survey, options, stop));
  return {std::make_shared<const Survey>(std::move(survey)), options, std::move(prepared)};
}

Project new_project(const Lot& lot, const std::string& origin) {
  Checksum checksum;
  checksum.add({reinterpret_cast<const char*>(lot.radii.data()), lot.radii.size() * sizeof(float)});
  Survey survey{.inputs = {{origin, checksum.finish(), {0, today()}, Clockwise::none}}};
  for (End end; end.index < lot.ends(); ++end.index) {
    if (end.side() == Side::north) survey.pipes.push_back({lot.names[end.pipe()], lot.lengths_m[end.pipe()]});
    const Profile profile = lot.profile(end);
    survey.scan(end) = {
        .form = Scan::Form::even, .radii = {profile.begin(), profile.end()}, .source = origin};
    if (lot.has_outside(end))
      survey.scan(end).outside.assign(lot.outside_of(end).begin(), lot.outside_of(end).end());
  }
  return new_project(std::move(survey), {.as_measured = true});
}

}  // namespace pipefit
