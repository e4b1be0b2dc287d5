// Anti-PreChess: a player may demand a piece, and the opponent chooses which and where.
#pragma once

#include <memory>

#include "engine/board/betza.h"
#include "engine/rules/orthodox.h"
#include "engine/rules/placement.h"

namespace tabiya {

class AntiPreChess : public OrthodoxRules {
 public:
  static constexpr CastlingStyle kCastling = CastlingStyle::kNone;
  static constexpr size_t kLongestMenu = 8;

  struct State : BoardState {
    bool demanded = false;  // The opponent is to place a piece.
    // For each type from knight to queen: 0 while it is undefined, else its place on the menu,
    // from 1. One past the menu is the orthodox movement. A step that defines a piece has this as
    // its detail.
    std::array<uint8_t, 4> defined{};
  };

  static Variant Describe();
  static absl::StatusOr<AntiPreChess> Create(const Options& options);
  std::string StartFen() const;
  absl::StatusOr<State> Read(Fen& fen, Warnings& warnings) const;

  static Actor ToAct(const State& state) {
    return ActorOf(state.demanded ? ~state.board.side : state.board.side);
  }
  static Stage StageOf(const State& state) {
    return state.demanded ? Stage::kInterlude : Stage::kTurnStart;
  }
  void AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const;
  void Play(State& state, Step step) const;
  static uint64_t Key(const State& state) {
    return state.board.Key(std::bit_cast<uint32_t>(state.defined) | (state.demanded ? 0x80 : 0));
  }

  bool IsDead(const State& state) const {
    return OrthodoxRules::IsDead(state) && (!advanced() || Count(state.board.Occupied()) == 2);
  }
  bool LacksWinningMaterial(const State& state, Color color) const {
    return OrthodoxRules::LacksWinningMaterial(state, color) &&
           (!advanced() || !MoreThanOne(state.board.Men(color)));
  }

  // A demand puts a piece on the board, unless the opponent can answer it with a pawn.
  static Tactics TacticsOf(const State& state) {
    const Board& board = state.board;
    Tactics tactics = ChessTactics(board);
    if (board.HasHand(board.side) && board.InHand(board.side, kPawn) == 0)
      tactics.forcing = Step(Step::kDemand);
    return tactics;
  }

  template <typename Function>
  auto WithArmy(const State& state, Function function) const {
    if (!advanced()) return function(OrthodoxArmy{});
    BetzaArmy army{};
    for (size_t i = 0; i < 4; ++i) {
      const std::vector<BetzaPiece>& menu = (*menus_)[i];
      army.pieces[i] = state.defined[i] == 0 ? &menu.back() : &menu[state.defined[i] - 1];
    }
    return function(army);
  }

  std::string OwnFields(const State& state) const;
  std::string Suffix(Step step) const;
  std::vector<std::string> Remarks(const State& state) const;

 private:
  // Each menu is followed by the orthodox movement, for a piece that a FEN puts on the board.
  using Menus = std::array<std::vector<BetzaPiece>, 4>;

  bool advanced() const { return menus_ != nullptr; }
  const std::vector<BetzaPiece>& MenuOf(PieceType type) const { return (*menus_)[type - kKnight]; }
  absl::Status ReadDefinitions(const std::string& text, State& state) const;
  std::vector<std::string> Definitions(const State& state, const char* link) const;
  // Replaces each step from `first` on that brings an undefined type by one for each choice.
  void OfferMenus(const State& state, int first, StepList& list) const;

  bool pawnless_ = false;
  std::shared_ptr<const Menus> menus_;  // Null unless the game is the advanced one.
};

}  // namespace tabiya
