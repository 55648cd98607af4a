#include "rulesets/shared/groups.h"

#include "core/reader.h"

namespace bouton {

Heaps read_comma_list(Text word) {
  Heaps numbers;
  for (const Text piece : split(word, ',')) {
    if (piece.text.empty()) refuse(word, "a comma needs a number on each side, with no spaces");
    numbers.push_back(read_number(piece));
  }
  return numbers;
}

std::vector<Heaps> unpack_groups(const Heaps& heaps) {
  std::vector<Heaps> groups;
  for (auto at = heaps.begin(); at != heaps.end();) {
    const auto end = at + 1 + static_cast<std::ptrdiff_t>(at->small());
    groups.emplace_back(at + 1, end);
    at = end;
  }
  return groups;
}

Heaps pack_groups(const std::vector<Heaps>& groups) {
  Heaps heaps;
  for (const Heaps& group : groups) {
    heaps.emplace_back(group.size());
    heaps.insert(heaps.end(), group.begin(), group.end());
  }
  return heaps;
}

Heaps only_group(const Heaps& summand) {
  return summand.empty() ? Heaps() : Heaps(summand.begin() + 1, summand.end());
}

std::vector<Heaps> groups_as_summands(const Heaps& heaps) {
  std::vector<Heaps> summands;
  for (const Heaps& group : unpack_groups(heaps)) summands.push_back(pack_groups({group}));
  return summands;
}

std::string print_groups(const std::string& name, const Heaps& heaps,
                         const std::function<std::string(const Heaps&)>& print_group) {
  std::string text = name;
  for (const Heaps& group : unpack_groups(heaps)) text += " " + print_group(group);
  return text;
}

}  // namespace bouton
