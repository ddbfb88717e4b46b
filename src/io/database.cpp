#include "io/database.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/errors.hpp"
#include "io/phrases.hpp"

namespace pipefit {
namespace {

static_assert(std::endian::native == std::endian::little, "blobs hold little-endian floats");

void check(int status, sqlite3* handle) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  if (status == SQLITE_NOMEM || status == SQLITE_FULL)
    throw MachineError(
        "the project does not fit in this machine's memory: close other programs, or split the lot");
  throw Damaged(printable(sqlite3_errmsg(handle)));
}

struct Binder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, place); }
  int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, place, value); }
  int operator()(double value) const { return sqlite3_bind_double(statement, place, value); }
  // A null pointer would bind NULL, not an empty value.
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, place, text.empty() ? "" : text.data(), text.size(), nullptr,
                               SQLITE_UTF8);
  }
  int operator()(std::span<const float> values) const {
    return values.empty()
               ? sqlite3_bind_zeroblob(statement, place, 0)
               : sqlite3_bind_blob64(statement, place, values.data(), values.size_bytes(), nullptr);
  }
};

}  // namespace

bool Cursor::next() {
  column_ = 0;
  const int status = sqlite3_step(statement_.get());
  check(status, sqlite3_db_handle(statement_.get()));
  return status == SQLITE_ROW;
}

int Cursor::take(int type) {
  if (sqlite3_column_type(statement_.get(), column_) != type) throw Damaged("a value has the wrong type");
  return column_++;
}

std::string_view Cursor::bytes(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {first, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

std::uint32_t Cursor::count() {
  const sqlite3_int64 value = sqlite3_column_int64(statement_.get(), take(SQLITE_INTEGER));
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max())
    throw Damaged("a count is out of range");
  return static_cast<std::uint32_t>(value);
}

double Cursor::real() {
  const double value = sqlite3_column_double(statement_.get(), take(SQLITE_FLOAT));
  if (!std::isfinite(value)) throw Damaged("a number is not finite");
  return value;
}

std::string Cursor::text() {
  return printable(bytes(take(SQLITE_TEXT)));
}

std::vector<float> Cursor::floats() {
  const std::string_view blob = bytes(take(SQLITE_BLOB));
  std::vector<float> values(blob.size() / sizeof(float));
  if (!values.empty()) std::memcpy(values.data(), blob.data(), values.size() * sizeof(float));
  return values;
}

bool Cursor::null() {
  const bool is_null = sqlite3_column_type(statement_.get(), column_) == SQLITE_NULL;
  column_ += is_null ? 1 : 0;
  return is_null;
}

std::string Cursor::spelling() {
  if (column_ == sqlite3_column_count(statement_.get())) return {};
  const int type = sqlite3_column_type(statement_.get(), column_);
  // SQLite's own digits for a real differ between its versions.
  const std::string value = type == SQLITE_FLOAT ? std::to_string(std::bit_cast<std::uint64_t>(real()))
                                                 : std::string(bytes(column_++));
  return std::to_string(type) + ' ' + std::to_string(value.size()) + ' ' + value;
}

Database::Database() {
  open(":memory:", SQLITE_OPEN_READWRITE);
}

Database::Database(const std::filesystem::path& path) {
  // An absolute path cannot be mistaken for a URI.
  open(std::filesystem::absolute(path).c_str(), SQLITE_OPEN_READONLY);
  // A view in a table's place could run for ever.
  check(sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr), handle_.get());
}

void Database::open(const char* name, int flags) {
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(name, &handle, flags, nullptr);
  handle_.reset(handle);
  check(status, handle);
}

Cursor Database::prepare(const std::string& sql) const {
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr), handle_.get());
  return Cursor(statement);
}

void Database::execute(const std::string& sql) {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr), handle_.get());
}

void Database::insert(std::string_view table, std::initializer_list<Cell> row) {
  std::string sql = "INSERT INTO " + std::string(table) + " VALUES (?";
  for (std::size_t i = 1; i < row.size(); ++i) sql += ",?";
  Cursor cursor = prepare(sql + ')');
  int place = 0;
  for (const Cell& cell : row)
    check(std::visit(Binder{cursor.statement_.get(), ++place}, cell), handle_.get());
  cursor.next();
}

Cursor Database::rows_of(std::string_view table) const {
  return prepare("SELECT * FROM " + std::string(table) + " ORDER BY rowid");
}

void Database::write_to(OutputFile& file) const {
  sqlite3_int64 size = 0;
  const Owned<unsigned char, sqlite3_free> image(sqlite3_serialize(handle_.get(), "main", &size, 0));
  check(image ? SQLITE_OK : SQLITE_NOMEM, handle_.get());
  file.write({reinterpret_cast<const char*>(image.get()), static_cast<std::size_t>(size)});
}

}  // namespace pipefit
