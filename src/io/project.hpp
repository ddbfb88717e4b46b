#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/plan.hpp"
#include "io/output_file.hpp"
#include "io/prepared_lot.hpp"

namespace pipefit {

enum class Paper { a4, letter };

inline constexpr std::array<std::string_view, 2> paper_names{"a4", "letter"};

std::string_view name_of(Paper paper);
/// Throws InputError, listing the sizes.
Paper parse_paper(std::string_view name);

struct SheetOptions {
  Paper paper = Paper::a4;
  std::optional<double> tape_diameter_mm;  ///< The outside diameter. Without it the tape lies in the bore.

  friend bool operator==(const SheetOptions&, const SheetOptions&) = default;
};

/// A job's whole state. The scans and the lot are shared and never change, so a copy is a cheap snapshot.
struct Project {
  std::shared_ptr<const Survey> survey;
  ScanOptions scan_options;
  std::shared_ptr<const PreparedLot> prepared;  ///< Follows from the two above, and is not stored.
  SheetOptions sheet_options;
  std::optional<Plan> plan;

  const Lot& lot() const { return prepared->lot; }
};

/// Prepares the survey's lot; see prepare_lot().
Project new_project(Survey survey, const ScanOptions& options, const std::stop_token& stop = {});
/// A generated lot as it stands, bit for bit. `origin` says on the sheet where it came from.
Project new_project(const Lot& lot, const std::string& origin);

struct Remeasured {
  Project project;
  std::vector<End> replaced;
  std::vector<Pipe> added;
  std::string summary;  ///< The same in a sentence, for the user.
};

/// Puts fresh scans in place of a project's own, and adds the pipes that are new. The lot keeps its point
/// count and its pipes their indices. No weld of the plan keeps a figure from an old scan: one that is made
/// or set by hand is measured again at its rotation, any other takes its best rotation and is marked as
/// changed if that moves its mark. New pipes become spares, and the bound falls to 0 until the next plan.
/// Throws InputError if a fresh scan is bad.
Remeasured remeasure(const Project& project, Survey fresh, const std::stop_token& stop = {});

/// What is wrong with `plan` as a plan of `lot`, or nothing if it fits.
std::optional<std::string> plan_misfit(const Plan& plan, const Lot& lot);

bool is_project_path(const std::filesystem::path& path);
/// Throws InputError for a plan that does not fit the lot, which could not be reopened.
void write_project(OutputFile& file, const Project& project);

/// Writes and commits.
void save_project(OutputFile file, const Project& project);
/// Throws InputError for a damaged, foreign or newer file, and never changes it.
Project load_project(const std::filesystem::path& path, const std::stop_token& stop = {});

}  // namespace pipefit
