#include "engine/rules/antiprechess.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace tabiya {
namespace {

constexpr std::array kMenuNames = {"knights", "bishops", "rooks", "queens"};
constexpr std::array kDefaultMenus = {"N/WA/WD", "B/FAD/BD", "R/NF/NA/R4", "Q/RN/BN"};

absl::StatusOr<std::vector<BetzaPiece>> ParseMenu(PieceType type, const std::string& text) {
  const std::vector<std::string> items = absl::StrSplit(text, '/');
  const char* name = kMenuNames[type - kKnight];
  if (items.size() > AntiPreChess::kLongestMenu) {
    return Invalid(name, " has at most ", AntiPreChess::kLongestMenu, " movements");
  }
  std::vector<BetzaPiece> menu;
  for (const std::string& item : items) {
    if (std::ranges::count(items, item) > 1) return Invalid(name, " has ", Quoted(item), " twice");
    absl::StatusOr<Movement> movement = Movement::Parse(item);
    if (!movement.ok()) return Invalid(name, ": ", movement.status().message());
    menu.emplace_back(type, *std::move(movement));
  }
  menu.emplace_back(type, Movement::Orthodox(type));
  return menu;
}

template <typename Army>
Bitboard PlacementsOf(const Board& board, PieceType type, const Army& army) {
  if (board.InHand(board.side, type) == 0) return 0;
  return SafePlacements(board, type,
                        RankSquares(board.side, type == kPawn ? 1 : 0) & ~board.Occupied(), army);
}

// The king, whose squares are the dearest to test, is tried last.
template <typename Army>
bool MayDemand(const Board& board, const Army& army) {
  const std::array types = {kPawn, kKnight, kBishop, kRook, kQueen, kKing};
  return board.HasHand(board.side) && std::ranges::any_of(types, [&](PieceType type) {
           return PlacementsOf(board, type, army) != 0;
         });
}

void AddMoves(const Board& board, const OrthodoxArmy& /*army*/, GenType gen_type, Bitboard origins,
              StepList& list) {
  AddLegalMoves(board, gen_type, origins, list);
}

void AddMoves(const Board& board, const BetzaArmy& army, GenType gen_type, Bitboard origins,
              StepList& list) {
  const int first = list.size();
  AddPseudoLegalMoves(board, army, gen_type, origins, list);
  if (!board.HasKing(board.side)) return;
  // Out of check, only the king, or a piece that may shield it from a rider, can move wrongly.
  const Square king = board.King(board.side);
  Bitboard doubtful = board.checkers != 0 ? kEverySquare : Bit(king);
  for (PieceType type : kMinorsAndMajors) {
    if ((army.Attacks(type, king, 0) & board.Men(~board.side, type)) != 0) {
      doubtful |= army.Attacks(type, king, board.Occupied());
    }
  }
  list.RemoveIf(first, [&](Step step) {
    return (Has(doubtful, step.from()) || step.kind() == Step::kEnPassant) &&
           !KeepsKingSafe(board, step, army);
  });
}

}  // namespace

Variant AntiPreChess::Describe() {
  Variant variant = {
      "antiprechess",
      "Anti-PreChess",
      "Ralph Betza, 2000",
      "Instead of moving, a player may demand a piece; the opponent chooses it and its square.",
      {{"advanced", {"false", "true"}, "Whoever first puts a type on the board picks how it moves"},
       {"pawnless", {"false", "true"}, "The board starts empty, and pawns are placed too"}}};
  for (size_t i = 0; i < 4; ++i) {
    variant.options.push_back(
        {kMenuNames[i], {kDefaultMenus[i]}, "With advanced: a menu in Betza's notation", true});
  }
  return variant;
}

absl::StatusOr<AntiPreChess> AntiPreChess::Create(const Options& options) {
  AntiPreChess game;
  game.pawnless_ = options.at("pawnless") == "true";
  if (options.at("advanced") == "false") {
    for (size_t i = 0; i < 4; ++i) {
      if (options.at(kMenuNames[i]) != kDefaultMenus[i])
        return Invalid(kMenuNames[i], " needs advanced=true");
    }
    return game;
  }
  auto menus = std::make_shared<Menus>();
  for (PieceType type : kMinorsAndMajors) {
    TABIYA_ASSIGN_OR_RETURN((*menus)[type - kKnight],
                            ParseMenu(type, options.at(kMenuNames[type - kKnight])));
  }
  game.menus_ = std::move(menus);
  return game;
}

std::string AntiPreChess::StartFen() const {
  return pawnless_ ? "8/8/8/8/8/8/8/8[KQRRBBNNPPPPPPPPkqrrbbnnpppppppp] w - - 0 1" : kPawnsOnlyFen;
}

