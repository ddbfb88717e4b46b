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

struct Tour::Scene {
  double seconds = 0;
  std::string script;
  std::string caption;
  /// A line for each frame, from the share of the scene that has passed.
  std::function<std::string(double)> motion;
};

void Tour::start() {
  if (!scene_) had_chrome_ = view_.has_chrome;
  scene_ = 0;
  has_begun_ = false;
}

void Tour::stop() {
  if (!std::exchange(scene_, std::nullopt)) return;
  run(fmt::format("caption\nturntable off\nchrome {}", had_chrome_ ? "on" : "off"));
  if (job_.plan() == nullptr) return;
  run("preview-order none\nheatmap-view 1\njoint apart\nselect worst");
  if (view_.layout == Layout::string) run("frame-all");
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
  const auto count = [](const Verdict& verdict) {
    return fmt::format("{} of {} welds pass", grouped(verdict.passing), grouped(verdict.welds));
  };
  const Report* first = summary.orders.front().get();
  std::vector<Scene> all{
      {5,
       "mode fit-up\nlayout weld\nchrome off\nfold off\n" + preview(0) +
           fmt::format("select n{}\njoint apart\nlook side\norbit 2 17\nframe\nturntable on",
                       plainly_failing(first != nullptr ? *first : *job_.report) + 1),
       fmt::format("A pipeline is pipes welded end to end, and no end is quite round. Here that is magnified "
                   "{:g} times.",
                   view_.scale.exaggeration)},
      {6, "turntable off\njoint cut",
       fmt::format("Where two ends meet there is a step inside, called hi-lo. Over {} mm, the weld fails.",
                   job_.limit_mm())}};
  const std::string yard = "joint closed\nlayout string\n";
  if (first != nullptr)
    all.push_back(
        {5, yard,
         fmt::format("Welded as they come off the truck, {}. Red rings fail.", count(first->verdict))});
  if (summary.orders[1])
    all.push_back(
        {4, yard + preview(1),
         fmt::format("With each pipe turned to its best fit, {}.", count(summary.orders[1]->verdict))});
  all.push_back({6, yard + "preview-order best",
                 fmt::format("In the order that pipefit finds, {}.{}", count(summary.best),
                             job_.report->verdict.proved_optimal && job_.report->verdict.made == 0
                                 ? " It proves that no order does better."
                                 : "")});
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
       [=](double share) {
         return fmt::format("rotate {}", rotation + 360 * glm::smoothstep(0.05, 0.8, share));
       }});
  all.push_back({8, "select worst\nlayout matrix\nheatmap-order diameter",
                 fmt::format("To know the best order, every end is tried against every other, at every "
                             "rotation: {} pairs. Only the blue ones pass.",
                             grouped(static_cast<double>(pair_count(lot.ends()) - lot.pipes()))),
                 [=](double share) {
                   return fmt::format("heatmap-view {} 0.5 0.5",
                                      std::pow(most_zoom, glm::smoothstep(0.35, 0.9, share)));
                 }});
  const std::uint32_t pipes = has_gpu_ ? 4000 : 400;
  all.push_back(
      {0, fmt::format("show-race {}", pipes),
       fmt::format("{} Each engine is now timed on {} pipes.",
                   has_gpu_ ? "That is work for a GPU." : "That is work for a GPU, which this machine lacks.",
                   grouped(pipes))});
  all.push_back(
      {Replay::length_s + 4, "replay", "Here they are together, each at the speed that was just measured."});
  return all;
}

bool Tour::advance(double seconds) try {
  if (!scene_ || !job_.activity.empty()) return false;
  job_.need_plan();
  if (!job_.results.summary) throw InputError("the tour needs the orders compared: sort first");
  const std::vector<Scene> all = scenes();
  if (has_begun_) seconds_ += seconds;
  if (has_begun_ && seconds_ > all.at(*scene_).seconds) {
    ++*scene_;
    has_begun_ = false;
  }
  if (*scene_ >= all.size()) {
    stop();
    return true;
  }
  const Scene& scene = all[*scene_];
  if (!std::exchange(has_begun_, true)) {
    seconds_ = 0;
    run(scene.script);
    commands_.run({"caption", scene.caption});
  }
  if (scene.motion) run(scene.motion(seconds_ / scene.seconds));
  return true;
} catch (const InputError&) {
  stop();
  throw;
}

}  // namespace pipefit
