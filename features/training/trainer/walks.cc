#include "features/training/trainer/walks.h"

#include "engine/net/variant_inputs.h"
#include "engine/rules/visit.h"
#include "engine/search/see.h"

namespace tabiya {
namespace {

// Walks are dealt among this many blocks at a time, so that a block has samples of many games.
constexpr size_t kWalkLanes = 256;
// Further on, a walk's aimless play leaves positions that no game has.
constexpr int kSamplesPerWalk = 24;
// A walk goes on with the best of this many safe moves, drawn at random.
constexpr int kCandidates = 3;
// One move in this many is any legal one, which brings in unequal material.
constexpr int kCareless = 24;
// Beyond this lead one position in four is kept: such positions decide few games.
constexpr Score kLopsided = 700;

std::optional<Board> PlainChessBoard(const Position& position) {
  return VisitGame(position, [](const auto& game, const auto& states) -> std::optional<Board> {
    const auto& state = states.back();
    const Board& board = state.board;
    const VariantInputs none;
    if (board.HasHands() || !MoreThanOne(board.Men(kKing)) || Count(board.Occupied()) > 32 ||
        !game.TacticsOf(state).exchanges ||
        InputsOf(game, state).value_or(none).planes != none.planes)
      return std::nullopt;
    return board;
  });
}

Board After(const Board& board, Step move) {
  BoardState state{board};
  OrthodoxRules::Play(state, move);
  return state.board;
}

// Of the captures that win material and the promotions, the one with the largest victim.
Step BestWinningMove(const Board& board) {
  StepList moves;
  AddLegalMoves(board, GenType::kNoisy, kEverySquare, moves);
  Step best = Step::None();
  int largest = -1;
  for (Step move : moves) {
    const int victim = OrthodoxArmy::PieceValue(board.Victim(move));
    if (victim > largest &&
        (move.kind() == Step::kPromotion || SeeAtLeast(board, OrthodoxArmy(), move, 50))) {
      best = move;
      largest = victim;
    }
  }
  return best;
}

}  // namespace

absl::Status Walks::AddGame(const ScoredGame& game, bool held_out) {
  return ForEachScoredStep(game, [&](const Position& position, Step, Score) {
    const std::optional<Board> start = PlainChessBoard(position);
    for (int left = nearby_; start && left > 0; left -= kSamplesPerWalk) {
      Walk(*start, std::min(left, kSamplesPerWalk),
           writer_.Part(held_out, random_.Below(kWalkLanes)));
    }
  });
}

void Walks::Walk(Board board, int wanted, Samples& samples) {
  board.clock = 0;
  const size_t end = samples.samples.size() + wanted;
  for (int plies = wanted; plies > 0 && samples.samples.size() < end; --plies) {
    StepList moves;
    AddLegalMoves(board, GenType::kAll, kEverySquare, moves);
    if (moves.empty() || LacksMatingMaterial(board)) return;
    const Step any = moves[static_cast<int>(random_.Below(moves.size()))];
    Step chosen = random_.Below(kCareless) == 0 ? any : BestWinningMove(board);
    Score best = -kInfinite;
    int candidates = chosen == Step::None() ? kCandidates : 0;
    for (int left = moves.size(); left > 0 && candidates > 0; --left) {
      const Step move =
          std::exchange(moves[static_cast<int>(random_.Below(left))], moves[left - 1]);
      if (!SeeAtLeast(board, OrthodoxArmy(), move, 0)) continue;
      const Board next = After(board, move);
      const Step answer = BestWinningMove(next);
      const bool quiet = next.checkers == 0 && answer == Step::None();
      // A trade is judged after the recapture.
      const bool trade = !quiet && IsNoisy(board, move) && answer.to() == move.to();
      if (!quiet && !trade) continue;
      const Board seen = trade ? After(next, answer) : next;
      if (trade && (seen.checkers != 0 || BestWinningMove(seen) != Step::None())) continue;
      --candidates;
      const Score label = teacher_.Centipawns(seen);
      if (std::abs(label) < kLopsided || random_.Below(4) == 0) samples.AddChess(seen, label);
      if (const Score score = trade ? label : -label; score > best) {
        best = score;
        chosen = move;
      }
    }
    board = After(board, chosen == Step::None() ? any : chosen);
  }
}

}  // namespace tabiya
