// A project is built in memory and written like any other output, so a save is as atomic as OutputFile.

#include "io/project/project_file.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "io/project/format_1/reader.hpp"
#include "io/project/migration.hpp"
#include "io/project/tables.hpp"
#include "platform/files.hpp"
#include "project/fault.hpp"
#include "project/machining.hpp"
#include "project/settings.hpp"
#include "text/owned.hpp"
#include "text/phrases.hpp"
#include "text/utf8.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t application_id = 0x50464954;  // "PFIT"
constexpr std::uint32_t format_version = 3;
constexpr int patience_ms = 3000;  ///< With another program's lock.

/// Another program holds the file.
struct InUse : InputError {
  using InputError::InputError;
};

/// Reads SQLite's file header directly: opening another program's database could leave files beside it.
void check_identity(const fs::path& path, const std::string& name) {
  const Owned<std::FILE, std::fclose> file(platform::open_to_read(path));
  if (!file) throw InputError(fmt::format("cannot open {}: {}; check the path", name, std::strerror(errno)));
  std::array<unsigned char, 100> header{};
  const bool whole = std::fread(header.data(), header.size(), 1, file.get()) == 1;
  const auto word_at = [&](std::size_t offset) {
    std::uint32_t word = 0;
    for (const unsigned char byte : std::span(header).subspan(offset, 4)) word = word << 8 | byte;
    return word;
  };
  if (!whole || std::memcmp(header.data(), "SQLite format 3", 16) != 0 || word_at(68) != application_id)
    throw InputError(fmt::format(
        "{} is not a pipefit project, or its start is damaged: open the scans or a backup", name));
  if (word_at(60) > format_version)
    throw InputError(
        fmt::format("{} has format version {}, and this pipefit reads only up to {}: use a newer pipefit",
                    name, word_at(60), format_version));
}

void refuse_if_out_of_memory(const SQLite::Exception& error) {
  if (error.getErrorCode() == SQLITE_NOMEM || error.getErrorCode() == SQLITE_FULL)
    throw MachineError(
        "the project does not fit in this machine's memory: close other programs, or split the lot");
}

/// The name of SQLite's usual file system, freed of its limit of 512 bytes to a path.
const char* with_long_paths() {
  static sqlite3_vfs system = *sqlite3_vfs_find(nullptr);
  static std::once_flag registered;
  std::call_once(registered, [] {
    system.zName = "long-paths";
    system.mxPathname = std::max(system.mxPathname, 4096);
    sqlite3_vfs_register(&system, 0);
  });
  return system.zName;
}

/// Calls `read` on one unchanging state of the file, and explains what it throws.
template <typename Read>
auto reading(const fs::path& path, const Read& read) {
  const std::string name = printable(path.string());
  const auto damaged = [&](const std::exception& cause) {
    return InputError(fmt::format("{} is damaged ({}): open a backup, or plan again from the scans", name,
                                  printable(cause.what())));
  };
  check_identity(path, name);
  try {
    // An absolute path cannot be mistaken for a URI.
    SQLite::Database database(platform::real_path(path).string(), SQLite::OPEN_READONLY, patience_ms,
                              with_long_paths());
    // A view in a table's place could run for ever.
    sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    database.exec("PRAGMA temp_store = MEMORY; BEGIN");
    return read(database, database.execAndGet("SELECT sha256 FROM seal").getString());
  } catch (const SQLite::Exception& error) {
    refuse_if_out_of_memory(error);
    if (error.getErrorCode() == SQLITE_BUSY)
      throw InUse(fmt::format("{} is in use by another program: let that finish, and try again", name));
    throw damaged(error);
  } catch (const InputError& error) {
    throw damaged(error);
  }
}

void check_project(const Project& project) {
  if (const auto fault = find_fault(project))
    throw InputError("the plan does not fit the scans and the ledger: " + *fault);
}

