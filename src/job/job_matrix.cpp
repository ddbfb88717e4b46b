// The job's matrix, and the race.

#include "core/limits.hpp"
#include "job/job.hpp"
#include "match/host_engine.hpp"
#include "match/kept_matrix.hpp"
#include "opencl/error.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr double race_time_box_ms = 2500;

Lane lane_of(const Engine& engine, const opencl::Device* device) {
  const std::string name = engine.name();
  if (name == "reference") return {name, "1 CPU core", engine.device_name()};
  if (const auto* host = dynamic_cast<const HostEngine*>(&engine))
    return {name, counted(host->threads(), "core") + ", SIMD", engine.device_name()};
  return {name,
          fmt::format("{}, {}", device->is_gpu() ? "GPU" : "CPU by OpenCL",
                      name == "opencl"    ? "pipefit"
                      : name == "classic" ? "plain kernel"
                                          : "textbook kernel"),
          engine.device_name(), device->is_gpu()};
}

}  // namespace

/// On the worker's thread, it keeps an engine's bands for the heatmap and reports their progress. The plan
/// does not need the heatmap, so a device that fails here only costs the picture.
class Job::HeatmapFeed {
 public:
  HeatmapFeed(Job& job, const Lot& lot, std::shared_ptr<const KeptMatrix>& shown,
              const Worker::Context& context)
      : job_(job), shown_(shown), context_(context) {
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
    context_.post([&shown = shown_, matrix = matrix_] { shown = matrix; });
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
  std::shared_ptr<const KeptMatrix>& shown_;  ///< In the job's state, so only for posted closures.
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
    return [this, prepared = state_.project->prepared,
            rule = PairRule::of(state_.project->scanned(), options),
            compute = state_.settings.compute](const Worker::Context& context) {
      // The feed reports the progress.
      Matcher matcher(compute, {matcher_hooks(context).notify, [](double /*share*/) {}}, device_);
      HeatmapFeed feed(*this, prepared->lot, state_.results.matrix, context);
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

void Job::race(const std::optional<LotRecipe>& recipe, bool in_full) {
  state_.need_lot();
  if (recipe) limits::check_pipe_count(recipe->pipes);
  if (recipe) limits::check_point_count(recipe->points);
  agenda_.drop(Agenda::Kind::matrix);
  if (!state_.results.partners || (device_ != nullptr && state_.results.matrix &&
                                   state_.results.matrix->finished_rows() + 1 < state_.lot()->ends()))
    compute();
  const auto make_task = [this, recipe, in_full] {
    state_.results.race = {};
    return [this, recipe, in_full, own = state_.project->prepared,
            rule = recipe ? PairRule{} : PairRule::of(state_.project->scanned(), shown_options()),
            threads = state_.settings.compute.threads.value_or(0)](const Worker::Context& context) {
      auto engines = race_engines(device_, threads);
      std::erase_if(engines, [&](const auto& engine) { return !in_full && engine->name() == "classic"; });
      Race race{.prepared = recipe ? generate_project(*recipe).prepared : own, .running = true};
      for (const auto& engine : engines) race.lanes.push_back(lane_of(*engine, device_));
      context.post([this, race] { state_.results.race = race; });
      const Lot& lot = race.prepared->lot;
      MatrixCheck check(lot, rule, context.stop);
      HeatmapFeed feed(*this, lot, state_.results.race.matrix, context);
      for (const auto& engine : engines) {
        MatchRequest request = feed.request(rule);
        // The last leaves a whole heatmap.
        if (engine != engines.back()) request.time_box_ms = race_time_box_ms;
        context.post([this, lap = run_lap(*engine, lot, request, &check)] {
          state_.results.race.laps.push_back(lap);
          state_.progress = 0;
        });
      }
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Racing", make_task, true});
}

}  // namespace pipefit
