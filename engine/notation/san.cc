#include "engine/notation/san.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace tabiya {
namespace {

std::string Disambiguation(const Board& board, Step step, const std::vector<Step>& legal) {
  Bitboard rivals = 0;
  for (Step other : legal) {
    if (other.kind() == Step::kMove && other.to() == step.to() &&
        board.At(other.from()) == board.At(step.from())) {
      rivals |= Bit(other.from()) & ~Bit(step.from());
    }
  }
  const std::string from = NameOf(step.from());
  if (rivals == 0) return "";
  if ((rivals & FileSquares(FileOf(step.from()))) == 0) return from.substr(0, 1);
  if ((rivals & RankSquares(RankOf(step.from()))) == 0) return from.substr(1);
  return from;
}

std::string PawnSan(Step step) {
  std::string text = NameOf(step.to());
  if (FileOf(step.from()) != FileOf(step.to()))
    text = FileLetter(FileOf(step.from())) + ('x' + text);
  if (step.kind() == Step::kPromotion) text += {'=', LetterOf(step.piece())};
  return text;
}

// Without the variant's suffix or a mark for check.
std::string BareSan(const Board& board, Step step, const std::vector<Step>& legal) {
  if (step.kind() == Step::kCastling) return step.to() > step.from() ? "O-O" : "O-O-O";
  if (step.kind() == Step::kEntry) {
    return CoordinateText(Step::Drop(step.piece(), step.from())) + ',' + PawnSan(step);
  }
  if (!step.IsMove()) return CoordinateText(step);
  const PieceType type = TypeOf(board.At(step.from()));
  if (type == kPawn) return PawnSan(step);
  return LetterOf(type) + Disambiguation(board, step, legal) +
         (board.Victim(step) != kNoType ? "x" : "") + NameOf(step.to());
}

// What a move's text says about it. Anything unset matches every move.
struct MovePattern {
  std::optional<PieceType> type;
  Bitboard origins = kEverySquare;
  Square to{};
  PieceType promotion = kNoType;

  bool Matches(const Board& board, Step step) const {
    if (!step.IsMove() || step.kind() == Step::kCastling || step.to() != to) return false;
    const PieceType promoted = step.kind() == Step::kPromotion ? step.piece() : kNoType;
    return Has(origins, step.from()) && promoted == promotion &&
           (!type || TypeOf(board.At(step.from())) == *type);
  }
};

std::optional<MovePattern> ParsePattern(absl::string_view written) {
  std::string text(written);
  std::erase_if(text, [](char c) { return c == 'x' || c == '-' || c == ':' || c == '='; });
  MovePattern pattern;
  if (text.size() > 2 && absl::ascii_isalpha(text.back())) {
    pattern.promotion = TypeOfLetter(absl::ascii_toupper(text.back()));
    if (pattern.promotion == kNoType) return std::nullopt;
    text.pop_back();
  }
  if (text.size() < 2) return std::nullopt;
  const std::optional<Square> to = ParseSquare(text.substr(text.size() - 2));
  if (!to) return std::nullopt;
  pattern.to = *to;
  absl::string_view rest(text.data(), text.size() - 2);
  if (!rest.empty() && TypeOfLetter(rest[0]) != kNoType) {
    pattern.type = TypeOfLetter(rest[0]);
    rest.remove_prefix(1);
  } else if (rest.size() < 2) {
    pattern.type = kPawn;
    if (rest.empty()) pattern.origins = FileSquares(FileOf(*to));
  }
  for (char c : rest) {
    if (c >= 'a' && c <= 'h') {
      pattern.origins &= FileSquares(c - 'a');
    } else if (c >= '1' && c <= '8') {
      pattern.origins &= RankSquares(c - '1');
    } else {
      return std::nullopt;
    }
  }
  return pattern;
}

std::vector<Step> StepsMatching(const Position& position, absl::string_view text) {
  const std::vector<Step> legal = position.Steps();
  const std::optional<MovePattern> plain = ParsePattern(text);
  std::vector<Step> matches;
  for (Step step : legal) {
    const std::string suffix = step.detail() == 0 ? "" : position.Suffix(step);
    absl::string_view bare = text;
    if (!absl::ConsumeSuffix(&bare, suffix)) continue;
    if (step.IsMove() && step.kind() != Step::kCastling) {
      const std::optional<MovePattern> pattern = suffix.empty() ? plain : ParsePattern(bare);
      if (pattern && pattern->Matches(position.board(), step)) matches.push_back(step);
    } else if (bare == BareSan(position.board(), step, legal) || text == position.Text(step) ||
               bare == CoordinateText(step, true)) {
      matches.push_back(step);
    }
  }
  return matches;
}

bool IsPlain(absl::string_view text) { return std::ranges::all_of(text, absl::ascii_isascii); }

std::string Normalised(absl::string_view text) {
  if (IsPlain(text) && text.find_first_of("0oO.") == absl::string_view::npos)
    return std::string(text);
  if (text == "0000") return "--";
  return absl::StrReplaceAll(
      WithPlainDashes(text),
      {{"0-0-0", "O-O-O"}, {"000", "O-O-O"}, {"00", "O-O"},  {"OOO", "O-O-O"},   {"OO", "O-O"},
       {"♙", ""},          {"♟", ""},        {"0-0", "O-O"}, {"o-o-o", "O-O-O"}, {"o-o", "O-O"},
       {"e.p.", ""},       {"♔", "K"},       {"♕", "Q"},     {"♖", "R"},         {"♗", "B"},
       {"♘", "N"},         {"♚", "K"},       {"♛", "Q"},     {"♜", "R"},         {"♝", "B"},
       {"♞", "N"},         {"×", "x"}});
}

}  // namespace

