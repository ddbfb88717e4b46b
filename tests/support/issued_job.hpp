#pragma once

#include "support/program_test.hpp"

namespace pipefit::testing {

/// The folder starts with o.csv, and a.pipefit: 34 of its 40 pipes in revision A, with a zone and a reach.
class WithIssuedJob : public ProgramTest {
 protected:
  void SetUp() override {
    succeed("pipefit generate --pipes 40 --points 90 --seed 3 --outside -o o.csv");
    issued = json(
        "pipefit plan o.csv --engine cpu --keep 34 --limit 1 --zone 100m-200m:0.6 --pipe-length 12.2 --reach "
        "2 --issue A -o a.pipefit");
  }

  /// The text of a PDF that the command writes as x.pdf.
  std::string paper(const std::string& command) const {
    return succeed(command + " >/dev/null && pdftotext -layout x.pdf -");
  }

  /// How many welds of revision A are gone from the plan, or have other marks.
  int moved(const Json& plan) const {
    const auto joint = [](const Json& weld) {
      return Json{weld["fixed_pipe"], weld["fixed_end"], weld["loose_pipe"], weld["loose_end"],
                  weld["mark_deg"]};
    };
    int count = 0;
    for (const Json& was : issued["welds"])
      count += std::ranges::count(plan["welds"], joint(was), joint) == 0 ? 1 : 0;
    return count;
  }

  std::string loose_pipe(std::size_t weld) const { return issued["welds"][weld - 1]["loose_pipe"]; }

  Json issued;
};

}  // namespace pipefit::testing
