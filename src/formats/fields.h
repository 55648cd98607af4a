// The pieces that several file formats share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bouton/json.h"
#include "formats/writer.h"

namespace bouton {

// Text as one field of a CSV row, and as text in LaTeX.
std::string csv_field(std::string_view text);
std::string latex_text(std::string_view text);

// Writes `head` as one line, with one more field: a list too long to build first.
// append_item(index, text) adds an item's JSON to `text`.
void write_json_with_list(const Json& head, std::string_view key, std::uint64_t items, Writer& out,
                          const std::function<void(std::uint64_t, std::string&)>& append_item);

// An integer sequence for the OEIS: a b-file from a given index, or else terms on one line.
class TermWriter {
 public:
  TermWriter(Writer& out, std::optional<BigInt> first_index)
      : out_(out), index_(std::move(first_index)) {}

  void add(std::string_view term);
  void finish();

 private:
  Writer& out_;
  std::optional<BigInt> index_;
  bool started_ = false;
};

}  // namespace bouton
