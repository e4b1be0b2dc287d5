#include <deque>
#include <iostream>
#include <map>

#include "absl/strings/ascii.h"
#include "base/lines.h"
#include "base/status.h"
#include "client/follow.h"
#include "client/input_files.h"
#include "engine/rules/game.h"
#include "features/books/command/commands.h"
#include "features/books/output/annotation.h"
#include "features/books/service/stored.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"
#include "report/searches.h"

namespace tabiya {
namespace {

constexpr size_t kMaxAnnotated = 10'000;
constexpr size_t kMaxSteps = 2000;

// Held as text, since a position keeps every state of its game.
struct GivenGame {
  v1::InputPosition input;  // With all of its steps.
  PgnGame written;
};

absl::StatusOr<std::deque<GivenGame>> ReadGames(InputFiles& input) {
  input.AdmitBy([&](const Position& game) {
    if (input.last().game.abridged)
      return Invalid("the game is longer than the limit of ", PgnParser::kMaxBytesKept, " bytes");
    if (input.last().game.HasNullMove())
      return Invalid("a game with a null move in its main line is not annotated");
    return CheckLimit("the steps of a game", game.history().size(), kMaxSteps);
  });
  std::deque<GivenGame> games;
  while (true) {
    TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> next, input.Next());
    if (!next) return games;
    TABIYA_RETURN_IF_ERROR(CheckLimit("the games", games.size() + 1, kMaxAnnotated));
    if (next->error().empty()) SetPosition(*input.last().position, *next);
    PgnGame& written = games.emplace_back(GivenGame{*std::move(next), input.last().game}).written;
    if (const std::string& operations = games.back().input.operations(); !operations.empty())
      written.opening_notes.push_back({PgnToken::kComment, operations});
  }
}

// The game goes out as it came in.
void PrintRefused(const GivenGame& game) {
  std::cout << "% " << Refusal(game.input) << "\n\n";
  const absl::string_view text = absl::StripAsciiWhitespace(game.written.text);
  if (!text.empty() && !game.written.abridged) std::cout << WithoutControls(text, "\t\n") << "\n\n";
}

bool MayBeClaimed(const Position& position) {
  const std::optional<Outcome> ending = position.Ending();
  return ending && (ending->reason == Reason::kRepetition || ending->reason == Reason::kFiftyMoves);
}

// As the players saw it who claimed no draw: with no history, and fifty more moves to go.
Position PlayedOn(const Position& position) {
  Board board = position.board();
  const std::string own_fields = position.Fen().substr(FormatFen(board).size());
  board.clock %= kFiftyMoveClock;
  return Position::FromFen(position.rule_set(), FormatFen(board) + own_fields).value();
}

// Its start, and the position after each step.
std::vector<v1::InputPosition> PositionsToSearch(const Position& game) {
  std::vector<v1::InputPosition> positions;
  Position position = game.Start();
  bool played_on = false;
  for (size_t at = 0;; position.Play(game.history()[at++])) {
    const bool is_last = at == game.history().size();
    const bool unclaimed = MayBeClaimed(position) && (played_on || !is_last);
    played_on = played_on || unclaimed;
    SetPosition(unclaimed ? PlayedOn(position) : position.WithoutIdleHistory(),
                positions.emplace_back());
    if (is_last) return positions;
  }
}

// Each position of each game in turn. Its line is the number of the game.
Client::PositionSource PositionsOf(const std::deque<GivenGame>& games) {
  return [&games, next = size_t{0}, left = std::vector<v1::InputPosition>()]() mutable
             -> absl::StatusOr<std::optional<v1::InputPosition>> {
    for (; left.empty() && next < games.size(); ++next) {
      if (!games[next].input.error().empty()) continue;
      TABIYA_ASSIGN_OR_RETURN(const Position game, PositionOf(games[next].input));
      left = PositionsToSearch(game);
      std::ranges::reverse(left);
      for (v1::InputPosition& position : left) position.set_line(static_cast<int64_t>(next) + 1);
    }
    if (left.empty()) return std::nullopt;
    v1::InputPosition position = std::move(left.back());
    left.pop_back();
    return position;
  };
}

// The book for each rule set: the one that is named, or else the largest of the caller's own.
using Books = std::map<std::string, std::pair<std::string, NamedBook>>;

absl::StatusOr<Books> OpenBooks(const Client& client, const std::string& word) {
  Books books;
  if (!word.empty()) {
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, client));
    TABIYA_ASSIGN_OR_RETURN(const v1::BookPage root, book.Page());
    books.try_emplace(root.book().rule_set(), root.book().book(), std::move(book));
    return books;
  }
  TABIYA_ASSIGN_OR_RETURN(const v1::ListBooksResponse list, client.Call(rpc::kListBooks));
  std::vector infos(list.books().begin(), list.books().end());
  TABIYA_ASSIGN_OR_RETURN(const v1::ClusterStatus caller, client.Call(rpc::kGetStatus));
  std::erase_if(infos, [&](const v1::BookInfo& info) { return info.owner() != caller.owner(); });
  std::ranges::stable_sort(infos, std::greater(), &v1::BookInfo::positions);
  for (const v1::BookInfo& info : infos) {
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(info.book(), client));
    books.try_emplace(info.rule_set(), info.book(), std::move(book));
  }
  return books;
}

