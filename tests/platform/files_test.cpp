#include "platform/files.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "support/temp_dir.hpp"
#include "text/owned.hpp"

namespace pipefit::testing {
namespace {

using platform::lock_folder;
using platform::Waiting;

TEST(Files, ADraftTakesTheNameOnlyWhenCommitted) {
  const TempDir folder;
  const auto path = folder.write("Złącze żółte.csv", "old");
  platform::Draft(path).write("dropped");
  platform::Draft first(path);
  first.write("a false start");
  first.clear();
  platform::Draft moved(std::move(first));
  moved.write("new\r\n\x1A\n");
  moved.sync();
  EXPECT_EQ(read_file(path), "old");
  moved.commit();
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

  const Owned<std::FILE, std::fclose> file(platform::open_to_read(path));
  ASSERT_TRUE(file);
  std::string bytes(16, 0);
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  EXPECT_EQ(bytes, "new\r\n\x1A\n");
}

TEST(Files, APathHasOneSpellingBeforeAndAfterItsFileExists) {
  const TempDir folder;
  std::filesystem::create_directory(folder / "inner");
  const auto before = platform::real_path(folder / "inner/../job.pipefit");
  EXPECT_EQ(before, platform::real_path(folder.write("job.pipefit", "")));
  EXPECT_TRUE(platform::is_same_file(before, folder / "inner/../job.pipefit"));
  EXPECT_FALSE(platform::is_same_file(before, folder.write("other.pipefit", "")));
  EXPECT_FALSE(platform::is_same_file(folder / "absent", folder / "absent"));
  EXPECT_FALSE(platform::is_same_file(before, {}));
  EXPECT_EQ(before.parent_path(), platform::real_path(folder.path()));
}

TEST(Files, AFolderHasOneHolderAtATime) {
  const TempDir folder;
  int count = 0;
  std::atomic<int> inside = 0;
  const auto take_turns = [&] {
    for (int turn = 0; turn < 20; ++turn) {
      const platform::Handle lock = lock_folder(folder.path(), Waiting::for_its_turn);
      EXPECT_EQ(++inside, 1);
      EXPECT_FALSE(lock_folder(folder.path(), Waiting::never));
      count += lock ? 1 : 0;
      --inside;
    }
  };
  std::thread other(take_turns);
  take_turns();
  other.join();
  EXPECT_EQ(count, 40);
  EXPECT_TRUE(lock_folder(folder.path(), Waiting::never));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace pipefit::testing
