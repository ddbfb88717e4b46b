#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "io/output_file.hpp"

struct WebPAnimEncoder;

namespace pipefit {

/// An animated WebP that plays in a loop. The file appears only when it is finished.
class Film {
 public:
  static constexpr int frames_per_second = 20;

  /// Throws InputError unless the name ends in .webp. `quality` runs from 0 to 100.
  Film(const std::filesystem::path& path, int quality);

  /// `rgba` is four bytes a pixel, top row first. Throws InputError if the size is not the first frame's.
  void add(std::span<const std::uint8_t> rgba, int width, int height);
  int frames() const { return frames_; }
  /// Needs a frame.
  void finish();

 private:
  OutputFile file_;
  int quality_;
  std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_;
  int width_ = 0;
  int height_ = 0;
  int frames_ = 0;
};

}  // namespace pipefit
