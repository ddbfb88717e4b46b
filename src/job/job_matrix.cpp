// The job's matrix, and the race.

#include "job/job.hpp"
#include "match/kept_matrix.hpp"
#include "opencl/error.hpp"

namespace pipefit {
namespace {

constexpr double race_time_box_ms = 2500;

}  // namespace

/// For the worker's thread: a request that fills a new heatmap and reports its progress.
MatchRequest Job::watched_request(const Lot& lot, const Worker::Context& context) {
  const auto show = [this, &context](const std::shared_ptr<KeptMatrix>& matrix) {
    context.post([this, matrix] { state_.findings.matrix = matrix; });
  };
  const auto give_up = [this, &context, show](const cl::Error& error) {
    show(nullptr);
    context.post([this, cause = opencl::cause_of(error)] { hooks_.notify("No heatmap: " + cause); });
  };
  std::shared_ptr<KeptMatrix> matrix;
  try {
    if (device_ != nullptr && KeptMatrix::fits(*device_, lot.ends()))
      matrix = std::make_shared<KeptMatrix>(*device_, lot.ends());
    show(matrix);
  } catch (const cl::Error& error) {
    give_up(error);
  }
  const auto sink = [this, &context, give_up, matrix](FinishedBand& band) mutable {
    try {
      if (matrix) matrix->add(band);
    } catch (const cl::Error& error) {  // The plan does not need the heatmap.
      matrix.reset();
      give_up(error);
    }
    context.post([this, share = static_cast<float>(band.rows().progress())] { state_.progress = share; });
  };
  return {.sink = sink, .stop = context.stop};
}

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
      MatchRequest request = watched_request(prepared->lot, context);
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
    return [this, prepared = state_.project->prepared,
            threads = state_.settings.threads](const Worker::Context& context) {
      const auto engines = race_engines(device_, threads);
      Race race;
      for (const auto& engine : engines) race.engines.push_back(engine->name());
      context.post([this, race] { state_.findings.race = race; });
      MatrixCheck check(prepared->lot, context.stop);
      for (const auto& engine : engines) {
        MatchRequest request = watched_request(prepared->lot, context);
        if (engine != engines.back())
          request.time_box_ms = race_time_box_ms;  // The last leaves a whole heatmap.
        context.post([this, lap = run_lap(*engine, prepared->lot, request, &check)] {
          state_.findings.race.laps.push_back(lap);
          state_.progress = 0;
        });
      }
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Racing", make_task});
}

void Job::need_partners() {
  if (!state_.findings.partners && !agenda_.has(Agenda::Kind::matrix)) compute();
}

}  // namespace pipefit
