#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/output_file.hpp"
#include "io/owned.hpp"

namespace pipefit {

/// The database is not what its schema promises.
struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A value on its way into a table; std::monostate is NULL.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string_view, std::span<const float>>;

/// The rows of one table, in the order in which they went in. A value of the wrong type throws Damaged.
class Cursor {
 public:
  /// Moves to the next row, if there is one.
  bool next();

  // Each of these takes the row's next column.
  std::uint32_t count();
  bool flag() { return count() != 0; }
  /// Finite.
  double real();
  /// Valid UTF-8.
  std::string text();
  std::vector<float> floats();
  /// Takes the column only if it is NULL.
  bool null();
  /// A type code, and then the value's bytes or digits: something to checksum. Empty past the last column.
  std::string spelling();

 private:
  friend class Database;
  explicit Cursor(sqlite3_stmt* statement) : statement_(statement) {}

  int take(int type);
  std::string_view bytes(int column) const;

  Owned<sqlite3_stmt, sqlite3_finalize> statement_;
  int column_ = 0;
};

/// SQLite's errors become Damaged, or MachineError where memory ran out.
class Database {
 public:
  /// An empty one in memory.
  Database();
  /// Read-only.
  explicit Database(const std::filesystem::path& path);

  void execute(const std::string& sql);
  void insert(std::string_view table, std::initializer_list<Cell> row);
  Cursor rows_of(std::string_view table) const;
  void write_to(OutputFile& file) const;

 private:
  void open(const char* name, int flags);
  Cursor prepare(const std::string& sql) const;

  Owned<sqlite3, sqlite3_close_v2> handle_;
};

}  // namespace pipefit
