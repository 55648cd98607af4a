// Runs one job in a solver of its own, and turns whatever happens into one line of results.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "bouton/budget.h"

namespace bouton::survey {

struct Job {
  std::uint64_t index = 0;  // its place in the list, from 0
  std::string text;
  Limits limits;  // wherever the text sets none
};

struct Record {
  int exit = 0;      // the status that the command would have exited with
  std::string line;  // JSON, ended by a newline
};

// Throws only Cancelled, soon after `stop` is set: a job that was stopped has no record.
Record run_job(const Job& job, const std::atomic<bool>& stop);

}  // namespace bouton::survey
