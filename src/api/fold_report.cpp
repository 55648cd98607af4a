#include "api/fold_report.h"

#include <algorithm>

#include "core/reader.h"
#include "core/text.h"
#include "tools/folds/folds.h"

namespace bouton {
namespace {

constexpr std::size_t max_definitions = 10'000;

std::vector<std::string> fold_names() {
  return {"remoteness", "birthday", "misere-value", "genus", "set", "simplest"};
}

Json form_json(Form form, const Folds& folds) {
  const std::size_t sets = folds.forms.followers(form).size();
  return Json()
      .set("sets", sets)
      .set("definitions", sets <= max_definitions ? Json(folds.definitions(form)) : Json());
}

Json fold_json(const std::string& name, Form form, Folds& folds) {
  if (name == "genus") return folds.genus(form);
  if (name == "set") return form_json(form, folds);
  if (name == "simplest") return form_json(folds.misere_simplest(form), folds);
  const Fold fold = name == "remoteness" ? Fold::remoteness
                    : name == "birthday" ? Fold::birthday
                                         : Fold::misere_value;
  return BigInt(folds.value(fold, form));
}

}  // namespace

Flag folds_flag() {
  return {"of", "NAME,...",
          "Also give these, by search: " + join(fold_names(), ", ") +
              " (the misère simplest form), or all."};
}

std::vector<std::string> folds_asked(const Call& call) {
  std::vector<std::string> known = fold_names();
  std::vector<std::string> names;
  for (const auto& [flag, value] : call.request().flags) {
    if (flag != "of") continue;
    for (const Text word : split({value}, ',')) {
      if (word.text == "all") return known;
      if (word.text == "grundy" || word.text == "outcome") continue;  // always given
      if (std::find(known.begin(), known.end(), word.text) == known.end()) {
        throw InputError(
            fmt::format("--of takes {} or all, not {}", join(known, ", "), quote(word.text)));
      }
      names.emplace_back(word.text);
    }
  }
  return names;
}

Json folds_json(const Position& position, const std::vector<std::string>& names, Planner& planner) {
  Folds& folds = Folds::of(planner);
  const Form form = folds.forms.of(position);
  Json json;
  for (const std::string& name : names)
    json.set(name == "misere-value" ? "misere_value" : name, fold_json(name, form, folds));
  return json;
}

std::string folds_text(const Json& folds) {
  std::string text = "\n";
  for (const std::string& key : folds.keys()) {
    const Json& value = folds[key];
    if (!value.has("sets")) {
      text +=
          fmt::format("{}: {}\n", key == "misere_value" ? "misère value" : key, value.as_string());
      continue;
    }
    text += fmt::format("{} ({}):\n", key == "set" ? "set form" : "misère simplest form",
                        counted(value["sets"].as_int(), "distinct set"));
    if (value["definitions"].is_null())
      text += fmt::format("  too many to print: the limit is {}\n", max_definitions);
    for (const Json& line : value["definitions"].items()) text += "  " + line.as_string() + '\n';
  }
  return text;
}

}  // namespace bouton
