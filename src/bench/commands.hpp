#pragma once

#include "cli/invocation.hpp"

namespace pipefit {

// The subcommands of `pipefit bench`. Each returns the exit code, or throws.
int run_bench_match(const Invocation& call);
int run_bench_plan(const Invocation& call);
int run_bench_job(const Invocation& call);
int run_bench_view(const Invocation& call);
int run_bench_lift(const Invocation& call);

}  // namespace pipefit
