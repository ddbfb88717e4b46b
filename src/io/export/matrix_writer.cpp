#include "io/export/matrix_writer.hpp"

#include <fmt/format.h>

#include <bit>
#include <cassert>
#include <utility>

#include "io/export/tables.hpp"

namespace pipefit {
namespace {

constexpr std::string_view matrix_columns =
    "fixed_pipe,fixed_end,loose_pipe,loose_end,hilo_mm,rotation_deg,mark_deg";

std::string npy_header(std::uint64_t pairs) {
  static_assert(std::endian::native == std::endian::little);
  using namespace std::string_view_literals;
  // Version 1.0, with 118 bytes of description to bring the data to byte 128.
  return fmt::format("{}{:<117}\n", "\x93NUMPY\x01\x00\x76\x00"sv,
                     fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({},), }}", pairs));
}

}  // namespace

MatrixWriter::MatrixWriter(OutputFile file, const Lot& lot)
    : file_(std::move(file)),
      csv_(extension_of(file_.path()) != ".npy"),
      header_(csv_ ? fmt::format("{}{}\n", csv_start(lot), matrix_columns)
                   : npy_header(pair_count(lot.ends()))) {
  if (!csv_) return;
  for (End end; end.index < lot.ends(); ++end.index) end_fields_.push_back(end_fields(lot, end));
  for (std::uint32_t k = 0; k < lot.points; ++k) {
    const auto step = static_cast<Step>(k);
    step_fields_.push_back(
        fmt::format(",{:.7g},{:.7g}\n", rotation_deg(step, lot.points), mark_deg(step, lot.points)));
  }
}

void MatrixWriter::add(const Band& band) {
  if (band.rows.first == 0) {
    if (std::exchange(has_begun_, true)) file_.restart();
    pairs_left_ = pair_count(band.rows.ends);
    file_.write(header_);
  }
  assert(band.rows.first_pair() + pairs_left_ == pair_count(band.rows.ends));
  pairs_left_ -= band.rows.pairs();
  if (!csv_) {
    file_.write({reinterpret_cast<const char*>(band.hilo.data()), band.rows.pairs() * sizeof(float)});
    return;
  }
  std::string text;
  for (std::uint32_t i = band.rows.first; i < band.rows.last; ++i) {
    text.clear();
    for (std::uint32_t j = i + 1; j < band.rows.ends; ++j) {
      const Fit fit = band.at(i, j);
      text.append(end_fields_[i]).append(end_fields_[j]);
      append(text, fit.hilo);
      text += step_fields_[fit.step];
    }
    file_.write(text);
  }
}

void MatrixWriter::commit() {
  assert(pairs_left_ == 0);
  file_.commit();
}

}  // namespace pipefit
