// libFuzzer's way into the parser that TABIYA_PARSER names. Beyond not crashing, what is accepted
// must be usable, and must read back the same once it is written.
#include <iostream>
#include <map>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/content_hash.h"
#include "engine/board/betza.h"
#include "engine/book/file.h"
#include "engine/input/reader.h"
#include "engine/net/net.h"
#include "engine/rules/sweep.h"
#include "engine/uci/go.h"
#include "engine/uci/session.h"
#include "features/books/output/annotated_pgn.h"
#include "features/books/polyglot/format.h"
#include "features/books/polyglot/reader.h"
#include "features/proposals/rules/policy.h"
#include "features/studies/command/file.h"
#include "worker/uci/analysis.h"
#include "worker/uci/handshake.h"

namespace tabiya {
namespace {

void Require(bool holds, const std::string& what) {
  if (holds) return;
  std::cerr << "does not hold: " << what << '\n';
  std::abort();
}

void Use(Position position) {
  const std::string fen = position.Fen();
  const absl::StatusOr<Position> again = Position::FromFen(position.rule_set(), fen);
  Require(again.ok() && again->Fen() == fen,
          position.rule_set().name() + " " + fen + " reads back: " + again.status().ToString());
  position.Ending();
  position.Canonical();
  for (const Step step : position.Steps()) {
    position.Play(step);
    position.Undo();
  }
}

// The first line is the rule set.
void FenText(const std::string& input) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(input, absl::MaxSplits('\n', 1));
  const absl::StatusOr<RuleSet> rule_set = RuleSet::Parse(parts.first);
  if (!rule_set.ok()) return;
  if (const absl::StatusOr<Position> position = Position::FromFen(*rule_set, parts.second);
      position.ok())
    Use(*position);
}

void Annotate(const Record& record) {
  if (record.game.HasNullMove()) return;
  const Position& game = *record.position;

  const std::string text =
      FormatPgn(game.Start(),
                Annotated(game, record.game, std::vector<Remarks>(game.history().size()), "fuzz"));
  std::istringstream stream(text);
  const auto reader = RecordReader::Open(stream, {});
  const std::optional<Record> again = reader.ok() ? (*reader)->Next() : std::nullopt;
  Require(again && again->position.ok() && again->position->Fen() == game.Fen(),
          text + " reads back");
}

// Any file of positions; the seeds lead it to EPD, CSV, PGN or links.
void Records(const std::string& input) {
  std::istringstream stream(input);
  const auto reader = RecordReader::Open(stream, {});
  while (const std::optional<Record> record = reader.ok() ? (*reader)->Next() : std::nullopt) {
    if (!record->position.ok()) continue;
    Use(*record->position);
    Annotate(*record);
    Warnings warnings;
    const std::string text = FormatOperations(record->operations);
    const auto operations = ParseOperations(text, warnings);
    Require(operations.ok() && FormatOperations(*operations) == text, text + " reads back");
  }
}

void Betza(const std::string& input) {
  const absl::StatusOr<Movement> movement = Movement::Parse(input);
  if (!movement.ok()) return;
  const Bitboard occupied = std::hash<std::string>()(input);
  for (int from = 0; from < 64; ++from) {
    const auto to = static_cast<Square>((from * 5 + input.size()) % 64);
    Require(((movement->Attacks(static_cast<Square>(from), occupied) & Bit(to)) != 0) ==
                ((movement->Attacks(to, occupied) & Bit(static_cast<Square>(from))) != 0),
            "attacks are mutual");
  }
}

void RuleSets(const std::string& input) {
  for (const RuleSet& rule_set : Sweep(input, 4).value_or(std::vector<RuleSet>())) {
    const absl::StatusOr<RuleSet> again = RuleSet::Parse(rule_set.name());
    Require(again.ok() && *again == rule_set, rule_set.name() + " reads back");
    Use(Position::FromFen(rule_set, "").value());
  }
}

// Both ends of the protocol. The session is kept from what would rightly take long, or read files.
void Uci(const std::string& input) {
  const Position start = Position::FromFen(RuleSet(), "").value();
  uci::Handshake handshake;
  uci::Analysis analysis;
  std::string commands = "setoption name Hash value 1\n";
  for (absl::string_view line : absl::StrSplit(input, '\n')) {
    handshake.Parse(line);
    if (analysis.Parse(line)) analysis.Result(start, 2, 0).IgnoreError();
    ParseGo(start, std::vector<std::string>(absl::StrSplit(line, ' ', absl::SkipEmpty())))
        .IgnoreError();
    const std::string lower = absl::AsciiStrToLower(line);
    const auto holds = [&](const char* word) { return absl::StrContains(lower, word); };
    if (holds("hash") || holds("threads") || holds("file") || holds("perft")) continue;
    absl::StrAppend(&commands, line, holds("go") ? " nodes 50\nstop\n" : "\n");
  }
  uci::Settings settings;
  handshake.SetRules(RuleSet(), settings).IgnoreError();
  handshake.SetIfSupported("Hash", 16, settings);
  handshake.Variants();
  std::istringstream stream(commands);
  std::ostringstream answers;
  RunUci(stream, answers, RuleSet());
}

// The input is all but the checksum, which a fuzzer could not guess.
void Book(const std::string& input) {
  book::ParseFile(input).IgnoreError();
  const absl::StatusOr<book::Graph> graph = book::ParseFile(input + ContentHash(input));
  if (!graph.ok()) return;
  const std::string file = book::FormatFile(*graph);
  const absl::StatusOr<book::Graph> again = book::ParseFile(file);
  Require(again.ok() && book::FormatFile(*again) == file, "the book reads back");
}

// Each of the input's moves is filed under the key of a position that an earlier one reached, since
// a fuzzer could not guess the keys.
void Polyglot(const std::string& input) {
  const Position root =
      Position::FromFen(RuleSet(), "r3k2r/1P1p4/8/2P5/8/8/6p1/R3K2R b KQkq - 0 1").value();
  book::ParsePolyglot(input, root).IgnoreError();
  std::vector<std::pair<Position, uint64_t>> reached = {{root, book::PolyglotKey(root.board(), 0)}};
  std::multimap<uint64_t, std::string> entries;
  for (size_t at = 0; at + 3 <= input.size(); at += 3) {
    const auto byte = [&](size_t i) { return static_cast<uint8_t>(input[at + i]); };
    auto [position, key] = reached[reached.size() - 1 - byte(0) % reached.size()];
    const std::vector<Step> steps = position.Steps();
    const Step step =
        byte(1) < 250 && !steps.empty() ? steps[byte(1) % steps.size()] : Step::None();
    const uint16_t move = step == Step::None() ? byte(0) << 8 | byte(2) : book::PolyglotMove(step);
    entries.emplace(key, book::PolyglotEntry{key, move, byte(2)}.Bytes());
    if (step == Step::None()) continue;
    key = book::PolyglotKeyAfter(position.board(), step);
    position.Play(step);
    reached.emplace_back(position.WithoutIdleHistory(), key);
  }
  std::string file;
  for (const auto& [key, bytes] : entries) file += bytes;
  const absl::StatusOr<book::PolyglotBook> read = book::ParsePolyglot(file, root);
  if (!read.ok()) return;
  const absl::Status stored = book::ParseFile(book::FormatFile(read->graph)).status();
  Require(stored.ok(), "the book can be stored: " + stored.ToString());
}

// Also repeated to the size that its width calls for, and then searched with.
void NetFile(const std::string& input) {
  static const size_t kHeader = Net(1).File().find('\n') + 3;
  static const size_t kSize = Net(1).File().size();
  Net::Parse(input).IgnoreError();
  if (input.size() <= kHeader) return;
  std::string file = input;
  while (file.size() < kSize) file += file.substr(kHeader);
  file.resize(kSize);
  const auto net = Net::Parse(file);
  if (!net.ok()) return;
  Require((*net)->File() == file, "the net reads back");
  Searcher(64, *net).Search(Position::FromFen(RuleSet(), "").value(), {.nodes = 50});
}

// As a policy, and as a study. One that names a file is not for the latter.
void Toml(const std::string& input) {
  if (const absl::StatusOr<Policy> policy = Policy::Parse(input); policy.ok())
    policy->Admit(Position::FromFen(RuleSet(), "").value()).IgnoreError();
  if (absl::StrContains(input, "/") || absl::StrContains(input, "\\")) return;
  const absl::StatusOr<v1::RunSpec> spec = study::ParseFile("/nonexistent/a.toml", input);
  if (!spec.ok()) return;
  const std::string text = study::FileText(*spec);
  const absl::StatusOr<v1::RunSpec> again = study::ParseFile("/nonexistent/a.toml", text);
  Require(again.ok() && study::FileText(*again) == text, text + " reads back");
}

}  // namespace
}  // namespace tabiya

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tabiya;
  static const auto kParser =
      std::map<std::string, void (*)(const std::string&)>{
          {"fen", FenText},       {"epd", Records}, {"pgn", Records},    {"link", Records},
          {"polyglot", Polyglot}, {"betza", Betza}, {"rules", RuleSets}, {"uci", Uci},
          {"book", Book},         {"net", NetFile}, {"toml", Toml}}
          .at(std::getenv("TABIYA_PARSER"));
  kParser(std::string(data, data + size));
  return 0;
}
