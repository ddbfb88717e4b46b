#pragma once

namespace pipefit::platform {

/// Call it before asking fontconfig or Pango for a font. A download brings the papers' font and its own
/// settings for fontconfig, since its machine may have neither.
void use_own_fonts();

}  // namespace pipefit::platform
