#pragma once

#include "job/live_job.hpp"
#include "render/stage.hpp"
#include "scene/prop_mesh.hpp"
#include "scene/string_mesh.hpp"
#include "ui/kit/memo.hpp"
#include "ui/view/view.hpp"

namespace pipefit {

/// The Live layout's picture: the first pipes in stock on a rack, and before them the best string's worst
/// weld, which lies at the origin. Their ends take the present values at once, whatever the engine.
class LiveDisplay {
 public:
  static constexpr double weld_gap = 1.9;

  LiveDisplay(Sharing& sharing, std::shared_ptr<const WhatIfLot> lot);

  static void aim_camera(View& view);

  const std::shared_ptr<const WhatIfLot>& lot() const { return lot_; }
  const Scale& scale() const { return scale_; }
  /// The job must have this lot open. The rest need this first.
  void update(const LiveJob& live, Stage& stage);
  std::vector<Batch> batches(const Sight& sight, const Camera& camera);
  StringMesh& pipes() { return pipes_; }

 private:
  struct Shown {
    Reshaping reshaping;
    std::shared_ptr<const BestString> string;
    std::uint32_t pipes = 0;
    float limit_mm = 0;

    bool operator==(const Shown&) const = default;
  };

  void add_string(Tubes& tubes, std::vector<Prop>& props);
  void add_rack(Tubes& tubes, std::vector<Prop>& props) const;

  std::shared_ptr<const WhatIfLot> lot_;
  Scale scale_;
  StringMesh pipes_;
  PropMesh props_;
  DeviceReshaper reshaper_;
  Shown shown_;
  std::shared_ptr<const std::vector<Bounds>> footprints_;
};

/// How the view has a live matrix ordered and coloured. The colours are those of the lot as it is, so they
/// stay still while it changes.
class LiveLook {
 public:
  LiveJob::Look of(const WhatIfLot& lot, const MatrixView& view, float job_limit_mm);

 private:
  Memo<std::shared_ptr<const std::vector<End>>, std::shared_ptr<const PreparedLot>, MatrixOrder> order_;
  Memo<float, std::shared_ptr<const PreparedLot>> top_mm_;
};

}  // namespace pipefit
