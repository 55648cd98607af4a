// Any command as data, and where its answer goes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bouton/json.h"

namespace bouton {

struct Request {
  std::string command = "solve";
  std::string input;  // the position, family or ruleset
  // Names without dashes, in the order given. A switch has an empty value.
  std::vector<std::pair<std::string, std::string>> flags;

  // From a command line, without the program's name.
  static Request from_words(const std::vector<std::string>& words);
  // From {"command": "count", "input": "nim 3x0..15", "unordered": true, "value": "3"}: every other
  // key is a flag, with true for a switch and an array for a flag that is repeated.
  static Request from_json(const Json& json);
};

class Output {
 public:
  virtual ~Output() = default;
  // Data, as on standard output.
  virtual void write(std::string_view bytes) = 0;
  // A remark for the user, as on standard error.
  virtual void note(std::string_view /*sentence*/) {}
  // A line typed by the user, for `play`; empty at the end of input.
  virtual std::optional<std::string> read_line() { return std::nullopt; }
};

class StringOutput final : public Output {
 public:
  void write(std::string_view bytes) override { text.append(bytes); }
  void note(std::string_view sentence) override { notes.emplace_back(sentence); }

  std::string text;
  std::vector<std::string> notes;
};

}  // namespace bouton
