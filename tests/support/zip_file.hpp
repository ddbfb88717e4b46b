#pragma once

// Workbooks from the XML of their parts.

#include <fmt/format.h>
#include <zip.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace pipefit::testing {

using Parts = std::map<std::string, std::string>;

inline std::filesystem::path write_zip(const std::filesystem::path& path, const Parts& parts) {
  zipFile zip = zipOpen64(path.string().c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, bytes] : parts) {
    zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED, 1);
    zipWriteInFileInZip(zip, bytes.data(), static_cast<unsigned>(bytes.size()));
    zipCloseFileInZip(zip);
  }
  zipClose(zip, nullptr);
  return path;
}

/// `sheets` are names, with what goes inside <sheetData>.
inline Parts xlsx_parts(const std::vector<std::pair<std::string, std::string>>& sheets,
                        const std::string& strings = "", const std::string& styles = "") {
  Parts parts{{"xl/strings.xml", "<sst>" + strings + "</sst>"},
              {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"}};
  std::string links = R"(<Relationship Id="a" Type="x/sharedStrings" Target="strings.xml"/>)"
                      R"(<Relationship Id="b" Type="x/styles" Target="/xl/styles.xml"/>)";
  std::string names;
  for (const auto& [name, rows] : sheets) {
    links += fmt::format(R"(<Relationship Id="{0}" Type="x/worksheet" Target="{0}.xml"/>)", parts.size());
    names += fmt::format(R"(<sheet name="{}" r:id="{}"/>)", name, parts.size());
    const std::string part = fmt::format("xl/{}.xml", parts.size());
    parts[part] =
        R"(<?xml version="1.0"?><x:worksheet><x:sheetData>)" + rows + "</x:sheetData></x:worksheet>";
  }
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  parts["xl/workbook.xml"] = "<workbook><sheets>" + names + "</sheets></workbook>";
  return parts;
}

inline Parts ods_parts(const std::string& rows) {
  return {{"content.xml", R"(<office:document-content><table:table table:name="One">)" + rows +
                              "</table:table></office:document-content>"}};
}

}  // namespace pipefit::testing
