#include "ranks.h"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace bouton {
namespace {

constexpr std::chrono::microseconds shortest_nap{10};
constexpr std::chrono::microseconds longest_nap{2000};

struct Message {
  int rank = 0;
  int tag = 0;  // of a record: its exit status
  std::string bytes;
};

void send(const Message& message) {
  MPI_Send(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_CHAR, message.rank,
           message.tag, MPI_COMM_WORLD);
}

// A blocking receive would spin, and take a core from the jobs.
Message receive(const std::function<void()>& while_waiting) {
  MPI_Status status;
  for (auto nap = shortest_nap;; nap = std::min(2 * nap, longest_nap)) {
    while_waiting();
    int arrived = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived != 0) break;
    std::this_thread::sleep_for(nap);
  }
  int size = 0;
  MPI_Get_count(&status, MPI_CHAR, &size);
  Message message{status.MPI_SOURCE, status.MPI_TAG, std::string(size, '\0')};
  MPI_Recv(message.bytes.data(), size, MPI_CHAR, message.rank, message.tag, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return message;
}

std::string encode(const survey::Job& job) {
  Json json;
  json.set("index", job.index).set("text", job.text).set("seconds", job.limits.seconds);
  return json.set("bytes", job.limits.bytes).set("threads", job.limits.threads).dump();
}

survey::Job decode(const std::string& bytes) {
  const Json json = Json::parse(bytes);
  return {.index = static_cast<std::uint64_t>(json["index"].as_int()),
          .text = json["text"].as_string(),
          .limits = {.seconds = json["seconds"].as_real(),
                     .bytes = static_cast<std::uint64_t>(json["bytes"].as_int()),
                     .threads = static_cast<unsigned>(json["threads"].as_int())}};
}

}  // namespace

void Ranks::hand_out(survey::Survey& survey, int rank) {
  std::optional<survey::Job> job = survey.next();
  if (!job) return;
  job->limits.threads = std::max(1U, survey.call().budget().limits().threads);
  send({.rank = rank, .bytes = encode(*job)});
  ++busy_;
}

void Ranks::run(survey::Survey& survey) {
  if (count_ == 1) return survey::run_on_threads(survey);
  for (int rank = 1; rank < count_; ++rank) hand_out(survey, rank);
  while (busy_ > 0) {
    Message reply = receive([&] { survey.show_progress(); });
    --busy_;
    survey.record({reply.tag, std::move(reply.bytes)});
    hand_out(survey, reply.rank);
  }
}

void Ranks::dismiss(int status) const {
  if (busy_ > 0) MPI_Abort(MPI_COMM_WORLD, status);
  for (int rank = 1; rank < count_; ++rank) send({.rank = rank});
}

void serve_rank_zero() {
  const std::atomic<bool> never = false;  // mpirun stops a rank with a signal
  for (Message order; !(order = receive([] {})).bytes.empty();) {
    survey::Record record = survey::run_job(decode(order.bytes), never);
    send({.rank = 0, .tag = record.exit, .bytes = std::move(record.line)});
  }
}

}  // namespace bouton
