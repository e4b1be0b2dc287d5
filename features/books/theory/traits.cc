#include "features/books/theory/traits.h"

#include <algorithm>
#include <functional>

#include "absl/strings/str_cat.h"

namespace tabiya::theory {
namespace {

constexpr int kLastKingTurn = 8;
constexpr int kEarlyTurns = 3;
constexpr std::array kPushes = {"leaving the pawn", "pushing the pawn by one",
                                "pushing the pawn by two"};

// Nothing if the question did not arise for the side.
using Answer = std::optional<bool>;

struct Trait {
  Topic topic;
  std::string name;
  std::string text;
  std::function<Answer(const Entering&)> of;
};

void AddKing(std::vector<Trait>& traits) {
  const auto add = [&](Topic topic, const std::string& name, const std::string& text, auto test) {
    traits.push_back({topic, name, text, [test](const Entering& side) -> Answer {
                        const Entry* king = side.First(kKing);
                        return king != nullptr ? Answer(test(*king)) : std::nullopt;
                      }});
  };
  for (int turn = 1; turn <= kLastKingTurn; ++turn) {
    add(Topic::kKing, absl::StrCat("king-turn-", turn),
        absl::StrCat("entering the king on turn ", turn),
        [turn](const Entry& king) { return king.turn == turn; });
  }
  for (int pair = 0; pair < std::ssize(kFilePairs); ++pair) {
    add(Topic::kKing, std::string("king-file-") + FileLetter(kFileH - pair),
        absl::StrCat("entering the king on the ", kFilePairs[pair], " file"),
        [pair](const Entry& king) { return PairOf(king.file) == pair; });
  }
  for (int push = 0; push < std::ssize(kPushes); ++push) {
    add(Topic::kPush, absl::StrCat("king-push-", push),
        absl::StrCat(kPushes[push], " when the king enters"),
        [push](const Entry& king) { return king.push == push; });
  }
}

void AddPiece(PieceType type, std::vector<Trait>& traits) {
  const int all = type == kQueen ? 1 : 2;
  const std::string one = absl::StrCat(type == kQueen ? "the " : "a ", WordFor(type));
  for (int file = 0; file < 8; ++file) {
    traits.push_back(
        {Topic::kPlace, absl::StrCat(WordFor(type), "-file-", std::string{FileLetter(file)}),
         absl::StrCat("entering ", one, " on the ", std::string{FileLetter(file)}, " file"),
         [=](const Entering& side) -> Answer {
           if (side.Count(type) < all || side.Count(kKing) == 0) return std::nullopt;
           return std::ranges::any_of(side.entries, [&](const Entry& entry) {
             return entry.type == type && entry.file == file;
           });
         }});
  }
  traits.push_back({Topic::kOrder, absl::StrCat(WordFor(type), "-early"),
                    absl::StrCat("entering ", one, " in the first ", kEarlyTurns, " turns"),
                    [=](const Entering& side) -> Answer {
                      if (side.turns < kEarlyTurns) return std::nullopt;
                      return side.Count(type) > 0 && side.First(type)->turn <= kEarlyTurns;
                    }});
}

void AddPushes(std::vector<Trait>& traits) {
  for (int pair = 0; pair < std::ssize(kFilePairs); ++pair) {
    for (int push = 0; push < std::ssize(kPushes); ++push) {
      traits.push_back(
          {Topic::kPush,
           absl::StrCat("push-", push, "-file-", std::string{FileLetter(kFileH - pair)}),
           absl::StrCat(kPushes[push], " with the first piece but the king on the ",
                        kFilePairs[pair], " file"),
           [=](const Entering& side) -> Answer {
             for (const Entry& entry : side.entries) {
               if (entry.type != kKing && PairOf(entry.file) == pair) return entry.push == push;
             }
             return std::nullopt;
           }});
    }
  }
}

Answer HasBishopsOfOneColour(const Entering& side) {
  if (side.Count(kBishop) < 2) return std::nullopt;
  int files = 0;
  for (const Entry& entry : side.entries) files += entry.type == kBishop ? entry.file : 0;
  return files % 2 == 0;
}

std::vector<Trait> AllTraits() {
  std::vector<Trait> traits;
  AddKing(traits);
  for (PieceType type : kMinorsAndMajors) AddPiece(type, traits);
  AddPushes(traits);
  traits.push_back({Topic::kBishops, "bishops-same", "entering both bishops on one colour",
                    HasBishopsOfOneColour});
  traits.push_back({Topic::kHand, "piece-kept",
                    absl::StrCat("having a piece in hand on turn ", kLateTurn),
                    &Entering::KeptAPiece});
  return traits;
}

}  // namespace

const char* WordFor(PieceType type) {
  return std::array{"pawn", "knight", "bishop", "rook", "queen", "king"}.at(type);
}

std::vector<Correlation> CorrelationsOf(const std::vector<Game>& games) {
  const std::vector<Trait> traits = AllTraits();
  std::vector<Correlation> correlations;
  for (const Trait& trait : traits) {
    Contrast contrast;
    double sides = 0;
    for (const Game& game : games) {
      const Answer white = trait.of(game.sides[kWhite]);
      const Answer black = trait.of(game.sides[kBlack]);
      if (!white || !black) continue;
      contrast.Add(*white, *black, game.white_points);
      sides += int{*white} + int{*black};
    }
    Correlation& found = correlations.emplace_back(
        Correlation{trait.topic, trait.name, trait.text, contrast.Games(),
                    sides / static_cast<double>(std::max<int64_t>(2 * contrast.Games(), 1))});
    if (const std::optional<Effect> effect = contrast.Estimate())
      found.effect = effect->Interval(static_cast<int>(traits.size()));
  }
  return correlations;
}

}  // namespace tabiya::theory
