#include "ui/commands/tour.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <sstream>
#include <utility>

#include "ui/kit/draw.hpp"
#include "ui/view/replay.hpp"

namespace pipefit {

namespace {

/// The weld nearest to twice its limit. The worst of a delivery is too misshapen to learn from.
std::size_t plainly_failing(const Report& report) {
  return std::ranges::min(report.welds, {}, [](const WeldRow& row) { return std::abs(row.share() - 2); })
             .number -
         1;
}

}  // namespace

/// Its script sets all that it shows, so it may follow any other.
struct Tour::Scene {
  double seconds = 0;  ///< With none it only prepares the next, and a step back passes over it.
  std::string script;
  std::string caption;  ///< Where it has {}, the pairs of the live lot go.
  /// A line for each frame, from the share of the scene that has passed.
  std::function<std::string(double)> motion;
  bool is_live = false;
};

void Tour::start() {
  if (!scene_) had_chrome_ = view_.has_chrome;
  scene_ = 0;
  steps_ = 0;
  lot_revision_.reset();
  has_begun_ = false;
  pace_ = Pace::playing;
}

void Tour::stop() {
  if (!std::exchange(scene_, std::nullopt)) return;
  pace_ = Pace::playing;
  view_.tour.reset();
  give_live_back();
  run(fmt::format("caption\nturntable off\nchrome {}", had_chrome_ ? "on" : "off"));
  if (job_.plan() == nullptr) return;
  run("preview-order none\nheatmap-view 1\njoint apart\nselect worst");
  if (view_.layout == Layout::string) run("frame-all");
}

void Tour::step(int scenes) {
  steps_ += scenes;
  if (is_held()) pace_ = Pace::stepping;
}

void Tour::pause(bool on) {
  if (is_on()) pace_ = on ? Pace::held : Pace::playing;
}

void Tour::run(const std::string& lines) const {
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) commands_.run(split_words(line));
}

std::vector<Tour::Scene> Tour::weld_scenes() const {
  const Summary& summary = *job_.results.summary;
  const auto preview = [&](std::size_t order) {
    return fmt::format("preview-order {}\n", summary.orders.at(order) ? ordering_names.at(order) : "none");
  };
  const auto shown = [&](std::size_t order) -> const Report& {
    return summary.orders.at(order) ? *summary.orders.at(order) : *job_.report;
  };
  const auto count = [&](std::size_t order) {
    const Verdict& verdict = shown(order).verdict;
    return fmt::format("{} of {} welds pass", grouped(verdict.passing), grouped(verdict.welds));
  };
  const std::size_t failing = plainly_failing(shown(0));
  const std::string near = fmt::format("layout weld\n{}select n{}\n", preview(0), failing + 1);
  std::vector<Scene> all{
      {5, "mode fit-up\nfold off\n" + near + "joint apart\nlook side\norbit 2 17\nframe\nturntable on",
       fmt::format("A pipeline is pipes welded end to end, and no end is quite round. Here that is magnified "
                   "{:g} times.",
                   view_.scale.exaggeration)},
      {6, near + "joint cut",
       fmt::format("Where two ends meet there is a step inside, called hi-lo. Over {} mm, the weld fails.",
                   shown(0).welds[failing].limit_mm)}};
  const std::string yard = "joint closed\nlayout string\n";
  if (summary.orders[0])
    all.push_back({5, yard + preview(0),
                   fmt::format("Welded as they come off the truck, {}. Red rings fail.", count(0))});
  if (summary.orders[1])
    all.push_back(
        {4, yard + preview(1), fmt::format("With each pipe turned to its best fit, {}.", count(1))});
  const Report& best = shown(3);
  const bool is_as_found =
      summary.orders[3] || (!summary.is_as_built && std::ranges::none_of(best.welds, &WeldRow::by_hand));
  all.push_back(
      {6, yard + preview(3),
       fmt::format(
           "{}, {}.{}", is_as_found ? "In the order that pipefit finds" : "In this job's plan", count(3),
           is_as_found && best.verdict.proved_optimal ? " It proves that no order does better." : "")});
  return all;
}