absl::StatusOr<AntiPreChess::State> AntiPreChess::Read(Fen& fen, Warnings& warnings) const {
  State state{{fen.board}};
  Board& board = state.board;
  TABIYA_RETURN_IF_ERROR(CheckPieces(board, pawnless_ ? Hands::kPiecesAndPawns : Hands::kPieces));
  if (advanced()) TABIYA_RETURN_IF_ERROR(ReadDefinitions(fen.Take("pieces"), state));
  TABIYA_ASSIGN_OR_RETURN(state.demanded, fen.TakeWord("stage", "placement"));
  const absl::Status status = WithArmy(state, [&](const auto& army) {
    TABIYA_RETURN_IF_ERROR(
        PrepareBoard(board, state.demanded ? 0 : EnPassantOfOneMove(board), warnings, army));
    return !state.demanded || MayDemand(board, army) ? absl::OkStatus()
                                                     : Invalid("no piece can be placed");
  });
  if (!status.ok()) return status;
  return state;
}

absl::Status AntiPreChess::ReadDefinitions(const std::string& text, State& state) const {
  const auto define = [&](PieceType type, absl::string_view movement) {
    const std::vector<BetzaPiece>& menu = MenuOf(type);
    const auto found =
        std::ranges::find_if(menu, [&](const auto& o) { return o.movement.text() == movement; });
    state.defined[type - kKnight] = static_cast<uint8_t>(found - menu.begin() + 1);
    return found != menu.end();
  };
  for (PieceType type : kMinorsAndMajors) {
    if (state.board.Men(type) != 0) define(type, Movement::Orthodox(type).text());
  }
  for (absl::string_view item : absl::StrSplit(text, '/', absl::SkipEmpty())) {
    const PieceType type = item.size() > 2 && item[1] == ':' ? TypeOfLetter(item[0]) : kNoType;
    if (type < kKnight || type > kQueen || !define(type, item.substr(2))) {
      return Invalid(Quoted(item), " is not a piece and a movement from its menu, such as R:NF");
    }
  }
  return absl::OkStatus();
}

void AntiPreChess::AddSteps(const State& state, GenType gen_type, Bitboard origins,
                            StepList& list) const {
  const Board& board = state.board;
  const int first = list.size();
  WithArmy(state, [&](const auto& army) {
    if (!state.demanded) {
      AddMoves(board, army, gen_type, origins, list);
      if (HasQuiet(gen_type) && MayDemand(board, army)) list.Add(Step(Step::kDemand));
    } else if (HasQuiet(gen_type)) {
      for (PieceType type : kTypesByRank) {
        for (Square square : SquaresOf(PlacementsOf(board, type, army) & origins))
          list.Add(Step::Drop(type, square));
      }
    }
  });
  if (advanced() &&
      (state.demanded || (board.Men(board.side, kPawn) & RankSquares(board.side, 6)) != 0)) {
    OfferMenus(state, first, list);
  }
}

void AntiPreChess::OfferMenus(const State& state, int first, StepList& list) const {
  for (int i = first, end = list.size(); i < end; ++i) {
    const Step step = list[i];
    if (step.piece() < kKnight || step.piece() > kQueen ||
        state.defined[step.piece() - kKnight] != 0)
      continue;
    list[i] = step.WithDetail(1);
    for (int choice = 2; choice < std::ssize(MenuOf(step.piece())); ++choice)
      list.Add(step.WithDetail(choice));
  }
}

void AntiPreChess::Play(State& state, Step step) const {
  Board& board = state.board;
  if (!state.demanded) ++board.clock;
  state.demanded = step.kind() == Step::kDemand;
  if (state.demanded) {
    board.en_passant = 0;
    return;
  }
  if (step.detail() != 0)
    state.defined[step.piece() - kKnight] = static_cast<uint8_t>(step.detail());
  Bitboard skipped = 0;
  if (step.IsMove()) {
    skipped = board.Move(step);
  } else {
    board.Drop(step.piece(), step.to());
  }
  WithArmy(state, [&](const auto& army) { PassTurn(board, skipped, army); });
}

std::vector<std::string> AntiPreChess::Definitions(const State& state, const char* link) const {
  std::vector<std::string> texts;
  for (PieceType type : kMinorsAndMajors) {
    if (const int place = state.defined[type - kKnight]; place != 0) {
      texts.push_back(LetterOf(type) + (link + MenuOf(type)[place - 1].movement.text()));
    }
  }
  return texts;
}

std::string AntiPreChess::OwnFields(const State& state) const {
  const std::string pieces = absl::StrJoin(Definitions(state, ":"), "/");
  return absl::StrCat(pieces.empty() ? "" : " pieces=", pieces,
                      state.demanded ? " stage=placement" : "");
}

std::string AntiPreChess::Suffix(Step step) const {
  return step.detail() == 0 ? "" : "=" + MenuOf(step.piece())[step.detail() - 1].movement.text();
}

std::vector<std::string> AntiPreChess::Remarks(const State& state) const {
  std::vector<std::string> remarks = Definitions(state, " moves as ");
  if (state.demanded) {
    remarks.push_back(absl::StrCat(NameOf(state.board.side), " has demanded a piece, which ",
                                   NameOf(~state.board.side), " places"));
  }
  return remarks;
}

}  // namespace tabiya
