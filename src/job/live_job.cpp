#include "job/live_job.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "workflow/inputs.hpp"

namespace pipefit {
namespace {

/// A slow engine finishes its matrix though the hand has moved on, but not if it has been at it for this
/// long.
constexpr double longest_outdated_pass_ms = 500;
/// Sorting takes cores and the device from the frames, so it begins only once the hand has paused for this
/// long.
constexpr std::chrono::milliseconds pause_before_sorting(30);

/// Pipes of 200 points that an H100 matches in 19 ms, and two cores in about as long.
constexpr double pipes_for_a_gpu = 4000, pipes_for_cores = 150;

/// The pruned kernels' time grows only a little faster than the points.
std::uint32_t guessed_pipes(bool has_gpu, std::uint32_t points) {
  const double pipes = (has_gpu ? pipes_for_a_gpu : pipes_for_cores) * std::pow(200.0 / points, 0.6);
  return 10 * static_cast<std::uint32_t>(std::lround(pipes / 10));
}

}  // namespace

LiveJob::LiveJob(const JobState& job, opencl::Device& device, std::function<Look(const WhatIfLot&)> look_at,
                 const std::function<void()>& wake)
    : job_(job),
      device_(device),
      look_at_(std::move(look_at)),
      engine_(device.is_gpu() ? LiveEngine::gpu : LiveEngine::cores),
      opener_(wake),
      matcher_(wake),
      sorter_(wake),
      sweeper_(wake) {}

/// Software OpenGL takes about this long over a frame anyway.
double LiveJob::frame_ms() const {
  return has_gpu() ? 16 : 40;
}

std::uint32_t LiveJob::pipes_in_a_frame() const {
  const std::optional<LiveLap>& lap = lap_of(engine_);
  if (!lap) return guessed_pipes(has_gpu(), points_);
  // A third of the frame is the matrix's, and n pipes make about 2 n² pairs.
  const double pipes = std::sqrt(lap->pairs_per_s() * frame_ms() / 3000 / 2);
  const double unit = pipes < 1000 ? 10 : 100;
  return static_cast<std::uint32_t>(
      std::clamp<double>(unit * std::round(pipes / unit), 10, limits::max_pipes));
}

void LiveJob::set_on(bool on) {
  if (std::exchange(is_on_, on) != on) close();
  if (on && job_.project) follow_job();
}

void LiveJob::close() {
  cancel();
  is_stopped_ = false;
  lot_.reset();
  engines_.reset();
  matrix_.reset();
  room_ = 0;
  wanted_ = {};
  wanted_for_.reset();
  wanted_from_.reset();

  pass_.reset();
  counted_.reset();
  string_.reset();
}

void LiveJob::cancel() {
  is_stopped_ = busy();
  for (Worker* worker : {&opener_, &matcher_, &sorter_, &sweeper_}) worker->abandon();
  sorting_.reset();
  if (sweep_ && !sweep_->is_finished()) sweep_.reset();
  play_.reset();
  is_moving_ = false;
}

void LiveJob::follow_job() {
  const Project& project = job_.need_project();
  const Source source{project.prepared,
                      WhatIfLot::pair_options(project.plan ? project.plan->options : PlanOptions{}),
                      job_.settings.compute.threads.value_or(core_count())};
  if (std::exchange(source_, source) != source) use_sample({});
}

void LiveJob::use_sample(std::optional<std::uint32_t> pipes) {
  if (pipes) limits::check_pipe_count(*pipes);
  follow_job();
  close();
  sweep_.reset();
  laps_ = {};
  speeds_.clear();
  sample_ = pipes;
  points_ = sample_ ? LotRecipe{}.points : source_.prepared->lot.points;
  as_it_is_ = WhatIfLot::as_it_is(*job_.project, source_.options);
  if (sample_) as_it_is_ = {.mark_error_deg = as_it_is_.mark_error_deg, .pipes = *sample_};
  what_if_ = starting_values();
}

WhatIf LiveJob::starting_values() const {
  return sample_
             ? as_it_is_
             : as_it_is_.with(Slider::pipes, std::min(as_it_is_.pipes, guessed_pipes(has_gpu(), points_)));
}

void LiveJob::restore(const Choices& choices) {
  follow_job();
  const bool applies = choices.source == source_;
  use_sample(applies ? choices.sample : std::nullopt);
  engine_ = choices.engine;
  if (!applies) return;
  what_if_ = choices.what_if;
  sweep_ = choices.sweep;
}

void LiveJob::wake_up() {
  follow_job();
  is_stopped_ = false;
}

void LiveJob::set(Slider slider, double value) {
  play(false);

  what_if_ = what_if_.with(slider, value);
}

void LiveJob::set_engine(LiveEngine engine) {
  wake_up();
  engine_ = engine;
}

void LiveJob::reset() {
  play(false);
  what_if_ = starting_values();
  engine_ = has_gpu() ? LiveEngine::gpu : LiveEngine::cores;
}

void LiveJob::play(bool on) {
  wake_up();
  if (on == is_playing()) return;
  play_ = on ? std::optional(LivePlay()) : std::nullopt;
  is_moving_ = false;
}

bool LiveJob::advance(double seconds, bool at_once) {
  if (play_ && lot_ && seconds > 0) {
    what_if_ = play_->advanced(what_if_, seconds, points_);
    is_moving_ = play_->is_moving();
  }
  if (at_once) is_moving_ = false;
  return is_playing();
}

/// A device that fails here is left for the host's cores, and the answer is the same.
Matcher LiveJob::make_matcher(const ComputeOptions& options) const {
  return {
      {.threads = options.threads}, {[](const std::string& /*note*/) {}, [](double /*share*/) {}}, &device_};
}

void LiveJob::start_sweep(std::optional<Slider> slider) {
  play(false);
  sweeper_.abandon();
  sweep_ = slider ? std::optional(Sweep(scale_of(*slider), what_if_)) : std::nullopt;
}

void LiveJob::open() {
  opener_.start([this, sample = sample_, own = *job_.project, options = source_.options,
                 threads = threads()](const Worker::Context& context) {
    const auto lot = std::make_shared<const WhatIfLot>(sample ? generate_project({.pipes = *sample}) : own,
                                                       options, context.stop);
    const WhatIf as_it_is = WhatIfLot::as_it_is(lot->project(), options);
    const auto engines = std::make_shared<LiveMatrix>(device_, lot->reshaping(as_it_is).shapes,
                                                      lot->rule(as_it_is), threads, context.stop);
    context.post([this, lot, engines] {
      lot_ = lot;
      engines_ = engines;
    });
  });
}

void LiveJob::note_wanted() {
  if (std::exchange(wanted_for_, what_if_) != what_if_) {
    wanted_.reshaping = lot_->reshaping(what_if_);
    wanted_.rule = lot_->rule(what_if_);
  }
  wanted_.engine = engine_;
  const Look look = look_at_(*lot_);
  wanted_.scale = look.scale;
  if (std::exchange(wanted_from_, look.order) == look.order && wanted_.order->size() / 2 == what_if_.pipes)
    return;
  std::vector<End> order = *look.order;
  std::erase_if(order, [&](End end) { return end.pipe() >= what_if_.pipes; });
  wanted_.order = std::make_shared<const std::vector<End>>(std::move(order));
}

void LiveJob::start_pass() {
  const auto ends = static_cast<std::uint32_t>(wanted_.order->size());
  const bool goes_over = pass_ && pass_->request.order == wanted_.order;
  if (ends > room_) {
    if (!KeptMatrix::fits(device_, ends))
      throw InputError(fmt::format("the matrix of {} pipes is too large for this device's memory", ends / 2));
    const std::uint32_t ample = std::min(ends + ends / 2, lot_->lot().ends());
    const std::uint32_t room = KeptMatrix::fits(device_, ample) ? ample : ends;
    matrix_ = std::make_shared<KeptMatrix>(device_, room);
    room_ = room;
  }
  pass_ = {pass_ ? pass_->number + 1 : 1,
           what_if_,
           wanted_,
           {{0, 0, ends}},
           goes_over ? std::max(pass_->stale_rows, pass_->lap.rows.last) : 0};
  matcher_.abandon();
  matcher_.start([this, engines = engines_, matrix = matrix_, request = wanted_,
                  lot = lot_](const Worker::Context& context) {  // The rule points into the lot.
    const auto post = [&](const LiveLap& lap) { context.post([this, lap] { take(lap); }); };
    post(engines->match(request, *matrix, context.stop, [&](const LiveLap& lap) {
      post(lap);
      if (const unsigned frame = frame_.count(); frame % 2 == 1 && uses_device(request.engine))
        frame_.wait_past(frame);
    }));
  });
}

void LiveJob::take(const LiveLap& lap) {
  host_bytes_ += lap.host_bytes - pass_->lap.host_bytes;
  pass_->lap = lap;
  if (lap.histogram) counted_ = pass_;
  // A first band or two would understate an engine, so a whole matrix of these ends stands until the next.
  std::optional<LiveLap>& last = laps_.at(static_cast<std::size_t>(pass_->request.engine));
  if (lap.histogram || !last || !last->histogram || last->rows.ends != lap.rows.ends) last = lap;
  speeds_.push_back({pass_->request.engine, last->pairs_per_s()});
  if (speeds_.size() > speeds_kept) speeds_.pop_front();
}

void LiveJob::start_sort() {
  sorting_ = what_if_;
  sorter_.start([this, lot = lot_, what_if = what_if_,
                 options = job_.settings.compute](const Worker::Context& context) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, context.stop, pause_before_sorting, [] { return false; });
    if (context.stop.stop_requested()) return;
    Matcher matcher = make_matcher(options);
    context.post([this, string = std::make_shared<const BestString>(
                            lot->best_string(what_if, matcher, context.stop))] { string_ = string; });
  });
}

