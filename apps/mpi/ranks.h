// A survey's crew on a cluster. Rank 0 keeps the files, and sends every other rank one job at a
// time: the next when the record of the last comes back. An empty message sends a rank home.
#pragma once

#include "api/survey/survey.h"

namespace bouton {

// On rank 0.
class Ranks {
 public:
  explicit Ranks(int count) : count_(count) {}

  void run(survey::Survey& survey);
  // Sends the other ranks home. If some are still at work, ends them all with this exit status.
  void dismiss(int status) const;

 private:
  void hand_out(survey::Survey& survey, int rank);

  int count_;
  int busy_ = 0;
};

// On every other rank: runs jobs until dismissed.
void serve_rank_zero();

}  // namespace bouton
