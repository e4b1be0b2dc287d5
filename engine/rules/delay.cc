#include "engine/rules/delay.h"

namespace tabiya {
namespace {

constexpr const char* kDefaultDie = "0/0/0/1/2/3";
constexpr size_t kMaxFaces = 100;

// As it waits: neither special nor en passant.
Step AsOrder(Step step) {
  return step.kind() == Step::kEnPassant ? Step(step.from(), step.to()) : step.WithDetail(0);
}

bool KeepsLegal(const DelayState& state, Step order, int delay) {
  DelayState next = state;
  next.orders[state.board.side].Add({AsOrder(order), delay});
  return StaysOrthodox(next);
}

void AddOrthodoxMoves(const DelayState& state, GenType gen_type, Bitboard origins, StepList& list) {
  const Board& board = state.board;
  const Bitboard bound = state.orders[board.side].BoundPieces();
  if ((board.en_passant & board.Occupied()) == 0 && (board.castling_rooks & bound) == 0) {
    return AddPseudoLegalMoves(board, OrthodoxArmy{}, gen_type, origins & ~bound, list);
  }
  Board usable = board;
  usable.en_passant &= ~board.Occupied();
  usable.castling_rooks &= ~bound;
  AddPseudoLegalMoves(usable, OrthodoxArmy{}, gen_type, origins & ~bound, list);
}

}  // namespace

Variant Delay::Describe() {
  return {"delay",
          "Delay Chess (Unreliable Delivery Chess)",
          "Ralph Betza and Hans Bodlaender; rules by David Howe, 1999",
          "Moves are orders that may arrive up to three turns late; capturing the king wins.",
          {{"rules",
            {"anything_goes", "keep_legal", "partial"},
            "What becomes of an order that is no longer orthodox"},
           {"delays", {"random", "opponent", "die"}, "Who or what sets the delay"},
           {"special", {"false", "true"}, "One order in five turns may be sent with no delay"},
           {"die", {kDefaultDie}, "With delays=die: its faces, each from 0 to 3", true}}};
}

absl::StatusOr<Delay> Delay::Create(const Options& options) {
  const Variant variant = Describe();
  const auto place = [&](size_t option) {
    const std::vector<std::string>& values = variant.options[option].values;
    return std::ranges::find(values, options.at(variant.options[option].name)) - values.begin();
  };
  Delay game;
  game.rules_ = static_cast<Rules>(place(0));
  game.delays_ = static_cast<Source>(place(1));
  game.special_ = options.at("special") == "true";
  TABIYA_ASSIGN_OR_RETURN(const std::vector<int> faces,
                          ParseNumbers("die", options.at("die"), 0, 0, kLongestDelay));
  if (faces.size() > kMaxFaces) return Invalid("die has at most ", kMaxFaces, " faces");
  if (game.HasBlocks() && options.at("die") != kDefaultDie) return Invalid("die needs delays=die");
  for (int face : faces) ++game.faces_[face];
  for (int spent = 0; spent <= kBlockDelay; ++spent) {
    for (int turns = 0; turns <= kLongestDelay; ++turns)
      game.risks_[spent][turns] = game.ComputeRisk(spent, turns);
  }
  return game;
}

int Delay::ComputeRisk(int spent, int turns) const {
  int late = 0;
  int all = 0;
  for (int delay = 0; delay <= kLongestDelay; ++delay) {
    const int odds = HasBlocks() ? static_cast<int>(spent + delay <= kBlockDelay) : faces_[delay];
    late += delay >= turns ? odds : 0;
    all += odds;
  }
  return delays_ == Source::kOpponent && late > 0 ? 100 : 100 * late / all;
}

bool Delay::IsOrdinaryAllowed(const State& state, Step order) const {
  for (int delay = kLongestDelay; delay >= 0; --delay) {
    if (MayBeDelayed(state, delay) && !KeepsLegal(state, order, delay)) return false;
  }
  return true;
}

bool Delay::AddOrders(const State& state, GenType gen_type, Bitboard origins,
                      StepList& list) const {
  const bool special = special_ && state.special_wait[state.board.side] == 0;
  if (rules_ != Rules::kKeepLegal && !special) {
    const int first = list.size();
    AddOrthodoxMoves(state, gen_type, origins, list);
    return list.size() > first;
  }
  // The waiting orders keep each other legal. One that touches none of their squares changes that
  // neither for them nor for itself, so only the others need playing out.
  Bitboard busy = 0;
  for (const Orders& orders : state.orders) {
    for (const Order& order : orders) busy |= FootprintOf(order.step);
  }
  StepList moves;
  AddOrthodoxMoves(state, gen_type, origins, moves);
  bool any_ordinary = false;
  for (Step move : moves) {
    const bool free = rules_ != Rules::kKeepLegal ||
                      ((FootprintOf(move) & busy) == 0 && move.kind() != Step::kEnPassant);
    if (free || IsOrdinaryAllowed(state, move)) {
      list.Add(move);
      any_ordinary = true;
    }
    if (special && (free || KeepsLegal(state, move, 0))) list.Add(move.WithDetail(kSpecial));
  }
  return any_ordinary;
}

void Delay::AddSteps(const State& state, GenType gen_type, Bitboard origins, StepList& list) const {
  if (state.HasKingFallen()) return;
  if (state.part == State::kOrdering) {
    const Step pass(Step::kPass);
    if (AddOrders(state, gen_type, origins, list) || !HasQuiet(gen_type) ||
        !Has(origins, pass.from()))
      return;
    if (StepList all; !AddOrders(state, GenType::kAll, kEverySquare, all)) list.Add(pass);
  } else if (HasQuiet(gen_type) && state.part == State::kDelaying) {
    for (int delay = 0; delay <= kLongestDelay; ++delay) {
      if (MayBeDelayed(state, delay)) list.Add(Step(Step::kDelay).WithDetail(delay));
    }
  } else if (HasQuiet(gen_type)) {
    for (const Order& order : state.orders[state.board.side]) {
      if (order.due == 0) list.Add(Step(order.step.from(), order.step.from(), Step::kDelivery));
    }
  }
}

void Delay::Play(State& state, Step step) const {
  const Color us = state.board.side;
  if (state.part == State::kOrdering) ++state.board.clock;
  if (step.IsMove() && step.detail() != kSpecial) {
    state.ordered = AsOrder(step);
    state.part = State::kDelaying;
    return;
  }
  if (step.IsMove()) {
    state.orders[us].Add({AsOrder(step), 0});
    state.special_wait[us] = kSpecialWait + 1;  // This turn ends too.
  } else if (step.kind() == Step::kDelay) {
    state.orders[us].Add({std::exchange(state.ordered, Step::None()), step.detail()});
    if (HasBlocks()) state.spent[us] += step.detail();
  } else if (step.kind() == Step::kDelivery) {
    Deliver(state, step.from(), rules_ == Rules::kPartial);
  }
  DeliverWhatIsDue(state);
}

void Delay::DeliverWhatIsDue(State& state) const {
  const Orders& ours = state.orders[state.board.side];
  const int due = state.HasKingFallen() ? 0 : ours.CountDue();
  if (due > 1) {
    state.part = State::kDelivering;
    return;
  }
  if (due == 1)
    Deliver(state, std::ranges::find(ours, 0, &Order::due)->step.from(), rules_ == Rules::kPartial);
  if (state.HasKingFallen()) {
    state.orders = {};
    state.board.castling_rooks = 0;
  }
  EndDelayTurn(state);
}

uint64_t Delay::Key(const State& state) const {
  uint32_t bits = state.part;
  for (Color color : kColors)
    bits = bits << 6 | state.spent[color] << 3 | state.special_wait[color];
  bits = bits << 2 | (LeastMoveNumber(state) - 1);
  bits = bits << 8 | SkippedFiles(state.skipped);
  uint64_t key = Mix(state.ordered.bits() * kGoldenGamma);
  for (const Orders& orders : state.orders) {
    for (const Order& order : orders)
      key ^= Mix(uint64_t{order.step.bits()} << 36 | order.due << 4 | 1) * kGoldenGamma;
  }
  // An occupied square is no en-passant square to the repetition rule.
  if ((state.board.en_passant & state.board.Occupied()) == 0) return key ^ state.board.Key(bits);
  Board board = state.board;
  board.en_passant &= ~board.Occupied();
  return key ^ board.Key(bits);
}

Delay::State Delay::Transformed(State state, Symmetry symmetry) {
  for (Orders& orders : state.orders) {
    for (Order& order : orders) order.step = order.step.Transformed(symmetry);
  }
  if (state.part == State::kDelaying) state.ordered = state.ordered.Transformed(symmetry);
  state.skipped = tabiya::Transformed(state.skipped, symmetry);
  if (symmetry.flip) {
    std::swap(state.orders[kWhite], state.orders[kBlack]);
    std::swap(state.spent[kWhite], state.spent[kBlack]);
    std::swap(state.special_wait[kWhite], state.special_wait[kBlack]);
  }
  return OrthodoxRules::Transformed(state, symmetry);
}

}  // namespace tabiya
