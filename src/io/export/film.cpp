#include "io/export/film.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

#include "core/errors.hpp"
#include "io/export/writers.hpp"

namespace pipefit {
namespace {

constexpr int frame_ms = 1000 / Film::frames_per_second;

void need_encoded(bool done) {
  if (!done)
    throw MachineError(
        "the film does not fit in this machine's memory: make the window smaller, or the film shorter");
}

}  // namespace

Film::Film(const std::filesystem::path& path, int quality)
    : file_(open_film_file(path)), quality_(quality), encoder_(nullptr, WebPAnimEncoderDelete) {}

void Film::add(std::span<const std::uint8_t> rgba, int width, int height) {
  if (frames_ == 0) {
    WebPAnimEncoderOptions options;
    need_encoded(WebPAnimEncoderOptionsInit(&options) != 0);
    options.kmax = 1;  // Whole frames. Patches over the last one leave ghosts on a dark ground.
    encoder_.reset(WebPAnimEncoderNew(width_ = width, height_ = height, &options));
    need_encoded(encoder_ != nullptr);
  }
  if (width != width_ || height != height_)
    throw InputError("the window changed its size during the film, which was given up: film it again");
  WebPConfig config;
  WebPPicture picture;
  need_encoded(WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, static_cast<float>(quality_)) != 0 &&
               WebPPictureInit(&picture) != 0);
  picture.use_argb = 1;
  picture.width = width;
  picture.height = height;
  const bool added = WebPPictureImportRGBX(&picture, rgba.data(), 4 * width) != 0 &&
                     WebPAnimEncoderAdd(encoder_.get(), &picture, frame_ms * frames_++, &config) != 0;
  WebPPictureFree(&picture);
  need_encoded(added);
}

void Film::finish() {
  WebPData data{};
  const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&data, WebPDataClear);
  need_encoded(WebPAnimEncoderAdd(encoder_.get(), nullptr, frame_ms * frames_, nullptr) != 0 &&
               WebPAnimEncoderAssemble(encoder_.get(), &data) != 0);
  file_.write({reinterpret_cast<const char*>(data.bytes), data.size});
  file_.commit();
}

}  // namespace pipefit
