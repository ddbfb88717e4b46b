#include "io/scan/scan_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "io/scan/skim.hpp"
#include "io/table/cells.hpp"
#include "io/table/table.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

/// No length or angle comes near it, and sums of squares stay finite below it.
constexpr double largest_value = 1e7;

/// Within this a float resolves a micrometre. Values there are floats, as in every release.
constexpr double near_origin_mm = 8192;

/// What well-logging and laser-sensor software writes for "no reading".
bool is_dropout_code(float value) {
  return value == -999.25F || value == -524288.0F;
}

bool is_clockwise(Side side, std::optional<Clockwise> ends) {
  return ends == Clockwise::both || ends == (side == Side::north ? Clockwise::north : Clockwise::south);
}

void spoil(Scan& scan, std::string fault) {
  if (scan.fault.empty()) scan = {.source = scan.source, .fault = std::move(fault)};
}

}  // namespace

/// One file on its way into the survey.
class ScanReader::File {
 public:
  File(ScanReader& reader, const std::filesystem::path& path)
      : reader_(reader), table_(path, reader.options_.encoding), path_(path), number_(++reader.files_) {}

  /// Two bare columns count only in a file that is named after an end, or that the user named.
  bool holds_scans(bool bare_columns) {
    return table_.find_header(describes_scans) || (bare_columns && table_.find_bare_columns());
  }

  bool names_its_ends() const { return layout_.pipe && layout_.end; }

  [[noreturn]] void refuse_as_unknown() {
    throw InputError(
        fmt::format("{}: no scans found: {}. The header must be pipe,end,r0,r1,... or "
                    "pipe,end,angle_deg,radius_mm or pipe,end,x_mm,y_mm, or the last two of these "
                    "columns in a file named like P0001_N.csv",
                    table_.file().name(), table_.describe_start()),
        "encoding");
  }

  /// Gives the checksum.
  std::string read_rows() {
    const std::string header_at = table_.where();
    Row row = table_.next();
    at([&]() -> const std::string& { return header_at; }, [&] { choose_layout(); });
    if (row.empty()) throw InputError(header_at + ": there are no scans below the header");
    for (; !row.empty(); row = table_.next()) {
      throw_if_cancelled(reader_.stop_);
      at([&] { return table_.where(); }, [&] { add(row); });
    }
    if (const std::string& guessed = table_.file().guessed_encoding(); !guessed.empty())
      reader_.guessed_encodings_.push_back(fmt::format("{} as {}", table_.file().name(), guessed));
    reader_.overruled_units_ |= layout_.overruled_units;
    return table_.file().sha256();
  }

 private:
  /// Puts the place in front of any error from `work`.
  template <typename Place, typename Work>
  static void at(Place place, Work work) {
    try {
      work();
    } catch (InputError& error) {
      error.locate(place());
      throw;
    }
  }

  void choose_layout() {
    layout_ = layout_of(table_.header(), reader_.options_);

    if (names_its_ends()) return;
    named_ = end_named_by(path_);
    if (!named_)
      throw InputError(
          "nothing says which end this is: add columns pipe and end, or name the file like "
          "P0001_N.csv");
  }

  End end_in(Row row) {
    const std::string_view pipe = layout_.pipe ? field(row, *layout_.pipe) : std::string_view();
    const std::string_view side = layout_.end ? field(row, *layout_.end) : std::string_view();
    if (last_end_ && pipe == last_pipe_ && side == last_side_) return *last_end_;
    const auto parsed = layout_.end ? parse_side(side) : named_->side;
    if (!parsed) {
      table_.check_width(row);
      throw InputError(fmt::format("the end is {}, but must be N or S, North or South, A or B, or 1 or 2",
                                   side.empty() ? "empty" : quote(side)));
    }
    last_end_ = reader_.end_of({layout_.pipe ? parse_pipe_name(pipe) : named_->pipe, *parsed});
    last_pipe_ = pipe;
    last_side_ = side;
    return *last_end_;
  }

  void add(Row row) {
    const End end = end_in(row);
    Scan& scan = reader_.survey_.scan(end);
    if (!scan.fault.empty()) return;
    if (scan.size() == limits::max_samples_per_end && layout_.form != Scan::Form::even)
      throw LimitError(too_many_samples(reader_.survey_.pipes[end.pipe()].name, end.side()));
    try {
      std::uint32_t& file = reader_.file_of_end_[end.index];
      if (file == 0)
        scan = {.form = layout_.form, .source = table_.where(), .input = reader_.input_};
      else if (file != number_ || layout_.form == Scan::Form::even)
        throw InputError(
            fmt::format("the end was already scanned in {}; remove one of the two", scan.source));
      file = number_;
      table_.check_width(row);
      if (layout_.form == Scan::Form::even)
        add_radii(row, scan);
      else
        add_sample(row, scan);
    } catch (const InputError& error) {
      spoil(scan, fmt::format("{}: {}", table_.where(), error.what()));
    }
  }

