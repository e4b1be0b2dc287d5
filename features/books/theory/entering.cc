#include "features/books/theory/entering.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/status.h"

namespace tabiya::theory {
namespace {

constexpr int kPieces = 8;

int PushOf(Step step) {
  if (FileOf(step.from()) != FileOf(step.to())) return kPawnTakes;
  return std::max(std::abs(RankOf(step.to()) - RankOf(step.from())) - 1, 0);
}

}  // namespace

const Entry* Entering::First(PieceType type) const {
  const auto found = std::ranges::find(entries, type, &Entry::type);
  return found == entries.end() ? nullptr : &*found;
}

int Entering::Count(PieceType type) const {
  return static_cast<int>(std::ranges::count(entries, type, &Entry::type));
}

std::optional<bool> Entering::KeptAPiece() const {
  if (turns < kLateTurn) return std::nullopt;
  return entries.size() < kPieces || entries.back().turn >= kLateTurn;
}

std::optional<int> Entering::Lever() const {
  constexpr int kLastTurn = 4;
  for (const Entry& entry : entries) {
    if (entry.turn <= kLastTurn && entry.type != kKing && entry.push == 2) return entry.file;
  }
  return std::nullopt;
}

std::optional<std::string> Entering::SetUp() const {
  if (entries.size() < kPieces) return std::nullopt;
  std::vector<std::string> places;
  for (const Entry& entry : entries)
    places.push_back(
        {FileLetter(mirrored ? kFileH - entry.file : entry.file), LetterOf(entry.type)});
  std::ranges::sort(places);
  return absl::StrJoin(places, "");
}

absl::Status CheckIsWholeGame(const Position& end) {
  if (end.rule_set().name() != "chessplus")
    return Invalid("entering theory is of chessplus, not ", end.rule_set().name());
  if (end.Start().Fen() != Position::FromFen(end.rule_set(), "")->Fen())
    return Invalid("entering theory begins at the start position, not at ", end.Start().Fen());
  return absl::OkStatus();
}

Game GameOf(const Position& end, int white_points) {
  const std::optional<Outcome> ending = end.Ending();
  Game game{.white_points = white_points,
            .lost_kingless = ending && ending->reason == Reason::kNoKing};
  Position early = end.Start();
  for (size_t i = 0; i < end.history().size(); ++i) {
    const Step step = end.history()[i];
    game.digest = Combine(game.digest, step.bits());
    Entering& side = game.sides[i % 2];
    ++side.turns;
    if (step.IsFromHand())
      side.entries.push_back({step.piece(), FileOf(step.from()), side.turns, PushOf(step)});
    if (side.turns >= kLateTurn) continue;
    if (step.IsMove()) {
      const PieceType type = TypeOf(early.board().At(step.from()));
      const bool takes =
          step.kind() == Step::kEnPassant || Has(early.board().Occupied(), step.to());
      side.moves.push_back({type, FileOf(type == kPawn ? step.from() : step.to()),
                            FileOf(step.to()),
                            i % 2 == 0 ? RankOf(step.to()) : 7 - RankOf(step.to()), takes});
    }
    early.Play(step);
  }
  const Board& board = end.board();
  for (Color color : kColors) {
    Entering& side = game.sides[color];
    side.stranded = board.HasHand(color) && (board.Men(color, kPawn) & RankSquares(color, 1)) == 0;
    side.mirrored = side.First(kKing) != nullptr && side.First(kKing)->file < kFileE;
    if (!side.mirrored) continue;
    for (Entry& entry : side.entries) entry.file = kFileH - entry.file;
    for (EarlyMove& move : side.moves) {
      move.from_file = kFileH - move.from_file;
      move.file = kFileH - move.file;
    }
  }
  return game;
}

}  // namespace tabiya::theory
