#include "io/project/replacing.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <map>

#include "project/settings.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

/// Such as "job.old-2.pipefit".
fs::path free_name_beside(const fs::path& path, std::string_view tag) {
  for (int number = 1;; ++number) {
    fs::path name = fs::path(path).replace_extension(fmt::format(".{}-{}.pipefit", tag, number));
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

/// Whether the old project has a setting, other than a default, that the new one lacks.
bool has_other_settings(const Project& old, const Project& project) {
  const Settings was = settings_of(old), now = settings_of(project);
  return (!old.lift.empty() && old.lift != project.lift) ||
         std::ranges::any_of(all_settings(), [&](const Setting& setting) {
           return setting.differs(was, {}) && setting.differs(was, now);
         });
}

/// Whether the file has records from the yard, or settings or scans of its own. One that cannot be read may
/// have.
bool holds_more_than(const fs::path& path, const Project& project, const std::string& seal) try {
  const auto [old, origin] = load_project(path);
  const auto& inputs = project.survey->inputs;
  const auto is_lost = [&](const Input& input) {
    return std::ranges::count(inputs, input.sha256, &Input::sha256) == 0;
  };
  return origin.seal != seal && (old.has_yard_work() || has_other_settings(old, project) ||
                                 std::ranges::any_of(old.survey->inputs, is_lost));
} catch (const InUse&) {
  throw;
} catch (const InputError&) {
  return true;
}

fs::path keep_beside(const fs::path& path) {
  const Owned<GMappedFile, g_mapped_file_unref> old(g_mapped_file_new(path.c_str(), FALSE, nullptr));
  if (!old)
    throw MachineError(
        fmt::format("cannot read {} to keep a copy: choose another name", printable(path.string())));
  OutputFile copy(free_name_beside(path, "old"));
  copy.write({g_mapped_file_get_contents(old.get()), g_mapped_file_get_length(old.get())});
  copy.commit();
  return copy.path();
}

bool has_changed(const fs::path& path, const Origin& origin, const std::string& seal) try {
  const std::string present = read_seal(path);
  return present != origin.seal && present != seal;
} catch (const InUse&) {
  throw;
} catch (const InputError&) {
  return true;
}

}  // namespace

std::vector<std::string> commit_without_loss(std::span<OutputFile> files, const Project& project,
                                             const std::string& seal, const Origin& origin) {
  // A save replaces its file, so savers take turns by the folder, and in one order. Where a file system has
  // no such locks, the checks still hold for all but the instant before the commit.
  std::map<fs::path, Owned<DIR, closedir>> folders;
  for (const OutputFile& file : files)
    if (is_project_path(file.path())) folders.try_emplace(file.target().parent_path());
  for (auto& [path, folder] : folders)
    if (folder.reset(opendir(path.c_str())); folder) flock(dirfd(folder.get()), LOCK_EX);

  std::vector<std::string> notes;
  for (const OutputFile& file : files) {
    const fs::path& path = file.path();
    if (!is_project_path(path) || !fs::is_regular_file(path) || fs::is_empty(path)) continue;
    if (file.target() == origin.path && has_changed(path, origin, seal))
      throw InputError(fmt::format(
          "{} was changed by another program after it was opened here, so nothing was saved: "
          "make this change again on the file as it is now, or save under another name, such as {}",
          printable(path.string()), printable(free_name_beside(path, "copy").string())));
    if (file.target() != origin.path && holds_more_than(path, project, seal))
      notes.push_back(fmt::format("{} held other work, which is kept as {}", printable(path.string()),
                                  printable(keep_beside(path).string())));
  }
  for (OutputFile& file : files) file.commit();
  return notes;
}

}  // namespace pipefit
