#include "engine/input/record.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/board/fen.h"
#include "engine/input/link.h"
#include "engine/input/solution.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

constexpr size_t kMaxNameBytes = 256;  // Before a position, on its line.

// Nothing if the record leaves it open.
absl::StatusOr<std::optional<RuleSet>> RuleSetOf(absl::string_view variant,
                                                 const InputOptions& options, Warnings& warnings) {
  const std::string folded = absl::StrReplaceAll(absl::AsciiStrToLower(variant), {{" ", ""}});
  if (folded.empty() || folded == "fromposition") return options.rule_set;
  TABIYA_ASSIGN_OR_RETURN(RuleSet own, RuleSet::Parse(variant));
  if (options.rule_set && *options.rule_set != own) {
    warnings.push_back(absl::StrCat("read as ", own.name(), ", which the record names, not as ",
                                    options.rule_set->name()));
  }
  return own;
}

RuleSet Chess960Rules() {
  static const RuleSet kRules = RuleSet::Parse("chess960").value();
  return kRules;
}

// No rule knows of a null move, so the game starts anew from the position after it.
absl::StatusOr<Position> AfterNullMove(const Position& position) {
  Board board = position.board();
  if (board.checkers != 0) return Invalid("a null move cannot answer a check");
  ++board.clock;
  board.EndTurn();
  return Position::FromFen(position.rule_set(), FormatFen(board));
}

absl::StatusOr<Position> Replay(Position position, const PgnGame& game, std::optional<int> ply) {
  if (!game.error.empty()) return Invalid(game.error);
  // Before any is played: the R of a French king is also a rook's.
  for (const PgnGame::Word& word : game.steps) {
    if (HasForeignPieceLetter(word.text))
      return Invalid(Quoted(word.text), ": piece letters must be English (K, Q, R, B and N)");
  }
  const int first_turn = position.board().TurnIndex();
  const auto turns = [&] { return position.board().TurnIndex() - first_turn; };
  for (const PgnGame::Word& word : game.steps) {
    if (ply && turns() == *ply) break;
    const auto refuse = [&](const absl::Status& why) {
      return Invalid("move ", position.board().move_number,
                     word.line == game.line ? "" : absl::StrCat(" (line ", word.line, ")"), ": ",
                     why.message());
    };
    if (IsNullMove(word.text) &&
        (position.rule_set() == RuleSet() || position.rule_set() == Chess960Rules())) {
      absl::StatusOr<Position> after = AfterNullMove(position);
      if (!after.ok()) return refuse(after.status());
      position = *std::move(after);
      continue;
    }
    const absl::StatusOr<Step> step = ParseStep(position, word.text);
    if (!step.ok()) return refuse(step.status());
    position.Play(*step);
  }
  if (ply && turns() < *ply)
    return Invalid("the game ends at ply ", turns(), ", before ply ", *ply);
  return position;
}

// Whether castling rights that only Chess960 backs are meant so, and are not a stale KQkq: they
// name their files, or both sides have the same whole first rank.
bool IsPlainlyChess960(const Board& board, const std::string& fen) {
  const std::vector<std::string> fields = absl::StrSplit(fen, ' ', absl::SkipEmpty());
  if (fields.size() > 2 && fields[2].find_first_not_of("KQkq") != std::string::npos) return true;
  const std::vector<std::string> ranks = absl::StrSplit(fields[0], '/');
  return ranks[0].size() == 8 && absl::AsciiStrToUpper(ranks[0]) == ranks[7] &&
         Count(board.castling_rooks) == 4;
}

// With no rule set the game is chess, or Chess960 if its castling shows that.
absl::StatusOr<Position> ReplayFrom(const std::optional<RuleSet>& rule_set, const std::string& fen,
                                    const PgnGame& game, std::optional<int> ply,
                                    Warnings& warnings) {
  Warnings own;
  TABIYA_ASSIGN_OR_RETURN(const Position start,
                          Position::FromFen(rule_set.value_or(RuleSet()), fen, &own));
  if (!rule_set && !own.empty()) {
    Warnings others;
    const absl::StatusOr<Position> shuffled = Position::FromFen(Chess960Rules(), fen, &others);
    if (shuffled.ok() && others.size() < own.size() &&
        (IsPlainlyChess960(shuffled->board(), fen) ||
         (!Replay(start, game, std::nullopt).ok() && Replay(*shuffled, game, std::nullopt).ok()))) {
      warnings.emplace_back("read as chess960, by its castling rights; --variant settles it");
      return ReplayFrom(Chess960Rules(), fen, game, ply, warnings);
    }
  }
  warnings.insert(warnings.end(), own.begin(), own.end());
  return Replay(start, game, ply);
}

