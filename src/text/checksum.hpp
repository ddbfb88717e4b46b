#pragma once

#include <glib.h>

#include <string>
#include <string_view>

#include "text/owned.hpp"

namespace pipefit {

/// SHA-256.
class Checksum {
 public:
  void add(std::string_view bytes) {
    if (bytes.empty()) return;
    g_checksum_update(state_.get(), reinterpret_cast<const guchar*>(bytes.data()),
                      static_cast<gssize>(bytes.size()));
  }
  /// In hexadecimal. Nothing can be added afterwards.
  std::string finish() { return g_checksum_get_string(state_.get()); }

 private:
  Owned<GChecksum, g_checksum_free> state_{g_checksum_new(G_CHECKSUM_SHA256)};
};

}  // namespace pipefit
