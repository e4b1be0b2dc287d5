#include "features/proposals/people/natural_moves.h"

#include <cmath>
#include <map>
#include <numeric>

#include "engine/rules/chess.h"
#include "engine/search/see.h"
#include "features/proposals/people/expectation.h"
#include "features/proposals/people/weights.h"

namespace tabiya {
namespace {

// Whether the piece on `square` is attacked by a lesser one, or is attacked and not defended.
bool IsEnPrise(const Board& board, Square square) {
  const Color owner = ColorOf(board.At(square));
  const Bitboard around = AttackersOf(board, square, board.Occupied());
  const int worth = OrthodoxArmy::PieceValue(TypeOf(board.At(square)));
  for (Square attacker : SquaresOf(around & board.Men(~owner))) {
    if ((around & board.Men(owner)) == 0 ||
        OrthodoxArmy::PieceValue(TypeOf(board.At(attacker))) < worth)
      return true;
  }
  return false;
}

bool Threatens(const Board& after, Square from) {
  const Bitboard targets = after.Men(after.side) & ~after.Men(kKing) & ~after.Men(kPawn);
  for (Square target : SquaresOf(targets)) {
    if (Has(AttackersOf(after, target, after.Occupied()), from) && IsEnPrise(after, target))
      return true;
  }
  return false;
}

void SetTraits(const Board& board, std::optional<Square> last_capture, NaturalMove& move) {
  const Step step = move.step;
  const PieceType type = TypeOf(board.At(step.from()));
  const bool castles = step.kind() == Step::kCastling;
  const bool captures = board.Victim(step) != kNoType;
  const int from_rank = RelativeRank(board.side, RankOf(step.from()));
  const int advance = RelativeRank(board.side, RankOf(step.to())) - from_rank;
  BoardState after{board};
  OrthodoxRules::Play(after, step);
  const auto set = [&](MoveTrait trait, bool holds) { move.traits[trait] = holds ? 1 : 0; };
  set(kCaptures, captures);
  move.traits[kVictimsWorth] = captures ? std::log(kPointsOf[board.Victim(step)]) : 0;
  set(kRecaptures, captures && last_capture == step.to());
  set(kChecks, after.board.checkers != 0);
  set(kMates, after.board.checkers != 0 && !HasSteps(Chess(), after));
  set(kHangs, !SeeAtLeast(board, OrthodoxArmy(), step, -50));
  set(kRescues, type != kKing && IsEnPrise(board, step.from()));
  set(kThreatens, !castles && Threatens(after.board, step.to()));
  set(kAdvances, advance > 0);
  set(kRetreats, advance < 0);
  set(kDevelops, from_rank == 0 && (type == kKnight || type == kBishop));
  set(kCastles, castles);
  set(kMovesKing, type == kKing && !castles && board.Men(~board.side, kQueen) != 0);
  set(kMovesWingPawn,
      type == kPawn && !captures && (FileOf(step.from()) < kFileC || FileOf(step.from()) > kFileE));
}

std::optional<Square> LastCapture(Position position) {
  if (position.history().empty()) return std::nullopt;
  const Step last = position.history().back();
  position.Undo();
  return position.board().Victim(last) != kNoType ? std::optional(last.to()) : std::nullopt;
}

}  // namespace

std::vector<NaturalMove> NaturalMoves(const Position& position, const v1::SearchResult& glance) {
  const Color side = position.board().side;
  std::map<std::string, double> losses;
  for (const v1::Line& line : glance.lines())
    losses[FirstStepOf(line.steps())] =
        (LeadFor(side, glance.lines(0)) - LeadFor(side, line)) / 100.0;
  const std::optional<Square> last_capture = LastCapture(position);
  std::vector<NaturalMove> moves;
  double total = 0;
  for (Step step : position.Steps()) {
    NaturalMove& move = moves.emplace_back(NaturalMove{step});
    // In a storm of captures the glance may run out of nodes.
    const double loss = losses.try_emplace(position.Text(step), 1).first->second;
    move.traits[kSmallGlanceLoss] = std::clamp(loss, 0.0, 1.0);
    move.traits[kLargeGlanceLoss] = std::clamp(loss - 1, 0.0, 4.0);
    SetTraits(position.board(), last_capture, move);
    move.share = std::exp(
        std::inner_product(move.traits.begin(), move.traits.end(), kMoveWeights.begin(), 0.0));
    total += move.share;
  }
  for (NaturalMove& move : moves) move.share /= total;
  std::ranges::stable_sort(moves, std::greater(), &NaturalMove::share);
  return moves;
}

}  // namespace tabiya
