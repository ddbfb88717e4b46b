#include <gmock/gmock.h>

#include <chrono>
#include <fstream>
#include <thread>

#include "core/errors.hpp"
#include "platform/files.hpp"
#include "support/temp_dir.hpp"

namespace pipefit::testing {
namespace {

TEST(Windows, AFileThatIsOpenElsewhereIsRefusedBeforeTheWork) {
  const TempDir folder;
  const auto path = folder.write("plan.csv", "old");
  const std::ifstream spreadsheet(path);
  EXPECT_THAT([&] { platform::Draft{path}; },
              ::testing::ThrowsMessage<MachineError>(::testing::HasSubstr("close it in the program")));
  EXPECT_EQ(read_file(path), "old");
}

TEST(Windows, ASaveWaitsForAPassingReader) {
  const TempDir folder;
  const auto path = folder.write("job.pipefit", "old");
  platform::Draft draft(path);
  draft.write("new");
  const std::jthread scanner([file = std::ifstream(path)]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    file.close();
  });
  draft.commit();
  EXPECT_EQ(read_file(path), "new");
}

TEST(Windows, PathsTakeAndGiveUtf8) {
  const std::filesystem::path path = std::string("Złącze 管 \U0001F527");
  EXPECT_EQ(path.native(), L"Złącze 管 \U0001F527");
  EXPECT_EQ(path.string(), "Złącze 管 \U0001F527");
  EXPECT_EQ(std::filesystem::path("a\xF8").native(), L"a\uFFFD");
}

TEST(Windows, AnotherCaseIsTheSameFile) {
  const TempDir folder;
  const auto path = folder.write("Riser.pipefit", "");
  EXPECT_EQ(platform::real_path(folder / "RISER.PIPEFIT"), platform::real_path(path));
}

}  // namespace
}  // namespace pipefit::testing
