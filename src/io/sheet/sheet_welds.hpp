#pragma once

#include "io/sheet/pdf.hpp"
#include "project/weld_figures.hpp"

namespace pipefit {

/// The welds, by stalk and zone. The project and the figures must outlive the pages.
Pages weld_pages(const Box& page, const Project& project, std::span<const WeldFigures> welds);

}  // namespace pipefit
