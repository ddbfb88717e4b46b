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
class Job::Watcher {
 public:
  Watcher(Job& job, const Lot& lot, const Worker::Context& context) : job_(job), context_(context) {
    guarded([&] {
      if (job.device_ != nullptr && KeptMatrix::fits(*job.device_, lot.ends()))
        matrix_ = std::make_shared<KeptMatrix>(*job.device_, lot.ends());
      show();
    });
  }

  /// For one run of an engine, which starts with an empty heatmap.
  MatchRequest request() {
    if (matrix_) matrix_->clear();
    return {.sink = [this](FinishedBand& band) { add(band); }, .stop = context_.stop};
  }

 private:
  void add(FinishedBand& band) {
    if (matrix_) guarded([&] { matrix_->add(band); });
    context_.post([&state = job_.state_, share = static_cast<float>(band.rows().progress())] {
      state.progress = share;
    });
  }

  void show() const {
    context_.post([&findings = job_.state_.findings, matrix = matrix_] { findings.matrix = matrix; });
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

void Job::compute() {
  state_.need_lot();
  if (state_.settings.engine == EngineKind::opencl && device_ == nullptr)
    throw InputError("there is no OpenCL device: choose another engine");
  agenda_.drop(Agenda::Kind::matrix);
  const auto make_task = [this] {
    state_.findings.matrix.reset();
    return [this, prepared = state_.project->prepared,
            settings = state_.settings](const Worker::Context& context) {
      const bool cpu_is_better =
          settings.engine == EngineKind::automatic && device_ != nullptr && !device_->is_gpu();
      const auto engine =
          make_engine(settings.engine, cpu_is_better ? nullptr : device_, settings.threads,
                      [&](const std::string& text) { context.post([this, text] { hooks_.notify(text); }); });
      Watcher watcher(*this, prepared->lot, context);
      MatchRequest request = watcher.request();
      request.partners = true;
      MatchResult result = engine->match(prepared->lot, request);
      context.post(
          [this, partners = std::make_shared<const PartnerLists>(std::move(result.partners)),
           lap = Lap{engine->name(), engine->device_name(), result.compute_ms, result.kernel_ms, 1}] {
            state_.findings.partners = partners;
            state_.findings.last_lap = lap;
          });
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Computing the matrix", make_task});
}

void Job::race() {
  state_.need_lot();

  agenda_.drop(Agenda::Kind::matrix);
  need_partners();
  const auto make_task = [this] {
    state_.findings.matrix.reset();
    return [this, prepared = state_.project->prepared,
            threads = state_.settings.threads](const Worker::Context& context) {
      const auto engines = race_engines(device_, threads);
      Race race{.running = true};
      for (const auto& engine : engines) race.engines.push_back(engine->name());
      context.post([this, race] { state_.findings.race = race; });
      MatrixCheck check(prepared->lot, context.stop);
      Watcher watcher(*this, prepared->lot, context);
      for (const auto& engine : engines) {
        MatchRequest request = watcher.request();
        // The last leaves a whole heatmap.
        if (engine != engines.back()) request.time_box_ms = race_time_box_ms;
        context.post([this, lap = run_lap(*engine, prepared->lot, request, &check)] {
          state_.findings.race.laps.push_back(lap);
          state_.progress = 0;
        });
      }
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Racing", make_task, true});
}

void Job::need_partners() {
  if (!state_.findings.partners && !agenda_.has(Agenda::Kind::matrix)) compute();
}

}  // namespace pipefit
