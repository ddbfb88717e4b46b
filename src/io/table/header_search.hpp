#pragma once

// Where a table starts, among the first rows of one view.

#include <functional>
#include <optional>

#include "io/table/columns.hpp"
#include "io/table/glimpse.hpp"

namespace pipefit {

using Wanted = std::function<bool(const Header&)>;

struct Start {
  Header header;               ///< Its names are empty if the file has none.
  std::size_t first_line = 0;  ///< Of the header, in the glimpse.
  std::size_t data_line = 0;   ///< The first after it.
  std::size_t figures = 0;     ///< In a usual row. Only find_figures() counts them.
};

/// The first header that is wanted, of up to three rows. A few figures make a row a title, such as "Xpos 12
/// Ypos 40", unless it `may_have_figures`.
std::optional<Start> find_wanted(Glimpse& glimpse, const Wanted& wanted, bool may_have_figures);
/// Two columns of numbers with no header.
std::optional<Start> find_two_bare_columns(Glimpse& glimpse);
/// The rows with figures that fill most of the glimpse, under whatever names they have.
std::optional<Start> find_figures(Glimpse& glimpse);

/// Where spaces part both the names and their words: joins words until there is a name for each column of the
/// `rows`. If that cannot be done with certainty it blanks the names that may be misplaced, and gives false.
bool join_words(Header& header, std::span<const Glimpse::Line* const> rows, std::string_view text);

}  // namespace pipefit
