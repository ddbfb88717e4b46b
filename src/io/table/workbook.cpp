#include "io/table/workbook.hpp"

#include <fmt/format.h>

#include "io/table/workbook_parts.hpp"

namespace pipefit {
namespace {

class Workbook final : public Source {
 public:
  Workbook(Sheets sheets, std::string sha256) : sheets_(std::move(sheets)), sha256_(std::move(sha256)) {}

  Kind kind() const override { return Kind::workbook; }
  std::size_t views() const override { return sheets_.size(); }
  std::unique_ptr<RowStream> peek(std::size_t view) const override { return sheets_.rows(view); }
  std::string sheet(std::size_t view) const override { return sheets_.name(view); }
  std::string sha256() override { return sha256_; }

 private:
  Sheets sheets_;
  std::string sha256_;
};

Sheets sheets_of(const std::filesystem::path& path) {
  const Package package(path);
  if (!package.has("xl/workbook.xml") && !package.has("content.xml"))
    throw InputError("this archive is not an .xlsx or .ods workbook: unpack it, or save it as one of those");
  Sheets sheets = package.has("content.xml") ? read_ods(package) : read_xlsx(package);
  if (sheets.size() == 0) throw InputError("the workbook has no sheets");
  return sheets;
}

}  // namespace

std::unique_ptr<Source> open_workbook(const std::filesystem::path& path, TextFile& file) try {
  Sheets sheets = sheets_of(path);
  while (!file.next_bytes().empty()) {
  }
  return std::make_unique<Workbook>(std::move(sheets), file.sha256());
} catch (InputError& error) {
  error.locate(file.name());
  throw;
}

}  // namespace pipefit
