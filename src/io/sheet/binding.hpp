#pragma once

#include <string>

#include "io/sheet/pdf.hpp"
#include "report/report.hpp"

namespace pipefit {

/// The room on each page of the project's paper.
Box page_box(const Report& report);

/// Every page carries the job, the revision, the date and a line to sign on.
Printed bind_pages(const Report& report, const std::string& title, const Pages& pages);

}  // namespace pipefit
