#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/process.hpp"

namespace pipefit::testing {

using Json = nlohmann::json;
using ::testing::HasSubstr;

/// Runs the real program in a fresh folder.
class ProgramTest : public ::testing::Test {
 protected:
  Finished run(const std::string& line) const { return Process(folder, line).finish(); }

  std::string succeed(const std::string& line) const {
    const Finished finished = run(line);
    EXPECT_EQ(finished.code, 0) << line << '\n' << finished.err;
    return finished.out;
  }

  Json json(const std::string& line) const { return Json::parse(succeed(line + " --json")); }

  void expect_refusal(const std::string& line, int code, std::initializer_list<std::string> phrases) const {
    const Finished finished = run(line);
    EXPECT_EQ(finished.code, code) << line << '\n' << finished.err;
    EXPECT_EQ(finished.out, "") << line;
    for (const std::string& phrase : phrases) EXPECT_THAT(finished.err, HasSubstr(phrase)) << line;
  }

  /// A prefix for a command, under which its OpenCL device fails: see tests/cli/fault/faulty_opencl.cpp.
  static std::string with_fault(const std::string& fault) {
    return "env LD_PRELOAD='" + fault_library() + "' PIPEFIT_TEST_FAULT=" + fault + ' ';
  }

  TempDir folder;
};

/// The folder starts with lot.csv.
class WithSmallLot : public ProgramTest {
 protected:
  void SetUp() override { succeed("pipefit generate --pipes 30 --points 37 --seed 5 -o lot.csv"); }
};

}  // namespace pipefit::testing
