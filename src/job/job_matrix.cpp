// The job's matrix, and the race.

#include "core/limits.hpp"
#include "job/job.hpp"
#include "match/host_engine.hpp"
#include "match/kept_matrix.hpp"
#include "match/partner_search.hpp"
#include "opencl/error.hpp"
#include "text/phrases.hpp"

namespace pipefit {
namespace {

constexpr double race_time_box_ms = 2500, size_time_box_ms = 300;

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

std::vector<std::unique_ptr<Engine>> engines_to_race(opencl::Device* device, unsigned threads, bool in_full) {
  auto engines = race_engines(device, threads);
  std::erase_if(engines, [&](const auto& engine) { return !in_full && engine->name() == "classic"; });
  return engines;
}

}  // namespace

/// On the worker's thread, it keeps an engine's bands for the heatmap and reports their progress. The plan
/// does not need the heatmap, so a device that fails here only costs the picture.
class Job::HeatmapFeed {
 public:
  HeatmapFeed(Job& job, const Lot& lot, std::shared_ptr<const KeptMatrix>& shown,
              const Worker::Context& context, bool is_behind = false)
      : job_(job), shown_(shown), context_(context), is_behind_(is_behind) {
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
    context_.post([&job = job_, is_behind = is_behind_, share = band.rows().progress()] {
      if (!is_behind || job.agenda_.current() == nullptr) job.state_.progress = static_cast<float>(share);
    });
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
  bool is_behind_;  ///< So other work has the progress bar.
  std::shared_ptr<KeptMatrix> matrix_;
};

Matcher::Hooks Job::matcher_hooks(const Worker::Context& context) {
  const auto progress = [this, &context](double share) {
    context.post([this, share] { state_.progress = static_cast<float>(share); });
  };
  return {[this, &context](const std::string& text) { context.post([this, text] { hooks_.notify(text); }); },
          progress, progress};
}

/// Those by which the heatmap judges pairs.
PlanOptions Job::shown_options() const {
  return state_.plan() != nullptr ? state_.plan()->options
                                  : state_.need_project().taped(state_.settings.plan);
}

void Job::compute(std::optional<EngineKind> engine) {
  add_matrix_chore(shown_options(), false, engine);
}

/// A GPU has every pair sooner than the host has searched.
void Job::find_partners(const PlanOptions& options) {
  if (use_ == Use::batch) return;
  const EngineKind engine = state_.settings.compute.engine;
  add_matrix_chore(options, device_ == nullptr || !device_->is_gpu() || engine == EngineKind::cpu ||
                                engine == EngineKind::reference);
}

MatchResult Job::fill_heatmap(const Lot& lot, const MatchRequest& request, const ComputeOptions& compute,
                              const Worker::Context& context) {
  // The feed reports the progress.
  Matcher matcher(compute, {matcher_hooks(context).notify, [](double /*share*/) {}}, device_);
  HeatmapFeed feed(*this, lot, state_.results.matrix, context, !request.partners);
  MatchRequest fed = feed.request(request.rule);
  fed.partners = request.partners;
  MatchResult result = matcher.match(lot, fed);
  const Engine& engine = matcher.engine();
  context.post([this, rule = request.rule, is_alone = request.partners,
                lap = Lap{engine.name(), engine.device_name(), result.compute_ms, result.kernel_ms, 1}] {
    state_.results.last_lap = lap;
    WithAndWithout& timed = state_.results.timed;
    if (timed.rule != rule) timed = {rule};
    // A heatmap that fills behind other work shares the machine with it.
    if (is_alone && lap.engine != "reference") (lap.engine == "opencl" ? timed.with : timed.without) = lap;
  });
  return result;
}

void Job::add_matrix_chore(const PlanOptions& options, bool may_search, std::optional<EngineKind> engine) {
  agenda_.drop(Agenda::Kind::matrix);
  behind_.clear();
  const auto make_task = [this, options, may_search, engine] {
    state_.results.matrix.reset();
    ComputeOptions compute = state_.settings.compute;
    compute.engine = engine.value_or(compute.engine);
    return
        [this, may_search, prepared = state_.project->prepared,
         rule = PairRule::of(state_.project->scanned(), options), compute](const Worker::Context& context) {
          const Lot& lot = prepared->lot;
          std::optional<PartnerLists> lists;
          if (may_search)
            lists = search_partners(
                lot, {rule, compute.threads.value_or(0), context.stop, matcher_hooks(context).progress});
          const bool has_searched = lists.has_value();
          if (!has_searched)
            lists = fill_heatmap(lot, {.rule = rule, .partners = true}, compute, context).partners;
          context.post([this, has_searched,
                        partners = std::make_shared<const FoundPartners>(
                            FoundPartners{prepared, rule, std::move(*lists)})] {
            state_.results.partners = partners;
            if (has_searched) owe_heatmap(partners);
          });
        };
  };
  agenda_.add({Agenda::Kind::matrix, may_search ? "Finding partners" : "Computing the matrix", make_task});
}

void Job::owe_heatmap(const Pairs::Partners& partners) {
  const Worker::Task task = [this, partners,
                             compute = state_.settings.compute](const Worker::Context& context) {
    fill_heatmap(partners->prepared->lot, {.rule = partners->rule}, compute, context);
  };
  behind_.clear();
  behind_.add({Agenda::Kind::matrix, "Computing the matrix", [task] { return Worker::Task(task); }});
}

void Job::race(const std::optional<LotRecipe>& recipe, bool in_full) {
  state_.need_lot();
  if (recipe) limits::check_pipe_count(recipe->pipes);
  if (recipe) limits::check_point_count(recipe->points);
  agenda_.drop(Agenda::Kind::matrix);
  if (!state_.results.partners || behind_.current() != nullptr ||
      (device_ != nullptr && state_.results.matrix &&
       state_.results.matrix->finished_rows() + 1 < state_.lot()->ends()))
    compute();
  const auto make_task = [this, recipe, in_full] {
    state_.results.race = {};
    return [this, recipe, in_full, own = state_.project->prepared,
            rule = recipe ? PairRule{} : PairRule::of(state_.project->scanned(), shown_options()),
            threads = state_.settings.compute.threads.value_or(0)](const Worker::Context& context) {
      const auto engines = engines_to_race(device_, threads, in_full);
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
  agenda_.add({Agenda::Kind::matrix, "Racing", make_task, Agenda::Role::race});
}

void Job::race_sizes() {
  state_.need_lot();
  const auto make_task = [this] {
    state_.results.sizes = {};
    return [this, threads = state_.settings.compute.threads.value_or(0)](const Worker::Context& context) {
      const auto engines = engines_to_race(device_, threads, false);
      SizeRace race;
      for (const auto& engine : engines) race.lanes.push_back(lane_of(*engine, device_));
      for (const std::uint32_t pipes : SizeRace::pipes) {
        const Lot lot = generate_lot({.pipes = pipes});
        MatrixCheck check(lot, {}, context.stop);
        std::vector<Lap>& laps = race.laps.emplace_back();
        for (const auto& engine : engines)
          laps.push_back(
              run_lap(*engine, lot, {.stop = context.stop, .time_box_ms = size_time_box_ms}, &check));
        context.post([this, race] {
          state_.results.sizes = race;
          state_.progress = static_cast<float>(race.laps.size()) / SizeRace::pipes.size();
        });
      }
    };
  };
  agenda_.add({Agenda::Kind::matrix, "Racing at each size", make_task});
}

}  // namespace pipefit
