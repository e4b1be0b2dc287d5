#include "engine/book/file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/content_hash.h"
#include "base/status.h"
#include "base/whole_file.h"

namespace tabiya::book {
namespace {

constexpr absl::string_view kMagic = "tabiya-book\n";
constexpr uint64_t kVersion = 2;
constexpr int kCertain = 1000;
constexpr size_t kChecksumBytes = 64;
constexpr size_t kLongestText = 2000;
constexpr size_t kLongestStep = 32;
constexpr size_t kMaxStepsInALine = 64;
constexpr uint64_t kMaxCountedGames = 1'000'000'000;

// After a fault, everything reads as zero.
class Reader {
 public:
  explicit Reader(absl::string_view bytes) : bytes_(bytes) {}

  bool failed() const { return failed_; }
  size_t left() const { return bytes_.size(); }

  template <typename Integer>
  Integer Number(Integer most) {
    uint64_t number = 0;
    for (int shift = 0; !failed_ && !bytes_.empty() && shift < 63; shift += 7) {
      const auto byte = static_cast<uint8_t>(bytes_[0]);
      bytes_.remove_prefix(1);
      number |= uint64_t{byte & 0x7FU} << shift;
      if (byte >= 0x80) continue;
      if (std::cmp_less_equal(number, most)) return static_cast<Integer>(number);
      break;
    }
    failed_ = true;
    return 0;
  }

  Score ScoreField() { return Number(2 * kWin) - kWin; }

  std::string Text(size_t longest) {
    const size_t length = Number(longest);
    const absl::string_view text = bytes_.substr(0, length);
    bytes_.remove_prefix(text.size());
    failed_ = failed_ || text.size() != length || !std::ranges::all_of(text, absl::ascii_isprint);
    return std::string(text);
  }

  const std::string& StepText() {
    const size_t index = Number(steps_.size());
    if (index == steps_.size()) steps_.push_back(Text(kLongestStep));
    return steps_[index];
  }

