#pragma once

namespace pipefit {

/// Puts the main thread's next 256 MiB on huge pages, where the system has them to spare. Planning a large
/// lot reads its graphs at random, and with small pages much of its time goes on translating addresses.
void prefer_huge_pages();

}  // namespace pipefit
