#include "job/file_names.hpp"

#include <glib.h>

#include <algorithm>

#include "platform/files.hpp"
#include "text/owned.hpp"

namespace pipefit {

std::filesystem::path folder_of(const JobState& job) {
  const std::filesystem::path own =
      !job.project_path.empty() || job.inputs.empty() ? job.project_path : job.inputs.front();
  std::error_code absent;
  return own.empty() || std::filesystem::is_directory(own, absent)
             ? own
             : platform::real_path(own.has_parent_path() ? own.parent_path() : ".");
}

std::string named_for(const JobState& job, const std::string& words) {
  std::string name = job.is_job() && !job.name().empty() ? job.name() : "pipefit";
  if (!words.empty()) name += ' ' + words;
  std::ranges::replace_if(
      name,
      [](char letter) { return std::string_view(R"(/\:*?"<>|)").find(letter) != std::string_view::npos; },
      '-');
  return name.substr(std::min(name.find_first_not_of(".~"), name.size()));
}

std::filesystem::path project_path_for_issue(const JobState& job, const std::filesystem::path& folder) {
  std::filesystem::path path = job.project_path;
  std::error_code absent;
  for (int nth = 1; job.project_path.empty() && (nth == 1 || std::filesystem::exists(path, absent)); ++nth)
    path = folder / (named_for(job, nth == 1 ? "" : std::to_string(nth)) + ".pipefit");
  return path;
}

std::filesystem::path path_for_a_paper_to_open() {
  const std::filesystem::path folder = std::filesystem::path(g_get_user_cache_dir()) / "pipefit";
  std::filesystem::create_directories(folder);
  const Owned<char, g_free> name(g_uuid_string_random());
  return folder / fmt::format("{}.pdf", name.get());
}

}  // namespace pipefit
