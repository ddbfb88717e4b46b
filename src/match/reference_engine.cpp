#include "match/reference_engine.hpp"

#include <algorithm>
#include <cmath>

namespace pipefit {

class ReferenceEngine::ScalarFitter final : public Fitter {
 public:
  explicit ScalarFitter(Profiles profiles) : profiles_(profiles) {}

  void set_rows(Rows rows) override { fixed_ = profiles_.profile({rows.first}); }
  void fit_column(End column, std::span<Fit> fits) override {
    fits[0] = reference_fit(fixed_, profiles_.profile(column));
  }

 private:
  Profiles profiles_;
  Profile fixed_;
};

HostEngine::FitterFactory ReferenceEngine::prepare(Profiles profiles) const {
  return [profiles] { return std::make_unique<ScalarFitter>(profiles); };
}

Fit reference_fit(Profile fixed, Profile loose) {
  const std::size_t points = fixed.size();
  std::vector<float> mirrored(2 * points);
  mirror(loose, mirrored);
  Fit best;
  for (std::size_t r = 0; r < points; ++r) {
    float hilo = 0;
    for (std::size_t j = 0; j < points; ++j) hilo = std::max(hilo, std::abs(fixed[j] - mirrored[j + r]));
    if (hilo < best.hilo) best = {hilo, static_cast<Step>(r)};
  }
  return best;
}

}  // namespace pipefit
