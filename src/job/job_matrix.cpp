// The job's matrix, and the race.

#include "job/job.hpp"
#include "match/kept_matrix.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

constexpr double race_time_box_ms = 2500;

}  // namespace

/// On the worker's thread, it keeps an engine's bands for the heatmap and reports their progress. The plan
/// does not need the heatmap, so a device that fails here only costs the picture.
class Job::HeatmapFeed {
 public:
  HeatmapFeed(Job& job, const Lot& lot, const Worker::Context& context) : job_(job), context_(context) {
    guarded([&] {
      if (job.device_ != nullptr && KeptMatrix::fits(*job.device_, lot.ends()))
        matrix_ = std::make_shared<KeptMatrix>(*job.device_, lot.ends());
      show();
    });
  }

  /// For one run of an engine, which starts with an empty heatmap.
  MatchRequest request(const PairRule& rule) {
    if (matrix_) matrix_->clear();
    return {.rule = rule, .sink = [this](FinishedBand& band) { add(band); }, .stop = context_.stop};
  }

 private:
  void add(FinishedBand& band) {
    if (matrix_) guarded([&] { matrix_->add(band); });
    job_.matcher_hooks(context_).progress(band.rows().progress());
  }

  void show() const {
    context_.post([&results = job_.state_.results, matrix = matrix_] { results.matrix = matrix; });
  }

  template <typename Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (const cl::Error& error) {
      matrix_.reset();
      show();
      context_.post(
          [&hooks = job_.hooks_, cause = opencl::cause_of(error)] { hooks.notify("No heatmap: " + cause); });
    }
  }

  Job& job_;
  const Worker::Context& context_;
  std::shared_ptr<KeptMatrix> matrix_;
};

Matcher::Hooks Job::matcher_hooks(const Worker::Context& context) {
  return {[this, &context](const std::string& text) { context.post([this, text] { hooks_.notify(text); }); },
          [this, &context](double share) {
            context.post([this, share] { state_.progress = static_cast<float>(share); });
          }};
}

/// Those by which the heatmap judges pairs.
PlanOptions Job::shown_options() const {
  return state_.plan() != nullptr ? state_.plan()->options
                                  : state_.need_project().taped(state_.settings.plan);
}

void Job::compute() {
  compute(shown_options());
}

void Job::compute(const PlanOptions& options) {
  agenda_.drop(Agenda::Kind::matrix);
  const auto make_task = [this, options] {
    state_.results.matrix.reset();
    return [this, prepared = state_.project->prepared, rule = PairRule::of(*state_.lot(), options),
            compute = state_.settings.compute](const Worker::Context& context) {
      // The feed reports the progress.
      Matcher matcher(compute, {matcher_hooks(context).notify, [](double /*share*/) {}}, device_);
      HeatmapFeed feed(*this, prepared->lot, context);
      MatchRequest request = feed.request(rule);
      request.partners = true;
      MatchResult result = matcher.match(prepared->lot, request);
      const Engine& engine = matcher.engine();
      context.post([this,
                    partners = std::make_shared<const FoundPartners>(
                        FoundPartners{prepared, rule, std::move(result.partners)}),
                    lap = Lap{engine.name(), engine.device_name(), result.compute_ms, result.kernel_ms, 1}] {
        state_.results.partners = partners;
        state_.results.last_lap = lap;
      });
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Computing the matrix", make_task});
}

void Job::race() {
  state_.need_lot();
  agenda_.drop(Agenda::Kind::matrix);
  if (!state_.results.partners) compute();
  const auto make_task = [this] {
    state_.results.matrix.reset();
    return [this, prepared = state_.project->prepared, rule = PairRule::of(*state_.lot(), shown_options()),
            threads = state_.settings.compute.threads.value_or(0)](const Worker::Context& context) {
      const auto engines = race_engines(device_, threads);
      Race race{.running = true};
      for (const auto& engine : engines) race.engines.push_back(engine->name());
      context.post([this, race] { state_.results.race = race; });
      MatrixCheck check(prepared->lot, rule, context.stop);
      HeatmapFeed feed(*this, prepared->lot, context);
      for (const auto& engine : engines) {
        MatchRequest request = feed.request(rule);
        // The last leaves a whole heatmap.
        if (engine != engines.back()) request.time_box_ms = race_time_box_ms;
        context.post([this, lap = run_lap(*engine, prepared->lot, request, &check)] {
          state_.results.race.laps.push_back(lap);
          state_.progress = 0;
        });
      }
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Racing", make_task, true});
}

}  // namespace pipefit
