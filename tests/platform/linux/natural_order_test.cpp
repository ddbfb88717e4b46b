#include "text/natural_order.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <string>
#include <vector>

namespace pipefit::testing {
namespace {

// Stored projects were racked, and their folders read, in the order of the C library of Linux.
TEST(NaturalOrder, IsThatOfStrverscmpForEveryShortName) {
  std::vector<std::string> names{""};
  for (std::size_t at = 0; names[at].size() < 4; ++at)
    for (const char letter : {'0', '1', '9', '-', 'a', '\xC3'}) names.push_back(names[at] + letter);
  for (const std::string& a : names)
    for (const std::string& b : names)
      ASSERT_TRUE((compare_naturally(a, b) <=> 0) == (strverscmp(a.c_str(), b.c_str()) <=> 0))
          << a << ", " << b;
}

}  // namespace
}  // namespace pipefit::testing
