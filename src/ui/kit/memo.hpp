#pragma once

#include <optional>
#include <tuple>

namespace pipefit {

/// Keeps what takes work for each pipe until one of its keys changes, so that a frame in which only the
/// camera moves does none.
template <typename Value, typename... Keys>
class Memo {
 public:
  template <typename Make>
  Value& of(const Keys&... keys, const Make& make) {
    if (!keys_ || *keys_ != std::tie(keys...)) {
      value_ = make();
      keys_.emplace(keys...);
    }
    return value_;
  }

 private:
  std::optional<std::tuple<Keys...>> keys_;
  Value value_{};
};

}  // namespace pipefit
