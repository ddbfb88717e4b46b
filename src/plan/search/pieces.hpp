#pragma once

// Between a string and the searches, which order pieces: single pipes, and sections of made welds. The
// section that a string starts with is not among them. Its free end is their anchor.

#include "core/rules.hpp"
#include "plan/search/stock.hpp"

namespace pipefit::planning {

Stock stock_of(const Rules& rules, PairSource& pairs, Effort& effort,
               std::size_t at_hand = PairSource::partners_at_hand);

/// The pieces that make up a string of so many pipes.
std::uint32_t pieces_in(const Rules& rules, std::uint32_t pipes);

Order order_of(const Stock& stock, std::span<const End> entries);

/// Any sections must lie the right way round.
Entries entries_of(const Rules& rules, const Stock& stock, const Order& order);

/// With every weld that is not made at its best mark, and no stalks yet.
String string_of(const Rules& rules, const Stock& stock, const Order& order);

}  // namespace pipefit::planning
