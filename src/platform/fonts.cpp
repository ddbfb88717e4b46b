#include "platform/fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <mutex>

#include "platform/process.hpp"
#include "text/owned.hpp"

namespace pipefit::platform {

void use_own_fonts() {
  static std::once_flag once;
  std::call_once(once, [] {
    const std::filesystem::path file = data_folder() / "fonts" / "fonts.conf";
    if (std::error_code absent; !std::filesystem::exists(file, absent)) return;
    const Owned<FcConfig, FcConfigDestroy> settings(FcConfigCreate());
    FcConfigParseAndLoad(settings.get(), reinterpret_cast<const FcChar8*>(file.string().c_str()), FcTrue);
    FcConfigSetCurrent(settings.get());
  });
}

}  // namespace pipefit::platform
