#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/band.hpp"
#include "io/output_file.hpp"

namespace pipefit {

/// Streams the matrix as .csv or .npy, by the file's extension.
class MatrixWriter {
 public:
  MatrixWriter(OutputFile file, const Lot& lot);

  /// Bands must come in order. A first band starts the file again.
  void add(const Band& band);
  /// Needs every pair to have been added.
  void commit();

 private:
  OutputFile file_;
  bool csv_;
  std::string header_;
  bool has_begun_ = false;
  std::uint64_t pairs_left_ = 0;
  std::vector<std::string> end_fields_;   ///< "pipe,end," for each end.
  std::vector<std::string> step_fields_;  ///< ",rotation,mark" and the line end, for each step.
};

}  // namespace pipefit
