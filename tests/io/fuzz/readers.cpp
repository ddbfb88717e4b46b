// libFuzzer's entry to the readers of scans, tallies, zones and readings; scripts/fuzz builds and runs it.
// Any bytes must give a sound lot or an InputError.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "clean/prepared_lot.hpp"
#include "io/scan/preview.hpp"
#include "io/scan/read_survey.hpp"
#include "io/scan/readings_file.hpp"
#include "io/scan/zone_file.hpp"
#include "support/temp_dir.hpp"
#include "support/zip_file.hpp"

namespace {

using namespace pipefit;

void check(const Survey& survey, const ScanOptions& options) {
  const PreparedLot prepared = prepare_lot(survey, options);
  const Lot& lot = prepared.lot;
  const bool sound = lot.radii.size() == std::size_t{lot.ends()} * lot.points &&
                     std::ranges::all_of(lot.radii, [](float r) { return r > 0 && std::isfinite(r); });
  if (!sound) std::abort();
  for (End end; end.index < lot.ends(); ++end.index)
    if (raw_samples(survey, options, prepared, end).empty() ||
        (lot.has_outside(end) &&
         !(wall_of(lot, end).least_mm > 0 && std::isfinite(wall_of(lot, end).mean_mm))))
      std::abort();
}

}  // namespace

/// The first two bytes choose the options, and the rest is the file, or the XML inside a workbook.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const testing::TempDir folder;
  static const auto good = folder.write("good.csv",
                                        "pipe,end,r0_mm,r1,r2,r3,r4,r5,r6,r7\n"
                                        "P1,S,9,9,9,9,9,9,9,9\nP2,N,9,9,9,9,9,9,9,8\nP2,S,9,9,9,9,9,9,8,8\n");
  if (size < 2) return 0;
  const auto chosen = [&](int bit) { return (data[bit / 8] >> bit % 8 & 1) != 0; };
  const std::string bytes(reinterpret_cast<const char*>(data + 2), size - 2);
  const auto file =
      chosen(8) ? testing::write_zip(folder / "P1_N.csv", testing::xlsx_parts({{"One", bytes}}, bytes, bytes))
      : chosen(9) ? testing::write_zip(folder / "P1_N.csv", testing::ods_parts(bytes))
                  : folder.write("P1_N.csv", bytes);
  ScanOptions options{.clockwise = chosen(0) ? Clockwise::both : Clockwise::none, .as_measured = chosen(1)};
  options.skip_bad = chosen(2);
  if (chosen(3)) options.filter_upr = 3;
  if (chosen(4)) options.tally = file;
  if (chosen(10)) options.nominal_diameter_mm = 18;
  if (chosen(11)) options.depth_mm = 2;
  if (!chosen(7)) options.units = Unit::mm;
  if (chosen(15)) options.clockwise.reset();
  if (chosen(12))
    preview_file(file, {.columns = chosen(13) ? "angle=2,radius=R,length=2:ft,hilo=2,ignore=3" : ""}, {},
                 static_cast<TableKind>(data[0] >> 5 & 3));
  try {
    if (chosen(5) && chosen(6)) read_zones(file, {});
    if (chosen(5) && !chosen(6)) read_readings(file, {});
    const std::array inputs{good, file};
    check(read_survey(std::span(inputs).first(chosen(4) ? 1 : 2), options), options);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
