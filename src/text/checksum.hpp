#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nettle/sha2.h>

#include <array>
#include <string>
#include <string_view>

namespace pipefit {

/// SHA-256.
class Checksum {
 public:
  Checksum() { sha256_init(&state_); }

  void add(std::string_view bytes) {
    if (!bytes.empty())
      sha256_update(&state_, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  }
  /// In hexadecimal. Nothing can be added afterwards.
  std::string finish() {
    std::array<std::uint8_t, SHA256_DIGEST_SIZE> digest{};
    sha256_digest(&state_, digest.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  sha256_ctx state_{};
};

}  // namespace pipefit
