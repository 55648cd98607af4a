#include "formats/fields.h"

namespace bouton {

std::string csv_field(std::string_view text) {
  if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
  std::string field = "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("_&%#{}$").find(letter) != std::string_view::npos) {
      escaped += {'\\', letter};
    } else if (letter == '^' || letter == '~') {
      escaped += {'\\', letter, '{', '}'};
    } else if (letter == '<' || letter == '>' || letter == '|') {
      escaped += {'$', letter, '$'};
    } else if (letter == '\\') {
      escaped += "\\textbackslash{}";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

void write_json_with_list(const Json& head, std::string_view key, std::uint64_t items, Writer& out,
                          const std::function<void(std::uint64_t, std::string&)>& append_item) {
  std::string text = Json(head).set(key, Json::array()).dump();
  out << std::string_view(text).substr(0, text.rfind(']'));
  for (std::uint64_t index = 0; index < items; ++index) {
    text.assign(index == 0 ? 0 : 1, ',');
    append_item(index, text);
    out << text;
  }
  out << "]}\n";
}

void TermWriter::add(std::string_view term) {
  if (index_) {
    out_ << index_->str() << ' ' << term << '\n';
    ++*index_;
  } else {
    out_ << (started_ ? ", " : "") << term;
  }
  started_ = true;
}

void TermWriter::finish() {
  if (!index_) out_ << '\n';
}

}  // namespace bouton