 private:
  absl::string_view bytes_;
  std::vector<std::string> steps_;
  bool failed_ = false;
};

absl::Status Damaged(absl::string_view how) { return Invalid("the book is damaged: ", how); }

absl::StatusOr<Header> ReadHeader(Reader& reader) {
  Header header;
  TABIYA_ASSIGN_OR_RETURN(header.rule_set, RuleSet::Parse(reader.Text(kLongestText)));
  TABIYA_RETURN_IF_ERROR(CheckHasNoChance(header.rule_set));
  header.fen = reader.Text(kLongestText);
  header.sources.resize(reader.Number(kMaxSources));
  for (Source& source : header.sources)
    source = {reader.Text(kLongestText), reader.Number<uint64_t>(INT64_MAX)};
  header.positions = reader.Number(kMaxPositions);
  if (header.positions == 0 || std::cmp_greater(header.positions, reader.left()))
    return Damaged("its count of positions is wrong");
  return header;
}

// All that the file says of a node. Returns its value.
Score ReadNode(Reader& reader, uint64_t version, const Header& header, Node& node) {
  const int last_source = static_cast<int>(header.sources.size()) - 1;
  if (node.id > 0) node.parents = {node.id - 1 - reader.Number(node.id - 1)};
  const Score value = reader.ScoreField();
  node.edges.resize(reader.Number(StepList::kCapacity));
  for (Edge& edge : node.edges) edge = {reader.StepText(), reader.Number(header.positions - 1)};
  if (const size_t steps = reader.Number(kMaxStepsInALine); steps > 0) {
    node.outside = OutOfBook{.score = reader.ScoreField(), .source = reader.Number(last_source)};
    for (size_t i = 0; i < steps; ++i)
      absl::StrAppend(&node.outside->line, i == 0 ? "" : " ", reader.StepText());
    if (const int white_wins = version < 2 ? -1 : reader.Number(kCertain + 1) - 1; white_wins >= 0)
      node.outside->chances = Chances{white_wins, reader.Number(kCertain - white_wins)};
  }
  if (const int64_t distinct = reader.Number<int64_t>(kMaxCountedGames); distinct > 0) {
    node.games = Games{reader.Number(last_source), distinct};
    for (int64_t& count : node.games->by_points) count = reader.Number<int64_t>(kMaxCountedGames);
  }
  return value;
}

// Works out the node's other fields from its FEN, and gives its children theirs.
absl::Status Replay(const RuleSet& rule_set, Node& node, std::vector<Node>& nodes) {
  if (node.id > 0 && std::ranges::count(nodes[node.parents[0]].edges, node.id, &Edge::child) == 0)
    return Damaged("no step leads to one of its positions");
  TABIYA_ASSIGN_OR_RETURN(Position position, Position::FromFen(rule_set, node.fen));
  const Node bare = NodeOf(position, {});
  node.actor = bare.actor;
  node.starts_turn = bare.starts_turn;
  if (bare.outside.has_value() != (node.edges.empty() && !node.outside))
    return Damaged("a line ends in the wrong place");
  if (node.outside) TABIYA_RETURN_IF_ERROR(position.Find(node.outside->FirstStep()).status());
  if (bare.outside) node.outside = bare.outside;
  for (Edge& edge : node.edges) {
    TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(edge.step));
    position.Play(step);
    CanonicalForm form = CanonicalFormOf(position);
    position.Undo();
    edge.mirrored = form.mirrored;
    Node& child = nodes[edge.child];
    if (!child.fen.empty() && child.fen != form.fen)
      return Damaged("two steps to one position lead to different ones");
    child.fen = std::move(form.fen);
    child.key = form.key;
    if (std::ranges::count(child.parents, node.id) == 0) child.parents.push_back(node.id);
  }
  return absl::OkStatus();
}

// Peels off the nodes that lead to no cycle, and then those to which none leads.
void MarkCycles(std::vector<Node>& nodes) {
  std::vector<std::vector<NodeId>> children(nodes.size());
  for (Node& node : nodes) {
    node.cyclic = true;
    for (NodeId parent : node.parents) children[parent].push_back(node.id);
  }
  std::vector<NodeId> open(nodes.size());
  std::ranges::transform(nodes, open.begin(), &Node::id);
  const auto is_left = [&](NodeId id) { return nodes[id].cyclic; };
  while (!open.empty()) {
    Node& node = nodes[open.back()];
    open.pop_back();
    if (!node.cyclic || (std::ranges::any_of(node.parents, is_left) &&
                         std::ranges::any_of(children[node.id], is_left)))
      continue;
    node.cyclic = false;
    std::ranges::copy_if(node.parents, std::back_inserter(open), is_left);
    std::ranges::copy_if(children[node.id], std::back_inserter(open), is_left);
  }
}

absl::Status BackUp(std::vector<Node>& nodes, const std::vector<Score>& values) {
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    const Summary summary{.score = ScoreBefore(values[node->id], node->starts_turn),
                          .positions = node->Positions()};
    for (NodeId parent : node->parents) UpdateEdges(nodes[parent], *node, summary);
  }
  for (const Node& node : nodes) {
    if (node.Value() != values[node.id]) return Damaged("a value is not that of its best step");
  }
  return absl::OkStatus();
}

}  // namespace

// Only the identity of an outside engine has an at sign.
FileWriter::FileWriter(const Header& header)
    : bytes_(kMagic), has_chances_(std::ranges::any_of(header.sources, [](const Source& source) {
        return absl::StrContains(source.engine, '@');
      })) {
  Number(has_chances_ ? kVersion : 1);
  Text(header.rule_set.name());
  Text(header.fen);
  Number(header.sources.size());
  for (const Source& source : header.sources) {
    Text(source.engine);
    Number(source.nodes);
  }
  Number(header.positions);
}

