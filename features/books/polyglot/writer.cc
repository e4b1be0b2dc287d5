#include "features/books/polyglot/writer.h"

#include <map>

#include "base/status.h"
#include "engine/book/choices.h"
#include "features/books/polyglot/format.h"

namespace tabiya::book {
namespace {

constexpr int kBestWeight = 100;
constexpr int kWeightOfACentipawn = 4;

}  // namespace

absl::StatusOr<std::string> FormatPolyglot(const Graph& book) {
  const Header& header = book.header();
  if (header.rule_set.name() != "chess")
    return Invalid("a Polyglot book is of chess, and this one is of ", header.rule_set.name());
  TABIYA_ASSIGN_OR_RETURN(const Position root, Position::FromFen(header.rule_set, header.fen));
  // Walking by Polyglot's keys finds every way in which a node can stand.
  std::map<uint64_t, std::string> entries;
  std::vector<std::pair<std::string, uint64_t>> open;
  for (const uint64_t key : PolyglotKeysOf(root.board())) open.emplace_back(root.Fen(), key);
  while (!open.empty()) {
    const auto [fen, key] = std::move(open.back());
    open.pop_back();
    const auto [entry, is_new] = entries.try_emplace(key);
    if (!is_new) continue;
    TABIYA_ASSIGN_OR_RETURN(Position position, Position::FromFen(header.rule_set, fen));
    const CanonicalForm form = CanonicalFormOf(position);
    const Node& node = *book.WithKey(form.key);
    for (const Choice& choice : ChoicesAt(node, form)) {
      for (const std::string& text : {choice.step, choice.image}) {
        if (text.empty()) continue;
        TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
        const int weight =
            kBestWeight - kWeightOfACentipawn * std::abs(node.Value() - choice.score);
        if (weight > 0)
          entry->second +=
              PolyglotEntry{key, PolyglotMove(step), static_cast<uint16_t>(weight)}.Bytes();
        if (choice.edge == nullptr) continue;
        const uint64_t next = PolyglotKeyAfter(position.board(), step);
        position.Play(step);
        open.emplace_back(position.Fen(), next);
        position.Undo();
      }
    }
  }
  std::string file;
  for (const auto& [key, bytes] : entries) file += bytes;
  return file;
}

}  // namespace tabiya::book
