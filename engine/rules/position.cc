#include "engine/rules/position.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "engine/rules/visit.h"

namespace tabiya {
namespace {

// The first state that the current one could repeat, or that a later one could.
template <Game G>
size_t FirstReversible(const G& game, const std::vector<typename G::State>& states) {
  size_t first = states.size() - 1;
  while (first > 0 &&
         !(states[first].board.clock == 0 && game.StageOf(states[first]) == Stage::kTurnStart)) {
    --first;
  }
  return first;
}

// The keys of the states that began a turn, from `first` on.
template <Game G>
std::vector<uint64_t> TurnKeys(const G& game, const std::vector<typename G::State>& states,
                               size_t first) {
  std::vector<uint64_t> keys;
  for (size_t i = first; i < states.size(); ++i) {
    if (game.StageOf(states[i]) == Stage::kTurnStart) keys.push_back(game.Key(states[i]));
  }
  return keys;
}

template <Game G>
std::optional<Outcome> EndingOf(const G& game, const std::vector<typename G::State>& states) {
  const typename G::State& state = states.back();
  if (!HasSteps(game, state)) return game.WithoutSteps(state);
  if (game.StageOf(state) != Stage::kTurnStart) return std::nullopt;
  if (game.IsDead(state)) return game.Drawn(state, Reason::kDeadPosition);
  if (state.board.clock >= kFiftyMoveClock) return game.Drawn(state, Reason::kFiftyMoves);
  const std::vector<uint64_t> keys = TurnKeys(game, states, FirstReversible(game, states));
  if (std::ranges::count(keys, keys.back()) >= 3) return game.Drawn(state, Reason::kRepetition);
  return std::nullopt;
}

template <Game G>
absl::StatusOr<Position::States> ReadStates(const G& game, absl::string_view text,
                                            Warnings& warnings) {
  const bool is_start = text.empty() || text == "startpos";
  TABIYA_ASSIGN_OR_RETURN(Fen fen, is_start ? ParseFen(game.StartFen(), G::kCastling, warnings)
                                            : ParseFen(text, G::kCastling, warnings));
  TABIYA_ASSIGN_OR_RETURN(const typename G::State state, game.Read(fen, warnings));
  if (!fen.own_fields.empty()) {
    return Invalid("this rule set has no FEN field ", Quoted(fen.own_fields[0].first));
  }
  return Position::States{StatesOf<G>{&game, {state}}};
}

}  // namespace

absl::StatusOr<Position> Position::FromFen(const RuleSet& rule_set, absl::string_view fen,
                                           Warnings* warnings) {
  Warnings unwanted;
  const auto read = [&](const auto& game) {
    return ReadStates(game, fen, warnings != nullptr ? *warnings : unwanted);
  };
  TABIYA_ASSIGN_OR_RETURN(States states, std::visit(read, rule_set.contents().game));
  return Position(rule_set, std::move(states), {});
}

static absl::Status PlayLine(Position& position, absl::string_view steps) {
  for (absl::string_view text : absl::StrSplit(steps, ' ', absl::SkipEmpty())) {
    TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(text));
    position.Play(step);
  }
  return absl::OkStatus();
}

absl::StatusOr<Position> Position::FromSteps(const RuleSet& rule_set, absl::string_view fen,
                                             absl::string_view steps, Warnings* warnings) {
  TABIYA_ASSIGN_OR_RETURN(Position position, FromFen(rule_set, fen, warnings));
  TABIYA_RETURN_IF_ERROR(PlayLine(position, steps));
  return position;
}

absl::StatusOr<std::vector<Step>> ParseLine(Position position, absl::string_view steps) {
  const auto played = std::ssize(position.history());
  TABIYA_RETURN_IF_ERROR(PlayLine(position, steps));
  return std::vector(position.history().begin() + played, position.history().end());
}

Position::Position(RuleSet rule_set, States states, std::vector<Step> history)
    : rule_set_(std::move(rule_set)),
      states_(std::make_unique<States>(std::move(states))),
      history_(std::move(history)) {}

Position::Position(const Position& other)
    : Position(other.rule_set_, *other.states_, other.history_) {}
Position::Position(Position&& other) noexcept = default;
Position::~Position() = default;

Position& Position::operator=(Position other) noexcept {
  rule_set_ = std::move(other.rule_set_);
  states_ = std::move(other.states_);
  history_ = std::move(other.history_);
  return *this;
}

const Board& Position::board() const {
  return VisitGame(
      *this, [](const auto&, const auto& states) -> const Board& { return states.back().board; });
}

Actor Position::ToAct() const {
  return VisitGame(*this, [](auto& game, auto& states) { return game.ToAct(states.back()); });
}

bool Position::AtTurnStart() const {
  return VisitGame(*this, [](auto& game, auto& states) {
    return game.StageOf(states.back()) == Stage::kTurnStart;
  });
}

bool Position::LastTurnHadSeveralSteps() const {
  return VisitGame(*this, [](auto& game, auto& states) {
    return states.size() > 1 && game.StageOf(states[states.size() - 2]) != Stage::kTurnStart;
  });
}

uint64_t Position::Key() const {
  return VisitGame(*this, [](auto& game, auto& states) { return game.Key(states.back()); });
}

std::string Position::Fen() const {
  return FormatFen(board()) +
         VisitGame(*this, [](auto& game, auto& states) { return game.OwnFields(states.back()); });
}