class Annotator {
 public:
  Annotator(std::deque<GivenGame> games, Books books, const v1::Run& run)
      : games_(std::move(games)),
        books_(std::move(books)),
        signature_(run.spec().engine() + " at " + BudgetOf(run.spec().evaluate())) {}

  absl::Status Add(const v1::ExportResponse& records) {
    for (const v1::Evaluation& evaluation : records.evaluations()) {
      if (!evaluation.has_result()) return absl::AbortedError(evaluation.position().error());
      TABIYA_RETURN_IF_ERROR(PrintUpTo(evaluation.position().line() - 1));
      searches_.push_back(evaluation.result().lines(0));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() { return PrintUpTo(games_.size()); }

 private:
  absl::Status PrintUpTo(size_t end) {
    for (; printed_ < end; ++printed_) {
      const GivenGame& game = games_[printed_];
      if (game.input.error().empty()) {
        TABIYA_RETURN_IF_ERROR(Print(game));
      } else {
        PrintRefused(game);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Print(const GivenGame& given) {
    TABIYA_ASSIGN_OR_RETURN(const Position game, PositionOf(given.input));
    const auto book = books_.find(given.input.rule_set());
    std::vector<v1::BookPage> pages;
    if (book != books_.end()) {
      TABIYA_ASSIGN_OR_RETURN(pages, PagesOf(book->second.second, game));
    } else if (bookless_.insert(given.input.rule_set()).second) {
      std::cerr << "There is no book of " << given.input.rule_set()
                << " at hand, so only mistakes are marked; --book names one.\n";
    }
    const std::vector<v1::Line> searches = std::exchange(searches_, {});
    TABIYA_ASSIGN_OR_RETURN(const std::vector<Remarks> remarks, RemarksOn(game, searches, pages));
    PgnRecord record =
        Annotated(game, given.written, remarks,
                  signature_ + (pages.empty() ? "" : ", with the book " + book->second.first));
    if (remarks.empty()) record.line.opening_comment = EvalCommand(searches[0]);
    if (given.written.tags.empty()) record.tags.emplace_back("Event", given.input.id());
    std::cout << FormatPgn(game.Start(), record);
    return absl::OkStatus();
  }

  const std::deque<GivenGame> games_;
  Books books_;
  const std::string signature_;
  std::set<std::string> bookless_;
  size_t printed_ = 0;
  std::vector<v1::Line> searches_;  // Of the next game to be printed that is not refused.
};

struct Annotate {
  std::vector<std::string> files;
  PositionFlags position;
  ReadingFlags reading;
  std::string book;
  std::string engine = kOwnEngineName;
  std::optional<uint64_t> nodes = 100'000;
  RunFlags run{.format = "pgn"};

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<InputFiles> input,
                            InputFiles::OpenAny(files, position, reading));
    TABIYA_ASSIGN_OR_RETURN(std::deque<GivenGame> games, ReadGames(*input));
    const auto refused = std::ranges::count_if(
        games, [](const GivenGame& game) { return !game.input.error().empty(); });
    if (games.empty()) return Invalid("the input holds no games");
    if (refused == std::ssize(games)) {
      std::ranges::for_each(games, PrintRefused);
      return Exit::kSomeRefused;
    }
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kCreate));
    TABIYA_ASSIGN_OR_RETURN(Books books, OpenBooks(session->client(), book));
    v1::RunSpec spec;
    spec.set_engine(engine);
    spec.mutable_evaluate()->set_nodes(*nodes);
    const auto report = [&](const Client& client, const v1::Run& done) {
      Annotator annotator(std::move(games), std::move(books), done);
      TABIYA_RETURN_IF_ERROR(
          client.Export(done.run(), std::bind_front(&Annotator::Add, &annotator)));
      return annotator.Finish();
    };
    TABIYA_ASSIGN_OR_RETURN(const Exit exit,
                            SubmitAndFollow(*session, run, spec, PositionsOf(games), report));
    return exit == Exit::kDone && refused > 0 ? Exit::kSomeRefused : exit;
  }
};

}  // namespace

Command AnnotateCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "annotate", "Mark where games left the book, their mistakes and the better steps, as PGN",
      "tabiya annotate my-games.pgn --book books/chessplus.book > annotated.pgn");
  const auto self = std::make_shared<Annotate>();
  flags.List("FILE", self->files, "Games of any variant; - is standard input");
  self->position.Declare(flags);
  flags.Text("--book", self->book, "BOOK",
             "A name or a file; your largest book of a game's rule set unless given");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes, "For each position");
  self->reading.Declare(flags);
  DeclareEngine(flags, self->engine);
  flags.Choice("--format", self->run.format, {"pgn"}, "How to write the games");
  self->run.work.Declare(flags);
  where.Declare(flags);
  flags.Tolerate({"--seed"});
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
