#include "rulesets/shared/graph_text.h"

#include <algorithm>
#include <utility>

#include "bouton/error.h"
#include "core/files.h"
#include "core/reader.h"
#include "core/text.h"
#include "core/text_file.h"
#include "core/text_lines.h"
#include "core/unicode.h"

namespace bouton {
namespace {

constexpr std::string_view graph6_header = ">>graph6<<";
constexpr int graph6_zero = 63;

void expect_edges(std::size_t count) {
  if (count > most_edges) throw LimitError(fmt::format("a graph has at most {} edges", most_edges));
}

Edge read_edge(Text from, Text to, std::int64_t least) {
  return {read_int(trim(from), "a vertex", least, largest_vertex),
          read_int(trim(to), "a vertex", least, largest_vertex)};
}

// The graph6 family uses no digits, and every edge list does.
bool is_encoded(std::string_view text) {
  return text.starts_with(">>") || text.find_first_of("0123456789") == std::string_view::npos;
}

// A size of 1, 3 or 6 characters, then the upper triangle by columns, at six bits a character.
std::vector<Edge> read_graph6(Text text, bool directed) {
  std::string_view rest = text.text;
  if (rest.starts_with(graph6_header)) rest.remove_prefix(graph6_header.size());
  if (rest.starts_with(':') || rest.starts_with(">>sparse6")) {
    refuse(text, "this is sparse6; convert it to graph6 or to a list of edges");
  }
  if (rest.starts_with('&') || rest.starts_with(">>digraph6")) {
    refuse(text, "this is digraph6; convert it to a list of arcs");
  }
  if (rest.empty() ||
      std::any_of(rest.begin(), rest.end(), [](char c) { return c < '?' || c > '~'; })) {
    refuse(text, "a graph is a list of edges such as 1-2,2-3, a graph6 string, or @FILE");
  }
  const std::size_t marks = rest.starts_with("~~") ? 2 : rest.starts_with('~') ? 1 : 0;
  const std::size_t header = marks == 0 ? 1 : 4 * marks;
  std::int64_t order = 0;
  for (const char digit : rest.substr(marks, header - marks)) {
    order = order * 64 + (digit - graph6_zero);
  }
  if (order > largest_vertex ||
      static_cast<std::int64_t>(rest.size()) !=
          static_cast<std::int64_t>(header) + (order * (order - 1) / 2 + 5) / 6) {
    refuse(text, fmt::format("as graph6 this has the wrong length for its {} vertices", order));
  }
  std::vector<Edge> edges;
  std::uint64_t bit = 0;
  for (std::int64_t to = 2; to <= order; ++to) {
    for (std::int64_t from = 1; from < to; ++from, ++bit) {
      const int bits = rest[header + static_cast<std::size_t>(bit / 6)] - graph6_zero;
      if ((bits >> (5 - bit % 6) & 1) == 0) continue;
      edges.push_back({from, to});
      if (directed) edges.push_back({to, from});
      expect_edges(edges.size());
    }
  }
  return edges;
}

// `1 2`, `1,2`, `1 -> 2` and the like, or a whole list `1-2,2-3`.
void read_edge_line(std::string line, std::vector<Edge>& edges) {
  // NetworkX writes each edge's attributes after it.
  line.erase(std::min(line.find('{'), line.size()));
  if (line.find('-') != std::string::npos && line.find(',') != std::string::npos) {
    for (const Edge edge : read_edge_list(Text{line}, 0)) edges.push_back(edge);
    return;
  }
  for (char& c : line) {
    if (std::string_view(",;->\"\t").find(c) != std::string_view::npos) c = ' ';
  }
  const std::vector<Text> ends = words(Text{line});
  if (ends.size() != 2) refuse(Text{line}, "a line holds one edge: two vertex numbers");
  edges.push_back(read_edge(ends[0], ends[1], 0));
}

// A line without its comment; empty if nothing else is on it.
std::string content_of(Text whole) {
  constexpr std::size_t longest_fence = 80;  // graph6 can start like one, but is then longer
  const std::string line = normalize(trim(whole).text);
  if (is_failed_cell(line)) refuse(Text{line}, "this is a spreadsheet's error, not a vertex");
  const bool fenced_graph = line.starts_with('`') && line.size() > longest_fence;
  if (!fenced_graph && is_blank_or_comment(line)) return {};
  return std::string(trim(Text{std::string_view(line).substr(0, line.find_first_of("#%\r"))}).text);
}

// A title, `sep=;` or `source,target`. One with a digit might be a mistyped edge, so it is not.
bool is_heading(std::string_view line) {
  return is_encoded(line) && line.find_first_of(" ,;=\t") != std::string_view::npos;
}

std::vector<Edge> read_graph_file(const std::string& path, bool directed) {
  constexpr int most_headings = 3;
  const std::string contents = decode_text(read_file(path));
  std::vector<Edge> edges;
  std::size_t number = 0;
  int headings = 0;
  bool encoded = false;
  for (const Text whole : split(Text{contents}, '\n')) {
    ++number;
    try {
      std::string line = content_of(whole);
      if (line.empty()) continue;
      if (encoded) throw InputError("a position takes one graph, and this is a second");
      if (edges.empty() && is_heading(line) && ++headings <= most_headings) continue;
      encoded = edges.empty() && is_encoded(line);
      if (encoded) {
        edges = read_graph6(Text{line}, directed);
      } else {
        read_edge_line(std::move(line), edges);
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, line {}: {}", quote(path), number, error.what()));
    }
    expect_edges(edges.size());
  }
  if (edges.empty() && !encoded) throw InputError(quote(path) + " holds no edges");
  if (std::any_of(edges.begin(), edges.end(), [](Edge e) { return e.from == 0 || e.to == 0; })) {
    throw InputError(quote(path) + " has a vertex 0, but vertices are numbered from 1");
  }
  return edges;
}

}  // namespace

std::vector<Edge> read_edge_list(Text text, std::int64_t least) {
  std::vector<Edge> edges;
  for (const Text piece : split(text, ',')) {
    const std::vector<Text> ends = split(piece, '-');
    if (ends.size() != 2 || ends[0].text.empty() || ends[1].text.empty()) {
      refuse(piece.text.empty() ? text : piece, "write edges as two numbers each: 1-2,2-3");
    }
    edges.push_back(read_edge(ends[0], ends[1], least));
    expect_edges(edges.size());
  }
  return edges;
}

std::string print_edges(std::span<const Edge> edges) {
  std::string text;
  for (const Edge edge : edges) {
    if (!text.empty()) text += ',';
    text += std::to_string(edge.from) + '-' + std::to_string(edge.to);
  }
  return text;
}

std::vector<Edge> read_graph(std::span<const Text> parameters, bool directed) {
  if (parameters.empty()) return {};
  // A colon is part of a path, or the mark of sparse6.
  std::string joined(parameters[0].text);
  for (const Text more : parameters.subspan(1)) joined += ":" + std::string(more.text);
  const Text text{joined, parameters[0].column};
  if (joined.size() > 1 && joined[0] == '@') return read_graph_file(joined.substr(1), directed);
  return is_encoded(joined) ? read_graph6(text, directed) : read_edge_list(text, 1);
}

std::string spell_graph(const std::string& name, std::span<const Edge> edges) {
  return edges.empty() ? name : name + ":" + print_edges(edges);
}

}  // namespace bouton