std::vector<std::string> Position::Remarks() const {
  return VisitGame(*this, [](auto& game, auto& states) { return game.Remarks(states.back()); });
}

std::vector<Step> Position::Steps() const {
  StepList steps;
  VisitGame(*this, [&](auto& game, auto& states) {
    game.AddSteps(states.back(), GenType::kAll, kEverySquare, steps);
  });
  return {steps.begin(), steps.end()};
}

int Position::Odds(Step step) const {
  return VisitGame(*this, [&](auto& game, auto&) { return game.Odds(step); });
}

std::optional<Outcome> Position::Ending() const {
  return VisitGame(*this, [](auto& game, auto& states) { return EndingOf(game, states); });
}

int Position::WinPoints() const {
  return VisitGame(*this, [](auto& game, auto&) { return game.WinPoints(); });
}

void Position::Play(Step step) {
  std::visit([&](auto& of) { of.game->Play(of.states.emplace_back(of.states.back()), step); },
             states_->any);
  history_.push_back(step);
}

void Position::Undo() {
  std::visit([](auto& of) { of.states.pop_back(); }, states_->any);
  history_.pop_back();
}

Position Position::Slice(size_t first, size_t last) const {
  const auto part = [&]<typename T>(const std::vector<T>& items, size_t end) {
    return std::vector<T>(items.data() + first, items.data() + end);
  };
  return VisitGame(*this, [&]<Game G>(const G& game, auto& states) {
    return Position(rule_set_, {StatesOf<G>{&game, part(states, last + 1)}}, part(history_, last));
  });
}

Position Position::Start() const { return Slice(0, 0); }

std::string Position::Suffix(Step step) const {
  return VisitGame(*this, [&](auto& game, auto&) { return game.Suffix(step); });
}

std::string Position::Text(Step step) const {
  return VisitGame(*this, [&]<Game G>(const G& game, auto&) {
    return CoordinateText(step, G::kCastling == CastlingStyle::kAnyFiles) + game.Suffix(step);
  });
}

std::string Position::Text(std::span<const Step> steps) const {
  return absl::StrJoin(steps, " ", [&](std::string* out, Step step) { *out += Text(step); });
}

absl::StatusOr<Step> Position::Find(absl::string_view text) const {
  const std::optional<Square> from = ParseSquare(text.substr(0, 2));
  const std::optional<Square> to = from ? ParseSquare(text.substr(2, 2)) : std::nullopt;
  const std::optional<Square> entered =
      text.size() > 2 && text[1] == '@' ? ParseSquare(text.substr(2, 2)) : std::nullopt;
  StepList steps;
  VisitGame(*this, [&](auto& game, auto& states) {
    game.AddSteps(states.back(), GenType::kAll, from ? Bit(*from) : kEverySquare, steps);
  });
  // Writing a step is the slow part, so those that cannot match are not written.
  for (Step step : steps) {
    if (entered && (step.from() != *entered || LetterOf(step.piece()) != text[0])) continue;
    if (from && (step.from() != *from || (step.to() != to && step.kind() != Step::kCastling)))
      continue;
    if (Text(step) == text) return step;
    if (step.kind() == Step::kCastling && CoordinateText(step, true) + Suffix(step) == text) {
      return step;
    }
  }
  return Invalid(Quoted(text), " is not legal in ", Fen());
}

Position Position::WithReversibleHistory() const {
  return Slice(
      VisitGame(*this, [](auto& game, auto& states) { return FirstReversible(game, states); }),
      history_.size());
}

Position Position::WithoutIdleHistory() const {
  const size_t first = VisitGame(*this, [&](auto& game, auto& states) {
    const size_t reversible = FirstReversible(game, states);
    std::vector<uint64_t> keys = TurnKeys(game, states, reversible);
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) == keys.end() ? history_.size() : reversible;
  });
  return Slice(first, history_.size());
}

std::pair<Position, Symmetry> Position::Canonical() const {
  const Position trimmed = WithoutIdleHistory();
  return VisitGame(trimmed, [&]<Game G>(const G& game, auto& states) {
    typename G::State start = states.front();
    start.board.move_number = game.LeastMoveNumber(start);
    std::optional<std::pair<Position, Symmetry>> best;
    std::string best_text;
    for (bool flip : {false, true}) {
      // Flipping always changes the side to move, so White to move settles that choice.
      if (game.HasSymmetry(start, {.flip = true}) ? flip != (start.board.side == kBlack) : flip)
        continue;
      for (bool mirror : {false, true}) {
        const Symmetry symmetry{flip, mirror};
        if (!game.HasSymmetry(start, symmetry)) continue;
        Position candidate(rule_set_, {StatesOf<G>{&game, {game.Transformed(start, symmetry)}}},
                           {});
        std::string text = candidate.Fen();
        for (Step step : trimmed.history()) candidate.Play(step.Transformed(symmetry));
        text += candidate.Text(candidate.history());
        if (best && best_text <= text) continue;
        best.emplace(std::move(candidate), symmetry);
        best_text = std::move(text);
      }
    }
    return *std::move(best);
  });
}

bool HasChance(const RuleSet& rule_set) {
  // Where chance acts at all, it does so in every turn.
  Position position = Position::FromFen(rule_set, "").value();
  do {
    position.Play(position.Steps().at(0));
  } while (!position.AtTurnStart() && position.ToAct() != Actor::kChance);
  return position.ToAct() == Actor::kChance;
}

}  // namespace tabiya
