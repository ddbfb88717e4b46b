#include "io/table/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <utility>

#include "io/output_file.hpp"
#include "io/table/parallel_rows.hpp"
#include "io/table/text_file.hpp"

namespace pipefit {
namespace {

class TextSource final : public Source {
 public:
  explicit TextSource(std::unique_ptr<TextFile> file) : file_(std::move(file)), start_(file_->next()) {}

  Kind kind() const override { return Kind::text; }
  std::size_t views() const override { return separators.size(); }
  std::unique_ptr<RowStream> peek(std::size_t view) const override {
    return std::make_unique<RowReader>(
        file_->name(), separators[view],
        [text = std::string_view(start_)]() mutable { return std::exchange(text, {}); });
  }
  std::unique_ptr<RowStream> read(std::size_t view) override {
    return std::make_unique<ParallelRows>(file_->name(), separators[view],
                                          [this, start = std::string_view(start_)]() mutable {
                                            return start.empty() ? next_piece() : std::exchange(start, {});
                                          });
  }
  std::string_view text() const override { return start_; }
  std::string sha256() override {
    if (ahead_.valid()) ahead_.wait();
    return file_->sha256();
  }

 private:
  /// A file of several pieces is read and summed one piece ahead, on another thread.
  std::string_view next_piece() {
    piece_ = ahead_.valid() ? ahead_.get() : std::string(file_->next());
    if (!piece_.empty())
      ahead_ = std::async(std::launch::async | std::launch::deferred,
                          [this] { return std::string(file_->next()); });
    return piece_;
  }

  std::unique_ptr<TextFile> file_;
  std::string start_;  ///< The first piece of the text.
  std::string piece_;
  std::future<std::string> ahead_;  ///< Last, so that it is waited for first.
};

struct OtherFormat {
  std::string_view extension, start, name;
};

constexpr auto other_formats = std::to_array<OtherFormat>({{".pcd", "# .PCD", "a PCD point cloud"},
                                                           {".las", "LASF", "a LAS point cloud"},
                                                           {".laz", "LASF", "a LAS point cloud"},
                                                           {".e57", "ASTM-E57", "an E57 point cloud"},
                                                           {".stl", "", "an STL mesh"},
                                                           {".obj", "", "an OBJ mesh"}});

}  // namespace

bool is_of_other_format(const std::filesystem::path& path) {
  return std::ranges::count(other_formats, extension_of(path), &OtherFormat::extension) > 0;
}

std::unique_ptr<Source> open_source(const std::filesystem::path& path, const std::string& encoding) {
  auto file = std::make_unique<TextFile>(path, encoding);
  const std::string_view start = file->first_bytes();
  if (start.starts_with("PK\x03\x04")) return open_workbook(path, *file);
  if (start.starts_with("\xD0\xCF\x11\xE0"))
    throw InputError(
        fmt::format("{} is an old .xls workbook, or has a password: save it as .xlsx, .ods or CSV, with none",
                    file->name()));
  if (start.starts_with("SQLite format"))
    throw InputError(fmt::format("{} is a database, and a project must end in .pipefit", file->name()));
  if (start.starts_with("ply\n") || start.starts_with("ply\r")) return open_ply(*file);
  const bool is_stl =
      start.starts_with("solid") && start.substr(0, 500).find("facet normal") != std::string_view::npos;
  for (const OtherFormat& other : other_formats)
    if (other.extension == (is_stl ? ".stl" : extension_of(path)) ||
        (!other.start.empty() && start.starts_with(other.start)))
      throw InputError(
          fmt::format("{} is {}, which pipefit does not read: export the bore's points as PLY, or as "
                      "text with x, y and z",
                      file->name(), other.name));
  return std::make_unique<TextSource>(std::move(file));
}

}  // namespace pipefit