std::vector<Tour::Scene> Tour::engine_scenes() const {
  constexpr std::uint32_t live_pipes_for_a_gpu = 1000;
  const bool has_gpu = live_.has_gpu();
  const std::string live = fmt::format(
      "live-lot {}\nlive reset\n",
      has_gpu && job_.lot()->pipes() < live_pipes_for_a_gpu ? std::to_string(live_pipes_for_a_gpu) : "own");

  std::vector<Scene> all{
      {LivePlay::first_round_s,
       live + "live-play on",
       fmt::format("What if the ends were more oval, or less? As the slider moves, {} all {{}} pairs again.",
                   has_gpu ? "the GPU matches" : "this machine, which has no GPU, matches"),
       {},
       true}};
  if (has_gpu)
    all.push_back({4,
                   live + "live engine cores\nlive-play on",
                   "Now the same {} pairs go to the CPU's cores. The map is dim wherever it is behind.",
                   {},
                   true});
  const std::uint32_t pipes = has_gpu ? 4000 : 400;
  all.push_back({0, fmt::format("show-race {}", pipes),
                 fmt::format("Each engine is now timed by itself, on {} pipes.", grouped(pipes))});
  all.push_back({Replay::length_s + 5, "layout race\nreplay",
                 "Here they are together, each at the speed that was just measured."});
  return all;
}

std::vector<Tour::Scene> Tour::scenes() const {
  const Lot& lot = *job_.lot();
  const Weld& worst = job_.plan()->string.welds[job_.report->verdict.worst_weld];
  const double rotation = rotation_deg(worst.step, lot.points);
  const double most_zoom = std::max(lot.ends() / 14.0, 1.0);
  std::vector<Scene> all = weld_scenes();
  all.push_back(
      {8, "preview-order none\nlayout weld\nselect worst\njoint apart\ntrial\nlook along",
       "Turning a pipe changes the step. The crew is given one mark for each weld, where it is least.",
       [this, rotation](double share) {
         // Without the trial, which a script or a dropped file can end, this would turn the plan's weld.
         return view_.trial ? fmt::format("rotate {}", rotation + 360 * glm::smoothstep(0.05, 0.8, share))
                            : "";
       }});
  all.push_back(
      {8, "preview-order none\nselect worst\nlayout matrix\nheatmap-order diameter\nheatmap-limit none",
       fmt::format("To know the best order, every end is tried against every other, at every "
                   "rotation: {} pairs. Only the blue ones pass.",
                   pairs_text(lot.pipes())),
       [=](double share) {
         return fmt::format("heatmap-view {} 0.5 0.5",
                            std::pow(most_zoom, glm::smoothstep(0.35, 0.9, share)));
       }});
  std::ranges::move(engine_scenes(), std::back_inserter(all));
  return all;
}

void Tour::give_live_back() {
  if (const auto choices = std::exchange(users_live_, std::nullopt)) live_.restore(*choices);
}

void Tour::begin(const Scene& scene) {
  has_begun_ = true;
  seconds_ = 0;
  lot_revision_ = job_.lot_revision;
  give_live_back();
  if (scene.is_live) users_live_ = live_.choices();
  run("chrome off\nturntable off\n" + scene.script);
  // A count that runs during a flight would be of no order that the first scenes speak of.
  if (view_.layout != Layout::string) view_.fade = {};

  commands_.run({"caption", fmt::format(fmt::runtime(scene.caption), pairs_text(live_.what_if().pipes))});
}

bool Tour::advance(double seconds) try {
  if (!scene_ || !job_.activity.empty() || live_.is_opening()) return false;
  if (lot_revision_.value_or(job_.lot_revision) != job_.lot_revision) {
    stop();
    return true;
  }
  job_.need_plan();
  if (!job_.results.summary) throw InputError("the tour needs the orders compared: sort first");
  const std::vector<Scene> all = scenes();
  scene_ = std::min(*scene_, all.size() - 1);
  if (has_begun_ && !is_held()) seconds_ += seconds;
  const double length_s = all[*scene_].seconds;
  if (has_begun_ && steps_ == 0 && seconds_ > length_s) {
    if (is_paused() && length_s > 0)
      pace_ = Pace::held;
    else
      steps_ = 1;
  }
  // One a frame, since a scene may prepare the next.
  if (has_begun_ && steps_ != 0) {
    const int way = steps_ > 0 ? 1 : -1;
    steps_ -= way;
    do scene_ = static_cast<std::size_t>(std::max(static_cast<int>(*scene_) + way, 0));
    while (way < 0 && all[*scene_].seconds == 0);
    has_begun_ = false;
  }
  if (*scene_ >= all.size()) {
    stop();
    return true;
  }
  const Scene& scene = all[*scene_];
  view_.tour = {*scene_, all.size(), is_paused()};
  if (!has_begun_) begin(scene);
  if (scene.motion && !is_held()) run(scene.motion(seconds_ / scene.seconds));
  return !is_held();
} catch (const InputError&) {
  stop();
  throw;
}

}  // namespace pipefit