absl::StatusOr<PgnGame> ParseOneGame(absl::string_view text, int64_t line) {
  PgnParser parser;
  for (absl::string_view part : absl::StrSplit(text, '\n')) parser.AddLine(part, line);
  parser.Finish();
  PgnGame game = parser.Take().value_or(PgnGame{.line = line});
  if (parser.Take()) return Invalid("more than one game stands here");
  return game;
}

std::string NameOf(const PgnGame& game) {
  const std::string white = game.Tag("white");
  const std::string black = game.Tag("black");
  if (!white.empty() && !black.empty()) return absl::StrCat(white, " - ", black);
  for (const char* tag : {"event", "opening", "white", "black", "eco"}) {
    if (!game.Tag(tag).empty()) return game.Tag(tag);
  }
  return "";
}

absl::StatusOr<Position> ReadGame(const PgnGame& game, const std::string& variant,
                                  const InputOptions& options, Warnings& warnings) {
  TABIYA_ASSIGN_OR_RETURN(
      const std::optional<RuleSet> rule_set,
      RuleSetOf(variant.empty() ? game.Tag("Variant") : variant, options, warnings));
  const std::string fen = WithPlainDashes(game.Tag("FEN"));
  const std::string* fen_tag = game.FindTag("FEN");
  if (fen.empty() && (rule_set == Chess960Rules() || game.Tag("SetUp") == "1" ||
                      (fen_tag != nullptr && *fen_tag == "?")))
    return Invalid("the game's start position is missing; give it in a FEN tag");
  return ReplayFrom(rule_set, fen, game, options.ply, warnings);
}

// The moves beside a FEN follow it, as in a puzzle, or lead to it, as in a list of openings.
bool LeadsTo(const PgnGame& moves, const RuleSet& rule_set, const std::string& fen) {
  const absl::StatusOr<Position> end =
      Replay(Position::FromFen(rule_set, "").value(), moves, std::nullopt);
  const absl::StatusOr<Position> given = Position::FromFen(rule_set, fen);
  return end.ok() && given.ok() && end->Key() == given->Key();
}

absl::StatusOr<Position> ReadEpd(absl::string_view text, const Context& beside,
                                 const InputOptions& options, Record& record) {
  std::string line = absl::StrReplaceAll(text, {{"\n", " "}});
  // Word processors curl quotes. Beside straight ones, curly ones are part of the text.
  if (!absl::StrContains(line, '"'))
    absl::StrReplaceAll({{"“", "\""}, {"”", "\""}, {"„", "\""}}, &line);
  TABIYA_ASSIGN_OR_RETURN(Epd epd, ParseEpd(line, record.warnings));
  record.id = epd.Text("id");
  if (epd.fen.empty()) return Invalid("there is no position here");
  const std::string named = beside.variant.empty() ? epd.Text("variant") : beside.variant;
  std::string moves = epd.Text("moves");
  const bool has_moves_beside = options.ply && moves.empty() && !beside.moves.empty();
  if (has_moves_beside) moves = beside.moves;
  std::erase_if(epd.operations, [](const Operation& operation) {
    return operation.code == "id" || operation.code == "variant" || operation.code == "moves";
  });
  record.operations = std::move(epd.operations);
  TABIYA_ASSIGN_OR_RETURN(const std::optional<RuleSet> rule_set,
                          RuleSetOf(named, options, record.warnings));
  std::string fen = WithPlainDashes(epd.fen);
  PgnGame game;
  if (!moves.empty()) {
    TABIYA_ASSIGN_OR_RETURN(game, ParseOneGame(moves, 0));
  } else if (options.ply > 0 && fen != "startpos") {
    record.warnings.emplace_back("--ply does not apply, since the record has no moves");
  }
  if (has_moves_beside && LeadsTo(game, rule_set.value_or(RuleSet()), fen)) fen = "";
  TABIYA_ASSIGN_OR_RETURN(
      Position position,
      ReplayFrom(rule_set, fen, game, moves.empty() ? std::nullopt : options.ply, record.warnings));
  const Solution checked(position, record.operations, record.warnings);
  return position;
}

