#pragma once

// Scans as text, for the tests to spoil and read.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <string>

#include "io/scan/read_survey.hpp"
#include "project/project.hpp"
#include "support/error_of.hpp"
#include "support/temp_dir.hpp"

namespace pipefit::testing {

constexpr double radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}

/// A bore that is not its own mirror image, and whose least-squares circle is centred on the origin.
inline double lopsided(double degrees, int variety = 0) {
  const double angle = radians(degrees);
  return 140 + 0.7 * std::cos(2 * angle + 1 + 0.1 * variety) + 0.3 * std::cos(3 * angle + 0.4) +
         0.15 * std::sin(5 * angle + variety);
}

/// The radius at an angle in degrees.
using Shape = std::function<double(double)>;

inline std::string wide_header(int points) {
  std::string text = "pipe,end";
  for (int k = 0; k < points; ++k) text += ",r" + std::to_string(k);
  return text + '\n';
}

inline std::string wide_row(std::string text, int points, const Shape& shape) {
  for (int k = 0; k < points; ++k) text += fmt::format(",{:.4f}", shape(360.0 * k / points));
  return text + '\n';
}

/// The pipes A and B, one row per end, with `first` as A's North.
inline std::string wide_lot(int points, const Shape& first = [](double angle) { return lopsided(angle); }) {
  std::string text = wide_header(points) + wide_row("A,N", points, first);
  int variety = 0;
  for (const char* end : {"A,S", "B,N", "B,S"}) {
    ++variety;
    text += wide_row(end, points, [&](double angle) { return lopsided(angle, variety); });
  }
  return text;
}

inline Survey survey_of(std::string_view text, const ScanOptions& options = {}) {
  const TempDir folder;
  return read_survey(std::array{folder.write("scans.csv", text)}, options);
}

inline PreparedLot prepared_from(std::string_view text, const ScanOptions& options = {}) {
  return prepare_lot(survey_of(text, options), options);
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

inline std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

/// With the tally's.
inline std::string notes_of(const Survey& survey) {
  std::string text = joined(survey.notes);
  for (const auto& [topic, line] : survey.tally_notes) text += line + '\n';
  return text;
}

inline void expect_words(const std::string& text, std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words)
    EXPECT_NE(text.find(word), std::string::npos) << "no \"" << word << "\" in: " << text;
}

inline void expect_refusal(std::string_view scans, std::initializer_list<std::string_view> words,
                           const ScanOptions& options = {}) {
  expect_words(error_of([&] { prepared_from(scans, options); }), words);
}

}  // namespace pipefit::testing
