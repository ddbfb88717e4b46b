#include "io/output_file.hpp"

namespace pipefit {

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t buffer_bytes = 1 << 20;
  if (buffer_.size() + bytes.size() <= buffer_bytes) {
    buffer_ += bytes;
    return;
  }
  draft_.write(buffer_);
  buffer_.clear();
  draft_.write(bytes);
}

void OutputFile::restart() {
  buffer_.clear();
  draft_.clear();
}

void OutputFile::flush() {
  draft_.write(std::exchange(buffer_, {}));
  draft_.sync();
}

void OutputFile::commit() {
  flush();
  draft_.commit();
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension)
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  return extension;
}

}  // namespace pipefit
