#include "engine/input/record.h"

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "engine/input/link.h"
#include "engine/notation/san.h"

namespace tabiya {
namespace {

constexpr size_t kMaxNameBytes = 256;  // Before a position, on its line.

// A rule set by its own name or by the one that other programs give it.
absl::StatusOr<RuleSet> RuleSetOf(absl::string_view variant, const InputOptions& options,
                                  Warnings& warnings) {
  static const std::map<std::string, std::string> kOtherNames = {
      {"standard", "chess"},         {"normal", "chess"},    {"fischerandom", "chess960"},
      {"fischerrandom", "chess960"}, {"frc", "chess960"},    {"chess960", "chess960"},
      {"placement", "prechess"},     {"chess+", "chessplus"}};
  const std::string folded =
      absl::StrReplaceAll(absl::AsciiStrToLower(variant), {{" ", ""}, {"-", ""}});
  if (folded.empty() || folded == "fromposition") return options.rule_set.value_or(RuleSet());
  const auto other = kOtherNames.find(folded);
  TABIYA_ASSIGN_OR_RETURN(RuleSet own,
                          RuleSet::Parse(other != kOtherNames.end() ? other->second : variant));
  if (options.rule_set && *options.rule_set != own) {
    warnings.push_back(absl::StrCat("read as ", own.name(), ", which the record names, not as ",
                                    options.rule_set->name()));
  }
  return own;
}

absl::StatusOr<Position> Replay(Position position, const PgnGame& game, std::optional<int> ply) {
  if (!game.error.empty()) return Invalid(game.error);
  const int first_turn = position.board().TurnIndex();
  const auto turns = [&] { return position.board().TurnIndex() - first_turn; };
  for (const PgnGame::Word& word : game.steps) {
    if (ply && turns() == *ply) break;
    const absl::StatusOr<Step> step = ParseStep(position, word.text);
    if (!step.ok()) {
      return Invalid("move ", position.board().move_number,
                     word.line == game.line ? "" : absl::StrCat(" (line ", word.line, ")"), ": ",
                     step.status().message());
    }
    position.Play(*step);
  }
  if (ply && turns() < *ply)
    return Invalid("the game ends at ply ", turns(), ", before ply ", *ply);
  return position;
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

absl::StatusOr<Position> ReadGame(const PgnGame& game, const InputOptions& options,
                                  Warnings& warnings) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set,
                          RuleSetOf(game.Tag("variant"), options, warnings));
  TABIYA_ASSIGN_OR_RETURN(Position start, Position::FromFen(rule_set, game.Tag("fen"), &warnings));
  return Replay(std::move(start), game, options.ply);
}

absl::StatusOr<Position> ReadEpd(absl::string_view text, absl::string_view variant,
                                 const InputOptions& options, Record& record) {
  std::string line = absl::StrReplaceAll(text, {{"\n", " "}});
  // Word processors curl quotes. Beside straight ones, curly ones are part of the text.
  if (!absl::StrContains(line, '"'))
    absl::StrReplaceAll({{"“", "\""}, {"”", "\""}, {"„", "\""}}, &line);
  TABIYA_ASSIGN_OR_RETURN(Epd epd, ParseEpd(line, record.warnings));
  record.id = epd.Text("id");
  if (epd.fen.empty()) return Invalid("there is no position here");
  const std::string named = variant.empty() ? epd.Text("variant") : std::string(variant);
  const std::string moves = epd.Text("moves");
  std::erase_if(epd.operations, [](const Operation& operation) {
    return operation.code == "id" || operation.code == "variant" || operation.code == "moves";
  });
  record.operations = std::move(epd.operations);
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetOf(named, options, record.warnings));
  // Word processors turn a lone hyphen into a dash.
  absl::StrReplaceAll({{"–", "-"}, {"—", "-"}, {"−", "-"}}, &epd.fen);
  TABIYA_ASSIGN_OR_RETURN(Position position,
                          Position::FromFen(rule_set, epd.fen, &record.warnings));
  return PlaySteps(std::move(position), moves);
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
  if (!absl::ConsumePrefix(&text, "1.")) return false;
  text = absl::ClippedSubstr(text, text.find_first_not_of(". "));
  return !text.empty() && absl::ascii_isalpha(text[0]) && !LooksLikePosition(text);
}

Record RecordOfGame(const PgnGame& game, const InputOptions& options) {
  Record record{.line = game.line, .id = NameOf(game), .game = game};
  record.position = ReadGame(game, options, record.warnings);
  return record;
}

Record RecordOfText(absl::string_view text, int64_t line, const InputOptions& options,
                    absl::string_view variant) {
  text = absl::StripAsciiWhitespace(text);
  if (IsLink(text)) {
    const absl::StatusOr<SiteLink> link = ParseLink(text);
    if (!link.ok()) return Refusal(line, link.status());
    InputOptions shown = options;
    if (!shown.ply) shown.ply = link->ply;
    return RecordOfText(link->position, line, shown,
                        link->variant.empty() ? variant : link->variant);
  }
  if (const size_t start = FindPosition(text).value_or(0); start > 0) {
    Record record = RecordOfText(text.substr(start), line, options, variant);
    if (record.id.empty()) record.id = NameBefore(text.substr(0, start));
    return record;
  }
  if (LooksLikeGame(text)) {
    absl::StatusOr<PgnGame> game = ParseOneGame(text, line);
    if (!game.ok()) return Refusal(line, game.status());
    game->tags.emplace("variant", variant);
    return RecordOfGame(*game, options);
  }
  Record record{.line = line};
  record.position = ReadEpd(text, variant, options, record);
  return record;
}

absl::StatusOr<Position> PlaySteps(Position position, absl::string_view steps) {
  if (steps.empty()) return position;
  TABIYA_ASSIGN_OR_RETURN(const PgnGame game, ParseOneGame(steps, 0));
  return Replay(std::move(position), game, std::nullopt);
}

}  // namespace tabiya