  /// In mm or degrees; NaN for a dropout.
  float value_in(Row row, ScanLayout::Value place) {
    const std::string_view text = field(row, place.column);
    const auto value = numbers_.parse<float>(text);
    if (value && is_dropout_code(*value)) return NAN;
    if (!value || std::abs(*value * place.scale) > largest_value)
      throw InputError(fmt::format("{} under {} is {}: correct it, or empty the cell to make it a dropout",
                                   quote(text), quote(table_.header().columns[place.column].name),
                                   value ? "far too large" : "not a finite number"));
    return static_cast<float>(*value * place.scale);
  }

  double coordinate_in(Row row, ScanLayout::Value place) {
    const float value = value_in(row, place);
    return std::abs(value) > near_origin_mm ? *numbers_.parse<double>(row[place.column]) * place.scale
                                            : value;
  }

  float radius_in(Row row, ScanLayout::Value place) {
    const float radius = value_in(row, place);
    if (radius < 0)
      throw InputError(
          fmt::format("the radius {} is negative: export whole radii, not deviations from nominal; x and y "
                      "need the header x_mm,y_mm",
                      quote(row[place.column])));
    return radius == 0 ? NAN : radius;
  }

  void add_radii(Row row, Scan& scan) {
    scan.radii.reserve(layout_.values.size());
    for (const ScanLayout::Value place : layout_.values) {
      if (place.column >= row.size())
        throw InputError(
            fmt::format("the row stops after {} of the header's {} fields: it is cut short, or has "
                        "fewer points and belongs under a header of its own",
                        row.size(), table_.header().columns.size()));
      scan.radii.push_back(radius_in(row, place));
    }
  }

  void add_sample(Row row, Scan& scan) {
    if (layout_.form == Scan::Form::polar) {
      scan.angles.push_back(value_in(row, layout_.values[0]));
      scan.radii.push_back(radius_in(row, layout_.values[1]));
      return;
    }
    const Point at{coordinate_in(row, layout_.values[0]), coordinate_in(row, layout_.values[1])};
    scan.points.push_back({at.x, at.x == 0 && at.y == 0 ? NAN : at.y});
  }

  ScanReader& reader_;
  Table table_;
  const std::filesystem::path& path_;
  std::uint32_t number_;
  ScanLayout layout_;
  std::optional<EndName> named_;
  NumberParser numbers_;
  // An end's rows mostly come together, so the last one's names are kept.
  std::optional<End> last_end_;
  std::string last_pipe_;
  std::string last_side_;
};

End ScanReader::end_of(const EndName& name) {
  const auto [entry, fresh] = pipes_.try_emplace(name.pipe, static_cast<Pipe>(pipes_.size()));
  if (fresh) {
    if (pipes_.size() > limits::max_pipes) throw LimitError(too_many_pipes(name.pipe));
    survey_.pipes.push_back({name.pipe});
    file_of_end_.resize(2 * pipes_.size());
  }
  return End::of(entry->second, name.side);
}

std::string ScanReader::read(const std::filesystem::path& path) {
  File file(*this, path);
  if (!file.holds_scans(true)) file.refuse_as_unknown();
  return file.read_rows();
}

std::optional<std::string> ScanReader::read_found(const std::filesystem::path& path) {
  const auto named = end_named_by(path);
  if (!named) {
    if (File file(*this, path); file.holds_scans(false)) return file.read_rows();
    pass_over(path);
    return std::nullopt;
  }
  std::optional<File> file;
  try {
    file.emplace(*this, path);
    if (!file->holds_scans(true)) file->refuse_as_unknown();
    return file->read_rows();
  } catch (const LimitError&) {
    throw;
  } catch (const InputError& error) {
    if (file && file->names_its_ends()) throw;  // Such as batch_2.csv, which only looks like one end.
    spoil(survey_.scan(end_of(*named)), error.what());
    return std::nullopt;
  }
}

bool ScanReader::would_read(const std::filesystem::path& path) {
  return end_named_by(path) || File(*this, path).holds_scans(false);
}

void ScanReader::pass_over(const std::filesystem::path& path) {
  passed_over_.push_back(printable(path.filename().string()));
}

Survey ScanReader::finish() && {
  for (End end; end.index < file_of_end_.size(); ++end.index) {
    Scan& scan = survey_.scan(end);
    if (is_clockwise(end.side(), options_.clockwise)) scan.mirror();
    scan.angles.shrink_to_fit();
    scan.points.shrink_to_fit();
    scan.radii.shrink_to_fit();
  }
  if (!guessed_encodings_.empty())
    survey_.notes.push_back(
        fmt::format("read {}; if names look wrong, give --encoding", listed(guessed_encodings_, 3)));
  if (overruled_units_)
    survey_.notes.push_back(
        fmt::format("--units {} overruled the unit in a header", name_of(*options_.units)));
  if (!passed_over_.empty())
    survey_.notes.push_back(fmt::format("found no scans in {}", listed(passed_over_, 10)));
  return std::move(survey_);
}

}  // namespace pipefit
