#include "job/recovery.hpp"

#include <fmt/format.h>
#include <glib.h>

#include <exception>
#include <utility>

#include "core/errors.hpp"

namespace pipefit {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_name = "unsaved.pipefit";

fs::path root() {
  return fs::path(g_get_user_state_dir()) / "pipefit" / "recovery";
}

}  // namespace

bool Recovery::Claim::take(const fs::path& path) {
  folder = path;
  lock = platform::lock_folder(path, platform::Waiting::never);
  return static_cast<bool>(lock);
}

void Recovery::Claim::remove() {
  if (!lock) return;
  // Without its project the folder is nobody's orphan. Windows cannot remove it while it is locked.
  std::error_code ignored;
  fs::remove(folder / file_name, ignored);
  lock.close();
  fs::remove_all(folder, ignored);
}

Recovery::Recovery() {
  find_orphan();
}

Recovery::~Recovery() {
  if (std::uncaught_exceptions() == 0) own_.remove();  // A fatal error is a crash too.
}

void Recovery::find_orphan() {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(root(), absent))
    if (fs::exists(entry.path() / file_name, absent) && orphan_.take(entry.path())) return;
}

std::optional<fs::path> Recovery::orphan() const {
  return orphan_.lock ? std::optional(orphan_.folder / file_name) : std::nullopt;
}

void Recovery::adopt_orphan() {
  own_.remove();
  own_ = std::exchange(orphan_, {});
}

void Recovery::discard_orphan() {
  orphan_.remove();
  find_orphan();
}

fs::path Recovery::own_path() {
  if (!own_.lock) {
    std::error_code reported_below;
    fs::create_directories(root(), reported_below);
    std::string pattern = (root() / "XXXXXX").string();
    if (g_mkdtemp(pattern.data()) == nullptr || !own_.take(pattern))
      throw MachineError(
          fmt::format("cannot keep a recovery copy in {}: save often, or set XDG_STATE_HOME to a "
                      "folder that can be written",
                      root().string()));
  }
  return own_.folder / file_name;
}

void Recovery::forget() {
  own_.remove();
}

}  // namespace pipefit
