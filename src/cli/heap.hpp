#pragma once

namespace pipefit {

/// Puts the main thread's next 256 MiB on huge pages, where the system has them and addresses are not
/// rationed. Planning a large lot reads its graphs at random, and with small pages much of its time goes on
/// translating addresses. Freed memory is then kept, which suits a command but not a window.
void prefer_huge_pages();

}  // namespace pipefit