void LiveJob::start_sweep_step() {
  sweeper_.start([this, lot = lot_, what_if = sweep_->steps[sweep_->strings.size()],
                  options = job_.settings.compute](const Worker::Context& context) {
    Matcher matcher = make_matcher(options);
    context.post([this, string = lot->best_string(what_if, matcher, context.stop)] {
      sweep_->strings.push_back(string);
    });
  });
}

bool LiveJob::poll() try {
  bool changed = false;
  for (Worker* worker : {&opener_, &matcher_, &sorter_, &sweeper_}) changed |= worker->poll();
  if (!is_on_ || !job_.project) return changed;
  if (!lot_ && !opener_.busy() && !is_stopped_) open();
  if (!lot_) return changed;
  note_wanted();
  if (is_stopped_) return changed;

  if (sorting_ && sorting_ != what_if_) {
    sorter_.abandon();
    sorting_.reset();
  }
  // Values that differ by less than the rule can tell have the same matrix.
  if (pass_ && pass_->request == wanted_) pass_->what_if = what_if_;
  const bool may_run_on = is_matching() && pass_->request.engine == engine_ &&
                          (is_pass_current() || pass_->age.ms() < longest_outdated_pass_ms);
  if (!is_count_current() && !may_run_on) start_pass();
  if (is_count_current() && !is_string_current() && !sorting_ && !is_moving_) start_sort();
  // It waits for the matrix, so that it takes nothing from an engine that is being measured.
  if (is_count_current() && sweep_ && !sweep_->is_finished() && !sweeper_.busy()) start_sweep_step();
  return changed;
} catch (...) {
  cancel();
  is_stopped_ = true;
  throw;
}

bool LiveJob::wait_for_matrix(double waited_ms) {
  const std::optional<LiveLap>& lap = lap_of(engine_);
  const double left_ms = 1.5 * frame_ms() - waited_ms;
  if (!lap || !is_matching() || left_ms <= 0 ||
      1000 * static_cast<double>(pair_count(pass_->lap.rows.ends)) / lap->pairs_per_s() > frame_ms())
    return false;
  hold_device(false);
  matcher_.wait_for_post(left_ms);
  return true;
}

void LiveJob::hold_device(bool is_held) {
  if ((frame_.count() % 2 == 1) == (is_held && is_on_ && has_gpu())) return;
  frame_.advance();
}

}  // namespace pipefit
