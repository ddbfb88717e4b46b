// What needs processes, links, rights or a PDF reader.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "core/random.hpp"
#include "support/sample_project.hpp"
#include "support/scan_text.hpp"

namespace pipefit::testing {
namespace {

namespace fs = std::filesystem;

/// Starts `work` in a process of its own.
pid_t start(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work());
  return child;
}

int status_of(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

TEST(OutputFile, FollowsALinkAndKeepsTheRights) {
  const TempDir folder;
  const fs::path path = folder.write("out.csv", "old");
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(path, folder / "link.csv");
  OutputFile file(folder / "link.csv");
  file.write("new");
  file.commit();
  EXPECT_EQ(read_file(path), "new");
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(fs::is_symlink(folder / "link.csv"));
  EXPECT_EQ(files_in(folder.path()), 2);
}

TEST(Project, AKillAtAnyMomentOfASaveLeavesTheOldStateOrTheNew) {
  const TempDir folder;
  const std::array states{sample_project(),
                          new_project(generate_lot({Model::welded, 20, 512, 1}), "a larger lot")};
  const std::array images{saved(states[0]), saved(states[1])};
  const fs::path path = folder.write("job.pipefit", images[0]);
  Random random(5);
  std::array<int, 2> seen{};
  for (int round = 0; round < 40 || (round < 400 && (seen[0] == 0 || seen[1] == 0)); ++round) {
    folder.write("job.pipefit", images[0]);
    const pid_t child = start([&]() -> int {
      for (std::size_t turn = 1;; ++turn) save_project(OutputFile(path), states.at(turn % 2));
    });
    ASSERT_GT(child, 0);
    usleep(random.below(std::uint64_t{3000} * (10 + round)));
    kill(child, SIGKILL);
    ASSERT_TRUE(WIFSIGNALED(status_of(child)));
    const std::string bytes = read_file(path);
    ASSERT_TRUE(bytes == images[0] || bytes == images[1]) << "round " << round;
    ++seen.at(bytes == images[1] ? 1 : 0);
  }
  EXPECT_GT(seen[0], 0);
  EXPECT_GT(seen[1], 0) << "every kill came before the first save";
}

TEST(Project, AFullDiskLeavesTheOldState) {
  const TempDir folder;
  const Project project = sample_project();
  const fs::path path = folder.write("job.pipefit", "the old state");
  for (const rlim_t room : {rlim_t{0}, rlim_t{5000}, saved(project).size() - 1}) {
    const pid_t child = start([&] {
      const rlimit limit{room, room};
      std::signal(SIGXFSZ, SIG_IGN);
      setrlimit(RLIMIT_FSIZE, &limit);
      const std::string error = error_of<MachineError>([&] { save_project(OutputFile(path), project); });
      return error.find("free some space") == std::string::npos ? 1 : 0;
    });
    ASSERT_GT(child, 0);
    EXPECT_EQ(status_of(child), 0);
    EXPECT_EQ(read_file(path), "the old state");
    EXPECT_EQ(files_in(folder.path()), 1);
  }
}

TEST(Writing, TheSheetSaysWhatTheCrewNeeds) {
  const TempDir folder;
  const Project project = sample_project();
  folder.write("sheet.pdf", written_plan(project, "sheet.pdf"));
  ASSERT_EQ(std::system(("pdftotext -layout '" + (folder / "sheet.pdf").string() + "'").c_str()), 0);
  const std::string text = read_file(folder / "sheet.txt");
  ASSERT_EQ(std::ranges::count(text, '\f'), 2);
  const std::array pages{text.substr(0, text.find('\f')), text.substr(text.find('\f'))};
  expect_words(pages[0],
               {"3 of 5 welds within the 0.9 mm limit", "1 pipe: P0008", "1 pipe: P0007", "Page 1 of 2"});
  expect_words(pages[1], {"on the outside (Ø 323.9 mm), counter-clockwise", "=1+1", "Rør \"7\", B", "<b>007",
                          "Stalk 2 of 2", "South, TURN", "TIE-IN", "CHANGED", "made", " 254 ",
                          "by hand 90.0°", "FAIL", "pass", "As built"});
}

}  // namespace
}  // namespace pipefit::testing
