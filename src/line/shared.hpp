#pragma once

#include <memory>

namespace pipefit {

/// A large value that copies of its owner share, so that a snapshot is cheap.
template <typename Value>
class Shared {
 public:
  Shared() : Shared(Value{}) {}
  Shared(Value value) : value_(std::make_shared<const Value>(std::move(value))) {}

  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_.get(); }
  friend bool operator==(const Shared& a, const Shared& b) { return a.value_ == b.value_ || *a == *b; }

 private:
  std::shared_ptr<const Value> value_;
};

}  // namespace pipefit