// The words before a position, without the marks of a list or a word that only announces it.
std::string NameBefore(absl::string_view label) {
  label = absl::ClippedSubstr(label, label.find_first_not_of("-* \t"));
  label = label.substr(0, label.find_last_not_of(".):=- \t") + 1);
  const std::string folded = absl::AsciiStrToLower(label);
  return folded == "fen" || folded == "epd" || folded == "position fen" ? "" : std::string(label);
}

Record Refusal(int64_t line, absl::Status status) {
  return {.line = line, .position = std::move(status)};
}

}  // namespace

bool LooksLikePosition(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  if (IsLink(text)) return ParseLink(text).ok();
  const absl::string_view board = text.substr(0, text.find_first_of(" \t,;|\"[.:"));
  return std::ranges::count(board, '/') >= 5 && board.size() < 100 && board[0] != '/';
}

std::optional<size_t> FindPosition(absl::string_view line) {
  // A position in a PGN tag or comment is not the record.
  const size_t end = std::min({line.find_first_of("[{;%"), line.size(), kMaxNameBytes});
  for (size_t at = 0; at < end; ++at) {
    const bool starts_word = at == 0 || absl::ascii_isspace(line[at - 1]);
    if (starts_word && absl::ascii_isalnum(line[at]) && LooksLikePosition(line.substr(at)))
      return at;
  }
  return std::nullopt;
}

bool LooksLikeGame(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  if (PgnParser::IsTagLine(text)) return true;
  if (absl::StartsWith(text, "{") && absl::StrContains(text, '}'))
    text = absl::StripLeadingAsciiWhitespace(text.substr(text.find('}') + 1));
  if (!absl::ConsumePrefix(&text, "1.")) return false;
  text = absl::ClippedSubstr(text, text.find_first_not_of(". "));
  return !text.empty() && absl::ascii_isalpha(text[0]) && !LooksLikePosition(text);
}

Record RecordOfGame(PgnGame game, const InputOptions& options, const std::string& variant) {
  Record record{.line = game.line, .id = NameOf(game), .warnings = game.warnings};
  record.position = ReadGame(game, variant, options, record.warnings);
  record.game = std::move(game);
  return record;
}

Record RecordOfText(absl::string_view text, int64_t line, const InputOptions& options,
                    const Context& beside) {
  text = absl::StripAsciiWhitespace(text);
  if (IsLink(text)) {
    const absl::StatusOr<SiteLink> link = ParseLink(text);
    if (!link.ok()) return Refusal(line, link.status());
    InputOptions shown = options;
    if (!shown.ply) shown.ply = link->ply;
    return RecordOfText(link->position, line, shown,
                        {link->variant.empty() ? beside.variant : link->variant, beside.moves});
  }
  if (const size_t start = FindPosition(text).value_or(0); start > 0) {
    Record record = RecordOfText(text.substr(start), line, options, beside);
    if (record.id.empty()) record.id = NameBefore(text.substr(0, start));
    return record;
  }
  if (LooksLikeGame(text)) {
    absl::StatusOr<PgnGame> game = ParseOneGame(text, line);
    if (!game.ok()) return Refusal(line, game.status());
    const bool named = !game->Tag("Variant").empty();
    return RecordOfGame(*std::move(game), options, named ? "" : beside.variant);
  }
  Record record{.line = line};
  record.position = ReadEpd(text, beside, options, record);
  return record;
}

absl::StatusOr<Position> PlaySteps(Position position, absl::string_view steps) {
  if (steps.empty()) return position;
  TABIYA_ASSIGN_OR_RETURN(const PgnGame game, ParseOneGame(steps, 0));
  // Callers take the result's history for the steps, and a null move would cut that short.
  if (game.HasNullMove()) return Invalid("a null move is not part of the game");
  return Replay(std::move(position), game, std::nullopt);
}

}  // namespace tabiya
