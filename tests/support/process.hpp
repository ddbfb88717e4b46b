#pragma once

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <string>
#include <utility>

#include "support/paths.hpp"
#include "support/temp_dir.hpp"

namespace pipefit::testing {

struct Finished {
  int code = 0;  ///< 128 and up for a signal, as a shell has it.
  std::string out;
  std::string err;
};

/// A line of shell, run in a folder, with pipes to its standard input and output.
class Process {
 public:
  Process(const TempDir& folder, const std::string& line) {
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> in{}, out{};
    if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category());
    // Recovery copies and preferences stay in the folder, and the program under test is first on the path.
    const std::string script = "cd '" + folder.path().string() + "'; exec 2>'" + (own_ / "err").string() +
                               "'; export XDG_STATE_HOME=$PWD/state XDG_CONFIG_HOME=$PWD/config PATH='" +
                               binary_folder() + "':$PATH; " + line;
    id_ = fork();
    if (id_ == 0) {
      std::signal(SIGPIPE, SIG_DFL);
      std::signal(SIGINT, SIG_DFL);
      dup2(in[0], STDIN_FILENO);
      dup2(out[1], STDOUT_FILENO);
      execlp("bash", "bash", "-c", script.c_str(), nullptr);
      _exit(127);
    }
    close(in[0]);
    close(out[1]);
    in_ = fdopen(in[1], "w");
    out_ = fdopen(out[0], "r");
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    finish();
  }

  pid_t id() const { return id_; }
  void signal(int number) const { kill(id_, number); }

  void send(const std::string& line) const {
    std::fputs((line + '\n').c_str(), in_);
    std::fflush(in_);
  }

  /// Up to and with `end`; less if the output closes first.
  std::string read_until(int end) const {
    std::string text;
    for (int byte = 0; byte != end && (byte = std::fgetc(out_)) != EOF;) text += static_cast<char>(byte);
    return text;
  }

  std::string errors() const { return read_file(own_ / "err"); }

  Finished finish() {
    std::fclose(in_);
    const std::string out = read_until(EOF);
    std::fclose(out_);
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out, errors()};
  }

 private:
  TempDir own_;
  pid_t id_ = 0;
  std::FILE* in_ = nullptr;
  std::FILE* out_ = nullptr;
};

}  // namespace pipefit::testing
