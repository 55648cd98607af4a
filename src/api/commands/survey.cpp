#include "api/survey/survey.h"

namespace bouton {

Command survey_command() {
  return {
      .name = "survey",
      .group = Group::run,
      .usage = "JOBS -o FILE",
      .summary = "Run many commands on all cores, and resume after a kill",
      .details =
          "JOBS holds one command a line, without `bouton`; - is standard input. An unquoted "
          "{A..B} repeats its line for each number of the range. Every job adds one line of JSON "
          "to FILE as it finishes, whether it answers or fails, and a rerun does only the jobs "
          "that have no line. --misere and rules given here apply to every job. On a cluster, run "
          "`mpirun bouton-mpi survey` instead.",
      .flags = {{"output", "FILE", "Add the results to this file, and resume from it.", 'o'},
                {"retry", "", "Also rerun the jobs that failed or went over budget."},
                {"csv", "RESULTS", "Run nothing, but convert these results to CSV."},
                {"columns", "A,B,...", "The columns of the CSV (all unless told)."},
                {"time-limit", "SECONDS", "The time for each job (600 unless told)."},
                {"memory-limit", "SIZE",
                 "The memory for each job (4G, or its share of the machine, unless told)."},
                {"threads", "N", "Run this many jobs at once (one for each core unless told)."}},
      .examples = {"survey examples/subtraction.jobs -o results.jsonl --time-limit 10",
                   "survey --csv results.jsonl --columns job,status,period -o results.csv"},
      .run = [](const Call& call) { return survey::run(call, survey::run_on_threads); }};
}

}  // namespace bouton
