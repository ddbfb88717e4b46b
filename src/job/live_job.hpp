#pragma once

#include <deque>

#include "core/stopwatch.hpp"
#include "core/turnstile.hpp"
#include "job/job_state.hpp"
#include "job/live_play.hpp"
#include "job/worker.hpp"
#include "match/live_matrix.hpp"

namespace pipefit {

/// The open lot as it would be with other values. While it is on, one thread keeps its matrix up with them,
/// and another its best string. It only reads the job. Only the thread that made it may call it.
class LiveJob {
 public:
  /// How the matrix is shown, which decides how it is stored and counted.
  struct Look {
    std::shared_ptr<const std::vector<End>> order;  ///< All the lot's ends.
    Histogram::Scale scale;
  };

  /// The matrix that is being computed, or else the last.
  struct Pass {
    std::uint64_t number = 0;
    WhatIf what_if;
    LiveMatrix::Request request;
    LiveLap lap;
    std::uint32_t stale_rows = 0;  ///< Those that earlier passes over the same ends have left.
    Stopwatch age;
  };

  /// All of the job that the lot depends on.
  struct Source {
    std::shared_ptr<const PreparedLot> prepared;
    PlanOptions options;
    unsigned threads = 0;

    bool operator==(const Source&) const = default;
  };

  /// What the user has asked for.
  struct Choices {
    Source source;
    std::optional<std::uint32_t> sample;
    WhatIf what_if;
    LiveEngine engine;
    std::optional<Sweep> sweep;
  };

  struct Speed {
    LiveEngine engine;
    double pairs_per_s;
  };
  static constexpr std::size_t speeds_kept = 240;

  /// `look_at` is asked in every poll().
  LiveJob(const JobState& job, opencl::Device& device, std::function<Look(const WhatIfLot&)> look_at,
          const std::function<void()>& wake);
  LiveJob(const LiveJob&) = delete;
  LiveJob& operator=(const LiveJob&) = delete;
  ~LiveJob() { hold_device(false); }

  /// Off, it keeps its values but does no work, and has no memory on the device.
  void set_on(bool on);

  /// Takes in finished work and starts what is due, and says whether anything changed. Rethrows what the work
  /// threw, and then stands still until it is asked for something else.
  bool poll();
  bool busy() const { return opener_.busy() || matcher_.busy() || sorter_.busy() || sweeper_.busy(); }
  /// If the matrix in hand is likely to be whole within a frame, this waits for word of it, and says so:
  /// poll, and ask again.
  bool wait_for_matrix(double waited_ms);
  /// While a frame holds a GPU, an engine on it stops between its bands.
  void hold_device(bool is_held);
  /// Lets Play move on, and says whether it is playing. With `at_once` it is at rest for now.
  bool advance(double seconds, bool at_once);

  // These throw InputError if there is no lot.
  void set(Slider slider, double value);
  void set_engine(LiveEngine engine);
  /// Every slider and the engine.
  void reset();
  /// A generated lot takes the place of the job's; with none, that comes back.
  void use_sample(std::optional<std::uint32_t> pipes);
  void play(bool on);
  void start_sweep(std::optional<Slider> slider);
  /// Stops Play and the work in hand, and drops a sweep that is not finished.
  void cancel();
  Choices choices() const { return {source_, sample_, what_if_, engine_, sweep_}; }
  /// Choices that were made for another lot, or other rules, give way to a reset.
  void restore(const Choices& choices);

  bool is_on() const { return is_on_; }
  bool is_playing() const { return play_.has_value(); }
  bool is_sample() const { return sample_.has_value(); }
  bool is_opening() const { return opener_.busy(); }
  bool is_stopped() const { return is_stopped_; }
  bool has_gpu() const { return device_.is_gpu(); }
  const WhatIf& what_if() const { return what_if_; }
  const WhatIf& as_it_is() const { return as_it_is_; }
  LiveEngine engine() const { return engine_; }
  unsigned threads() const { return source_.threads; }
  SliderScale scale_of(Slider slider) const { return {slider, as_it_is_.pipes, points_}; }
  /// As many pipes of so many points as the engine matches in a frame: by its last lap, or else by a guess.
  std::uint32_t pipes_in_a_frame() const;

  /// Null until it is open.
  const std::shared_ptr<const WhatIfLot>& lot() const { return lot_; }
  /// For the present values. Needs the lot.
  const Reshaping& reshaping() const { return wanted_.reshaping; }
  std::shared_ptr<const KeptMatrix> matrix() const { return matrix_; }
  const std::optional<Pass>& pass() const { return pass_; }
  /// Whether that is for the present values.
  bool is_pass_current() const { return pass_ && pass_->what_if == what_if_ && pass_->request == wanted_; }
  /// The last pass that was finished, and the last best string. Either may be for earlier values.
  const std::optional<Pass>& counted() const { return counted_; }
  const std::shared_ptr<const BestString>& string() const { return string_; }
  bool is_count_current() const { return is_pass_current() && pass_->lap.histogram; }
  bool is_string_current() const { return string_ && string_->what_if == what_if_; }
  const Histogram::Scale& colours() const { return wanted_.scale; }

  /// Each engine's last, if it has been tried on this lot.
  const std::optional<LiveLap>& lap_of(LiveEngine engine) const {
    return laps_.at(static_cast<std::size_t>(engine));
  }
  /// One for each matrix or band, the last at the back.
  const std::deque<Speed>& speeds() const { return speeds_; }
  const std::optional<Sweep>& sweep() const { return sweep_; }
  /// Of profiles and matrices, so far.
  std::uint64_t host_bytes() const { return host_bytes_; }

 private:
  /// Comes before every change of a value.
  void wake_up();
  void follow_job();
  WhatIf starting_values() const;
  void close();
  void open();
  void note_wanted();
  void start_pass();
  void take(const LiveLap& lap);
  void start_sort();
  void start_sweep_step();
  bool is_matching() const { return pass_ && !pass_->lap.histogram && matcher_.busy(); }
  Matcher make_matcher(const ComputeOptions& options) const;
  double frame_ms() const;

  const JobState& job_;
  opencl::Device& device_;
  std::function<Look(const WhatIfLot&)> look_at_;
  bool is_on_ = false;
  bool is_stopped_ = false;
  Source source_;
  std::optional<std::uint32_t> sample_;  ///< Its pipes.
  std::uint32_t points_ = 0;
  WhatIf as_it_is_, what_if_;
  LiveEngine engine_;

  std::optional<LivePlay> play_;
  bool is_moving_ = false;  ///< Play is in the middle of a move.

  std::shared_ptr<const WhatIfLot> lot_;
  std::shared_ptr<LiveMatrix> engines_;  ///< Only the matcher's thread uses what it points to.
  LiveMatrix::Request wanted_;
  std::optional<WhatIf> wanted_for_;
  std::shared_ptr<const std::vector<End>> wanted_from_;
  std::shared_ptr<KeptMatrix> matrix_;
  std::uint32_t room_ = 0;  ///< The ends that it can hold.
  std::optional<Pass> pass_, counted_;
  std::shared_ptr<const BestString> string_;
  std::optional<WhatIf> sorting_;
  std::optional<Sweep> sweep_;
  std::array<std::optional<LiveLap>, live_engine_names.size()> laps_;
  std::deque<Speed> speeds_;
  std::uint64_t host_bytes_ = 0;
  Turnstile frame_;  ///< Odd while a frame holds the GPU.
  Worker opener_, matcher_, sorter_, sweeper_;
};

}  // namespace pipefit