std::string FormatSan(Position& position, Step step) {
  std::string text = BareSan(position.board(), step, position.Steps()) + position.Suffix(step);
  position.Play(step);
  if (position.AtTurnStart() && position.board().checkers != 0) {
    const std::optional<Outcome> ending = position.Ending();
    text += ending && ending->reason == Reason::kCheckmate ? '#' : '+';
  }
  position.Undo();
  return text;
}

std::string MoveNumberBefore(const Position& position, bool resuming) {
  const Board& board = position.board();
  if (!resuming && !position.AtTurnStart()) return "";
  if (board.side == kWhite) return absl::StrCat(board.move_number, ".");
  if (!resuming && !position.LastTurnHadSeveralSteps()) return "";
  return absl::StrCat(board.move_number, "...");
}

std::string FormatSanLine(Position position, std::span<const Step> steps) {
  std::string text;
  for (Step step : steps) {
    const std::string number = MoveNumberBefore(position, text.empty());
    absl::StrAppend(&text, text.empty() ? "" : " ", number, number.empty() ? "" : " ",
                    FormatSan(position, step));
    position.Play(step);
  }
  return text;
}

std::string WithPlainDashes(absl::string_view text) {
  if (IsPlain(text)) return std::string(text);
  return absl::StrReplaceAll(
      text,
      {{"\u2010", "-"}, {"\u2011", "-"}, {"\u2012", "-"}, {"–", "-"}, {"—", "-"}, {"−", "-"}});
}

bool HasForeignPieceLetter(absl::string_view text) {
  const auto is_foreign = [](char c) {
    // Cyrillic and Greek letters begin with these bytes.
    return (absl::ascii_isupper(c) && !absl::StrContains("KQRBNPO", c)) || c == '\xD0' ||
           c == '\xCE';
  };
  if (std::ranges::none_of(text, is_foreign) || absl::StrContains(text, '@')) return false;
  // With that letter left out it is still a move, and not a square in capitals such as E4.
  std::string rest(text.substr(0, text.find_first_of("+#!?")));
  std::erase_if(rest, [&](char c) { return is_foreign(c) || !absl::ascii_isascii(c); });
  return ParsePattern(rest).has_value() && std::ranges::count_if(text, absl::ascii_isupper) <= 1;
}

absl::StatusOr<Step> ParseStep(const Position& position, absl::string_view text) {
  TABIYA_ASSIGN_OR_RETURN(const MarkedStep marked, ParseMarkedStep(position, text));
  return marked.step;
}

bool IsNullMove(absl::string_view text) {
  if (text.empty() || (absl::ascii_isalpha(text[0]) && text[0] != 'Z')) return false;
  const std::string word = Normalised(text);
  return word == "--" || word == "Z0" || word == "@@@@";
}

absl::StatusOr<MarkedStep> ParseMarkedStep(const Position& position, absl::string_view text) {
  if (IsNullMove(text)) return Invalid("the null move ", Quoted(text), " is not part of the game");
  const std::string word = Normalised(text);

  // Marks come off one at a time, since '!' is part of some variants' steps and N of promotions.
  // A lone hyphen is what a cut leaves of O-O-O.
  for (absl::string_view bare = word; !bare.empty() && bare != "O-O-"; bare.remove_suffix(1)) {
    const char last = bare.back();
    if (!absl::ascii_isalnum(last) && last != '!') continue;
    const std::vector<Step> matches = StepsMatching(position, bare);
    if (matches.size() == 1) return MarkedStep{matches[0], word.substr(bare.size())};
    if (matches.size() > 1) {
      return Invalid(Quoted(text), " could be ", position.Text(matches[0]), " or ",
                     position.Text(matches[1]));
    }
    if (last != '!' && (last != 'N' || absl::EndsWith(bare, "=N"))) break;
  }
  const bool wants_hands = absl::StrContains(text, '@') && position.rule_set() == RuleSet();
  return Invalid(Quoted(text), " is not legal in ", position.Fen(),
                 wants_hands ? "; the rules are chess unless a variant is named" : "");
}

}  // namespace tabiya