void FileWriter::Add(const Node& node) {
  if (node.id > 0) Number(node.id - 1 - node.parents[0]);
  Number(node.Value() + kWin);
  Number(node.edges.size());
  for (const Edge& edge : node.edges) {
    StepText(edge.step);
    Number(edge.child);
  }
  const std::vector<std::string> line =
      absl::StrSplit(node.outside.value_or(OutOfBook()).line, ' ', absl::SkipEmpty());
  Number(line.size());
  if (!line.empty()) {
    Number(node.outside->score + kWin);
    Number(node.outside->source);
    for (const std::string& step : line) StepText(step);
    const std::optional<Chances>& chances = node.outside->chances;
    if (has_chances_) Number(chances ? chances->white_wins + 1 : 0);
    if (has_chances_ && chances) Number(chances->black_wins);
  }
  Number(node.games ? node.games->distinct : 0);
  if (!node.games) return;
  Number(node.games->source);
  for (int64_t count : node.games->by_points) Number(count);
}

std::string FileWriter::Finish() && {
  bytes_ += ContentHash(bytes_);
  return std::move(bytes_);
}

void FileWriter::Number(uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
  bytes_ += static_cast<char>(number);
}

void FileWriter::Text(absl::string_view text) {
  Number(text.size());
  absl::StrAppend(&bytes_, text);
}

void FileWriter::StepText(const std::string& step) {
  const auto [known, is_new] = steps_.emplace(step, steps_.size());
  Number(known->second);
  if (is_new) Text(step);
}

std::string FormatFile(const Graph& graph) {
  FileWriter writer(graph.header());
  for (NodeId id = 0; id < graph.header().positions; ++id) writer.Add(graph[id]);
  return std::move(writer).Finish();
}

bool IsBookFile(absl::string_view bytes) { return absl::StartsWith(bytes, kMagic); }

absl::StatusOr<Graph> ParseFile(absl::string_view bytes) {
  const absl::string_view body = bytes.substr(0, bytes.size() - kChecksumBytes);
  if (!absl::StartsWith(body, kMagic))
    return Invalid("it is not a Tabiya book, as book export --format book writes one");
  Reader reader(body.substr(kMagic.size()));
  const uint64_t version = reader.Number(UINT64_MAX);
  if (version > kVersion)
    return Invalid("the book is of format ", version, ", from a newer Tabiya; upgrade to read it");
  if (ContentHash(body) != bytes.substr(body.size()))
    return Damaged("it has been cut short or changed");
  TABIYA_ASSIGN_OR_RETURN(const Header header, ReadHeader(reader));
  std::vector<Node> nodes(header.positions);
  std::vector<Score> values;
  for (NodeId id = 0; id < header.positions && !reader.failed(); ++id) {
    nodes[id].id = id;
    values.push_back(ReadNode(reader, version, header, nodes[id]));
  }
  if (reader.failed() || reader.left() > 0) return Damaged("a number is out of range");

  TABIYA_ASSIGN_OR_RETURN(const Position root, Position::FromFen(header.rule_set, header.fen));
  const CanonicalForm form = CanonicalFormOf(root);
  nodes[0].fen = form.fen;
  nodes[0].key = form.key;
  for (Node& node : nodes) TABIYA_RETURN_IF_ERROR(Replay(header.rule_set, node, nodes));
  TABIYA_RETURN_IF_ERROR(BackUp(nodes, values));
  MarkCycles(nodes);
  Graph graph(header, std::move(nodes));
  for (NodeId id = 0; id < header.positions; ++id) {
    if (graph.WithKey(graph[id].key)->id != id) return Damaged("it holds a position twice");
  }
  return graph;
}

absl::StatusOr<Graph> ReadFile(const std::filesystem::path& path) {
  TABIYA_ASSIGN_OR_RETURN(const std::string bytes, ReadUnpackedFile(path, kMaxFileBytes));
  absl::StatusOr<Graph> graph = ParseFile(bytes);
  if (!graph.ok()) return Invalid(path.string(), ": ", graph.status().message());
  return graph;
}

}  // namespace tabiya::book
