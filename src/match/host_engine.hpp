#pragma once

#include "match/engine.hpp"

namespace pipefit {

/// What the engines on the host share: bands, threads, cancelling and the time box.
class HostEngine : public Engine {
 public:
  MatchResult match(Profiles profiles, const MatchRequest& request) final;
  unsigned threads() const { return threads_; }

 protected:
  /// Gives the fits of `column` with the first `fits.size()` rows of a block. Each thread has its own copy,
  /// and calls it with many columns in turn.
  using Fitter = std::function<void(Rows block, End column, std::span<Fit> fits)>;

  HostEngine(unsigned threads, std::uint32_t rows_at_once) : threads_(threads), rows_at_once_(rows_at_once) {}

  /// Does what is needed once for a lot.
  virtual Fitter prepare(Profiles profiles, const PairRule& rule) const = 0;

 private:
  class BandInProgress;

  unsigned threads_;
  std::uint32_t rows_at_once_;
};

}  // namespace pipefit