/// Such as "job.old-2.pipefit".
fs::path free_name_beside(const fs::path& path, std::string_view tag) {
  for (int number = 1;; ++number) {
    fs::path name = fs::path(path).replace_extension(fmt::format(".{}-{}.pipefit", tag, number));
    if (!fs::exists(fs::symlink_status(platform::real_path(name)))) return name;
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
  const Origin origin = load_project(path);
  const Project& old = *origin.project;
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
  const Owned<GMappedFile, g_mapped_file_unref> old(g_mapped_file_new(path.string().c_str(), FALSE, nullptr));
  if (!old)
    throw MachineError(
        fmt::format("cannot read {} to keep a copy: choose another name", printable(path.string())));
  OutputFile copy(free_name_beside(path, "old"));
  copy.write({g_mapped_file_get_contents(old.get()), g_mapped_file_get_length(old.get())});
  copy.commit();
  return copy.path();
}

/// By reading it: Windows's C library misreports the size of links, and the presence of some paths.
bool may_have_bytes(const fs::path& path) {
  const Owned<std::FILE, std::fclose> file(platform::open_to_read(path));
  return file ? std::fgetc(file.get()) != EOF || std::ferror(file.get()) != 0 : errno != ENOENT;
}

bool has_changed(const fs::path& path, const Origin& origin) try {
  const std::string present =
      reading(path, [](SQLite::Database& /*database*/, const std::string& claimed) { return claimed; });
  return present != origin.seal;
} catch (const InUse&) {
  throw;
} catch (const InputError&) {
  return true;
}

}  // namespace

bool is_project_path(const fs::path& path) {
  return extension_of(path) == ".pipefit";
}

std::string write_project(OutputFile& file, const Project& project) try {
  check_project(project);
  SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
  database.exec(
      fmt::format("PRAGMA page_size = 1024; PRAGMA application_id = {}; PRAGMA user_version = {}; BEGIN",
                  application_id, format_version));
  tables::write(database, project);
  std::string seal = tables::seal_of(database, {});
  database.exec(fmt::format("CREATE TABLE seal (sha256 TEXT); INSERT INTO seal VALUES ('{}'); COMMIT", seal));
  sqlite3_int64 size = 0;
  const Owned<unsigned char, sqlite3_free> image(sqlite3_serialize(database.getHandle(), "main", &size, 0));
  if (!image) throw SQLite::Exception("out of memory", SQLITE_NOMEM);
  file.write({reinterpret_cast<const char*>(image.get()), static_cast<std::size_t>(size)});
  return seal;
} catch (const SQLite::Exception& error) {
  refuse_if_out_of_memory(error);
  throw;
}

Origin load_project(const fs::path& path, const std::stop_token& stop) {
  return reading(path, [&](SQLite::Database& database, const std::string& seal) {
    const int format = database.execAndGet("PRAGMA user_version").getInt();
    const bool first = format <= 1;
    if (seal != (first ? format_1::seal_of : tables::seal_of)(database, stop))
      throw InputError("its contents do not match their checksum");
    if (format == 2) present_format_2(database);
    Project project = first ? format_1::read(database, stop) : tables::read(database, stop);
    if (format < 3) complete_old_project(project, first ? 1 : 2);
    check_project(project);
    apply_cuts(project);
    if (project.plan) {  // The file's bound is for the file's plan.
      project.plan->bound.rules = std::make_shared<const Rules>(project.rules(project.plan->options));
      project.plan->bound.pipes = project.plan->string.size();
    }
    return Origin{platform::real_path(path), seal, std::move(project)};
  });
}

std::vector<std::string> commit_without_loss(std::span<OutputFile> files, const Project& project,
                                             const std::string& seal, const Origin& origin) {
  // A save replaces its file, so savers take turns by the folder, and in one order. Where a file system has
  // no such locks, the checks still hold for all but the instant before the commit.
  std::map<fs::path, platform::Handle> folders;
  for (const OutputFile& file : files)
    if (is_project_path(file.path())) folders.try_emplace(file.target().parent_path());
  for (auto& [path, lock] : folders) lock = platform::lock_folder(path, platform::Waiting::for_its_turn);

  std::vector<std::string> notes;
  for (const OutputFile& file : files) {
    const fs::path& path = file.path();
    if (!is_project_path(path) || file.target().empty() || !may_have_bytes(file.target())) continue;
    if (file.target() == origin.path && has_changed(path, origin))
      throw Overtaken(fmt::format(
          "{} was changed by another program after it was opened here, so nothing was saved: "
          "make this change again on the file as it is now, or save under another name, such as {}",
          printable(path.string()), printable(free_name_beside(path, "copy").string())));
    if (file.target() != origin.path && holds_more_than(path, project, seal))
      notes.push_back(fmt::format("{} held other work, which is kept as {}", printable(path.string()),
                                  printable(keep_beside(path).string())));
  }
  for (const bool is_project : {true, false})
    for (OutputFile& file : files)
      if (is_project_path(file.path()) == is_project) file.commit();
  return notes;
}

}  // namespace pipefit
