#pragma once

// Users' words, and pieces of messages.

#include <span>
#include <string>
#include <string_view>

namespace pipefit {

/// Valid UTF-8 with no control characters, whatever the bytes were.
std::string printable(std::string_view bytes);
/// Printable, shortened and in quotes, for a message.
std::string quote(std::string_view bytes);
/// A word with its case, spacing and punctuation taken out: "Radius (µm)" gives "radiusum".
std::string keyword(std::string_view text);
/// The fewest bytes to put in, take out or replace that make one word of the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// A message may start with an option's or a file's name, which stays as it is.
std::string capitalised(std::string text);

/// "1 pipe", "2 pipes".
std::string counted(std::size_t count, std::string_view noun);
/// "a, b, c and 7 more".
std::string listed(std::span<const std::string> items, std::size_t most);

}  // namespace pipefit
