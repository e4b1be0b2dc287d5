// Pre-chess: the players first place their pieces, turn about, and then play chess.
#pragma once

#include "engine/rules/orthodox.h"
#include "engine/rules/placement.h"

namespace tabiya {

class PreChess : public OrthodoxRules {
 public:
  static Variant Describe() {
    return {"prechess", "Pre-chess", "Pal Benko and David Bronstein",
            "The players place their own pieces behind the pawns, one a turn, then play chess."};
  }
  static absl::StatusOr<PreChess> Create(const Options& /*options*/) { return PreChess(); }
  static std::string StartFen() { return kPawnsOnlyFen; }
  static absl::StatusOr<State> Read(Fen& fen, Warnings& warnings);

  // Those that a side gets if its hand empties now.
  static Bitboard CastlingRooks(const Board& board, Color color);

  static void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) {
    if (!state.board.HasHand(state.board.side)) {
      AddLegalMoves(state.board, gen_type, origins, list);
    } else if (HasQuiet(gen_type)) {
      AddPlacements(state.board, origins, list);
    }
  }
  static void Play(State& state, Step step);

  static Tactics TacticsOf(const State& state) {
    Tactics tactics = ChessTactics(state.board);
    if (state.board.HasHands()) tactics.passing_is_worse = false;
    return tactics;
  }
  // Castling rights go to a king placed on the e-file, so the wings differ from the start.
  static bool HasSymmetry(const State& state, Symmetry symmetry) {
    return OrthodoxRules::HasSymmetry(state, symmetry) &&
           !(symmetry.mirror && state.board.HasHands());
  }

 private:
  static void AddPlacements(const Board& board, Bitboard origins, StepList& list);
};

}  // namespace tabiya
