#pragma once

namespace pipefit::testing {

/// The longest property tests divide their seeds by this, and so the counts of cases that they must meet.
/// Under the address sanitizer each seed takes six times as long, and the plain build has run them all.
#ifdef __SANITIZE_ADDRESS__
inline constexpr int thinning = 4;
#else
inline constexpr int thinning = 1;
#endif

}  // namespace pipefit::testing
