#pragma once

#include <memory>

#include "match/engine.hpp"

namespace pipefit {

/// What the engines on the host share: bands, threads, cancelling and the time box.
class HostEngine : public Engine {
 public:
  MatchResult match(Profiles profiles, const MatchRequest& request) final;
  unsigned threads() const { return threads_; }

 protected:
  /// One thread's means of fitting a few rows of the matrix, column by column.
  class Fitter {
   public:
    virtual ~Fitter() = default;
    virtual void set_rows(Rows rows) = 0;
    /// The fits of `column` with the first `fits.size()` of the rows.
    virtual void fit_column(End column, std::span<Fit> fits) = 0;
  };
  using FitterFactory = std::function<std::unique_ptr<Fitter>()>;

  HostEngine(unsigned threads, std::uint32_t rows_at_once) : threads_(threads), rows_at_once_(rows_at_once) {}

  /// Does what is needed once for a lot.
  virtual FitterFactory prepare(Profiles profiles, const PairRule& rule) const = 0;

 private:
  class BandInProgress;

  unsigned threads_;
  std::uint32_t rows_at_once_;
};

}  // namespace pipefit
