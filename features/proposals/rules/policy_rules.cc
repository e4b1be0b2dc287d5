#include "features/proposals/rules/policy_rules.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "features/proposals/rules/reachability.h"

namespace tabiya {
namespace {

using Finding = std::optional<std::string>;
using Measure = std::function<int(const Board&, Color)>;

// A limit on what each side has. `unit` follows the number in the reason.
PolicyRule AtMost(const char* name, const char* unit, const Measure& measure) {
  return {name, true, [=](const Position& proposal, int limit) -> Finding {
            for (Color color : kColors) {
              if (const int value = measure(proposal.board(), color); value > limit)
                return absl::StrCat(NameOf(color), " has ", value, " ", unit, "; at most ", limit);
            }
            return std::nullopt;
          }};
}

PolicyRule Ban(const char* name, Finding (*check)(const Board&)) {
  return {name, false,
          [check](const Position& proposal, int /*limit*/) { return check(proposal.board()); }};
}

Measure CountOf(PieceType type) {
  return [type](const Board& board, Color color) { return Count(board.Men(color, type)); };
}

int Points(const Board& board, Color color) {
  return NonPawnMaterial(board, color) + Count(board.Men(color, kPawn));
}

int BishopsOnOneColour(const Board& board, Color color) {
  const Bitboard bishops = board.Men(color, kBishop);
  return std::max(Count(bishops & kDarkSquares), Count(bishops & ~kDarkSquares));
}

int PawnsOnOneFile(const Board& board, Color color) {
  int most = 0;
  for (int file = kFileA; file <= kFileH; ++file)
    most = std::max(most, Count(board.Men(color, kPawn) & FileSquares(file)));
  return most;
}

int DoubledPawns(const Board& board, Color color) {
  return Count(board.Men(color, kPawn) & FrontSpan(color, board.Men(color, kPawn)));
}

int IsolatedPawns(const Board& board, Color color) {
  const Bitboard pawns = board.Men(color, kPawn);
  return Count(pawns & ~Beside(pawns | FrontSpan(kWhite, pawns) | FrontSpan(kBlack, pawns)));
}

int PassedPawns(const Board& board, Color color) {
  const Bitboard guarded = FrontSpan(~color, board.Men(~color, kPawn));
  return Count(board.Men(color, kPawn) & ~guarded & ~Beside(guarded));
}

int BlockedPawns(const Board& board, Color color) {
  return Count(Ahead(color, board.Men(color, kPawn)) & board.Men(~color, kPawn));
}

int RanksOfAdvance(const Board& board, Color color) {
  const Bitboard pawns = board.Men(color, kPawn);
  if (pawns == 0) return 0;
  return RelativeRank(color, RankOf(color == kWhite ? Last(pawns) : First(pawns))) - 1;
}

Finding TooFewPieces(const Position& proposal, int limit) {
  for (Color color : kColors) {
    if (const int pieces = Count(proposal.board().Men(color)); pieces < limit)
      return absl::StrCat(NameOf(color), " has ", pieces, pieces == 1 ? " man" : " men",
                          "; at least ", limit);
  }
  return std::nullopt;
}

Finding InCheck(const Board& board) {
  if (board.checkers == 0) return std::nullopt;
  return absl::StrCat(NameOf(board.side), " is in check");
}

Finding GameOver(const Position& proposal, int /*limit*/) {
  const std::optional<Outcome> ending = proposal.Ending();
  if (!ending) return std::nullopt;
  return absl::StrCat("the game is over: ", NameOf(ending->reason));
}

}  // namespace

std::span<const PolicyRule> PolicyRules() {
  static const std::vector<PolicyRule> kRules = {
      {"material.min_men", true, TooFewPieces},
      AtMost("material.max_men", "men",
             [](const Board& board, Color color) { return Count(board.Men(color)); }),
      AtMost("material.max_queens", "queens", CountOf(kQueen)),
      AtMost("material.max_rooks", "rooks", CountOf(kRook)),
      AtMost("material.max_bishops", "bishops", CountOf(kBishop)),
      AtMost("material.max_bishops_on_a_colour", "bishops on one colour", BishopsOnOneColour),
      AtMost("material.max_knights", "knights", CountOf(kKnight)),
      AtMost("material.max_pawns", "pawns", CountOf(kPawn)),
      AtMost("material.max_lead", "points more",
             [](const Board& board, Color color) {
               return Points(board, color) - Points(board, ~color);
             }),
      AtMost("pawns.max_on_a_file", "pawns on one file", PawnsOnOneFile),
      AtMost("pawns.max_doubled", "doubled pawns", DoubledPawns),
      AtMost("pawns.max_isolated", "isolated pawns", IsolatedPawns),
      AtMost("pawns.max_passed", "passed pawns", PassedPawns),
      AtMost("pawns.max_blocked", "pawns blocked by pawns", BlockedPawns),
      AtMost("pawns.max_advance", "ranks of advance on a pawn", RanksOfAdvance),
      Ban("position.check", InCheck),
      {"position.game_over", false, GameOver},
      Ban("impossible.promotions", DisproveByPromotions),
      Ban("impossible.pawn_captures", DisproveByPawnCaptures),
      Ban("impossible.last_move", DisproveByLastMove),
  };
  return kRules;
}

}  // namespace tabiya
