#include "features/books/polyglot/reader.h"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "base/status.h"
#include "engine/search/search.h"
#include "features/books/plan/growth.h"
#include "features/books/polyglot/format.h"

namespace tabiya::book {
namespace {

constexpr uint64_t kTokenNodes = 50;

// By the format's custom, a weight of 0 marks a move that was deleted, and a key of 0 a header.
absl::StatusOr<std::vector<PolyglotEntry>> ParseEntries(absl::string_view bytes) {
  std::vector<PolyglotEntry> entries;
  for (; bytes.size() >= PolyglotEntry::kBytes; bytes.remove_prefix(PolyglotEntry::kBytes))
    entries.push_back(PolyglotEntry::Parse(bytes));
  if (entries.empty() || !std::ranges::is_sorted(entries, {}, &PolyglotEntry::key))
    return Invalid("it is neither a book of Tabiya's nor a Polyglot book");
  if (!bytes.empty()) return Invalid("it is no whole Polyglot book; it may have been cut short");
  std::erase_if(entries, [](const PolyglotEntry& e) { return e.weight == 0 || e.key == 0; });
  return entries;
}

// Some programs write castling as the king's own move.
std::optional<Step> StepOf(const Position& position, uint16_t move) {
  for (const Step step : position.Steps()) {
    if (PolyglotMove(step) == move || (step.kind() == Step::kCastling &&
                                       PolyglotMove(Step(step.from(), CastledKing(step))) == move))
      return step;
  }
  return std::nullopt;
}

class Walk {
 public:
  Walk(std::vector<PolyglotEntry> entries, const Position& root)
      : entries_(std::move(entries)), book_{Graph({RuleSet(), root.Fen()}), std::ssize(entries_)} {
    NodeAt(CanonicalFormOf(root));
    for (const uint64_t key : PolyglotKeysOf(root.board())) Open(root, key);
  }

  absl::StatusOr<PolyglotBook> Run() && {
    for (; !open_.empty(); open_.pop_front()) {
      TABIYA_RETURN_IF_ERROR(Follow(open_.front().first, open_.front().second));
      if (book_.graph.header().positions > kMaxPositions)
        return Invalid("a book has at most ", kMaxPositions, " positions");
    }
    if (book_.graph[0].edges.empty()) {
      return Invalid("as a Polyglot book it has no move in ", book_.graph.header().fen,
                     "; --fen names another root");
    }
    TABIYA_RETURN_IF_ERROR(Evaluate());
    return std::move(book_);
  }

 private:
  void Open(const Position& position, uint64_t key) {
    if (seen_.insert(key).second) open_.emplace_back(position.Fen(), key);
  }

  NodeId NodeAt(const CanonicalForm& form) {
    if (const Node* known = book_.graph.WithKey(form.key)) return known->id;
    return book_.graph.Add(NodeOf(Position::FromFen(RuleSet(), form.fen).value(), form));
  }

  absl::Status Follow(const std::string& fen, uint64_t key) {
    TABIYA_ASSIGN_OR_RETURN(Position position, Position::FromFen(RuleSet(), fen));
    const CanonicalForm form = CanonicalFormOf(position);
    const Node& node = book_.graph[NodeAt(form)];
    for (const PolyglotEntry& entry :
         std::ranges::equal_range(entries_, key, {}, &PolyglotEntry::key)) {
      const std::optional<Step> step = StepOf(position, entry.move);
      if (!step || node.IsOver()) continue;
      --book_.left_out;
      const std::string text = MirroredIf(form.mirrored, position.Text(*step));
      const uint64_t next = PolyglotKeyAfter(position.board(), *step);
      position.Play(*step);
      const NodeId child = NodeAt(CanonicalFormOf(position));
      Open(position, next);
      position.Undo();
      if (std::ranges::count(node.edges, child, &Edge::child) == 0)
        TABIYA_RETURN_IF_ERROR(Link(node.id, text, child));
    }
    return absl::OkStatus();
  }

  absl::Status Link(NodeId parent, const std::string& text, NodeId child) {
    TABIYA_ASSIGN_OR_RETURN(const Position after,
                            Position::FromSteps(RuleSet(), book_.graph[parent].fen, text));
    // Until the node is searched, any step stands for those outside the book.
    if (!book_.graph[child].outside) book_.graph.SetOutOfBook(child, OutOfBook{.line = text});
    return book_.graph.Link(parent, {text, child, CanonicalFormOf(after).mirrored});
  }

  absl::Status Evaluate() {
    Graph& graph = book_.graph;
    const int source = graph.header().InternSource({EngineIdentity(), kTokenNodes});
    Searcher searcher(TableKibibytesFor(kTokenNodes));
    for (NodeId id = 0; id < graph.header().positions; ++id) {
      if (graph[id].IsOver()) continue;
      TABIYA_ASSIGN_OR_RETURN(const auto queries, QueriesOf(graph, {{Task::kRefresh, id}}));
      std::optional<OutOfBook> outside;
      for (const SearchQuery& query : queries) {
        const SearchResult result =
            searcher.Search(query.position, {.nodes = kTokenNodes, .excluded = query.excluded});
        outside = {result.WhiteScore(), query.position.Text(result.lines[0].steps[0]), source};
      }
      graph.SetOutOfBook(id, std::move(outside));
    }
    return graph.Propagate();
  }

  const std::vector<PolyglotEntry> entries_;
  PolyglotBook book_;
  std::deque<std::pair<std::string, uint64_t>> open_;  // FENs with their keys.
  std::unordered_set<uint64_t> seen_;
};

}  // namespace

absl::StatusOr<PolyglotBook> ParsePolyglot(absl::string_view bytes, const Position& root) {
  TABIYA_ASSIGN_OR_RETURN(std::vector<PolyglotEntry> entries, ParseEntries(bytes));
  if (root.rule_set() != RuleSet())
    return Invalid("a Polyglot book is of chess, not of ", root.rule_set().name());
  return Walk(std::move(entries), root).Run();
}

}  // namespace tabiya::book
