// `bouton-mpi survey ...`: the survey command, with MPI ranks in place of threads.
#include <mpi.h>

#include <csignal>

#include "ranks.h"
#include "terminal.h"

namespace bouton {
namespace {

constexpr double seconds_between_notes = 60;

int survey_with(Ranks& ranks, const Request& request, Terminal& terminal) {
  Planner planner;
  const Call call(request, planner, terminal);
  if (request.command == "help") return execute({"help", "survey"}, planner, terminal);
  if (call.has("help") || call.has("version")) return execute(request, planner, terminal);
  if (request.command != "survey") {
    throw InputError("bouton-mpi runs only surveys: mpirun bouton-mpi survey JOBS -o FILE");
  }
  // A batch system keeps a log, where a bar would be of no use.
  double last_note = MPI_Wtime();
  planner.budget().on_progress = [&](const Progress& progress) {
    if (progress.task.empty() || MPI_Wtime() < last_note + seconds_between_notes) return;
    last_note = MPI_Wtime();
    terminal.note(progress.task);
  };
  return survey::run(call, [&](survey::Survey& survey) { ranks.run(survey); });
}

int lead(const std::vector<std::string>& words, int rank_count) {
  Terminal terminal;
  Ranks ranks(rank_count);
  int status = 0;
  try {
    status = survey_with(ranks, Request::from_words(words), terminal);
    terminal.finish();
  } catch (const Error& error) {
    terminal.note(error.what());
    status = exit_status(error);
  }
  ranks.dismiss(status);
  return status;
}

}  // namespace
}  // namespace bouton

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file-size limit is reported as a failed write
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int rank = 0;
  int count = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  int status = 0;
  if (rank == 0) {
    status = bouton::lead({argv + 1, argv + argc}, count);
  } else {
    bouton::serve_rank_zero();
  }
  MPI_Finalize();
  return status;
}
