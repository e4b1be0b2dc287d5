#include "proto/games.h"

#include <iostream>

#include "base/status.h"
#include "client/runs.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"
#include "features/games/output/games.h"
#include "features/games/plan/spec.h"
#include "proto/jobs.h"
#include "report/game_pgn.h"
#include "report/objects.h"
#include "report/records.h"
#include "report/table.h"

namespace tabiya {
namespace {

double WhiteScoreOf(const v1::Game& game) {
  return game.result().white_points() / double{kFullPoints};
}

void PrintEpd(const v1::Game& game, Epd epd) {
  if (game.rule_set() != "chess") epd.operations.push_back({"variant", QuoteText(game.rule_set())});
  std::cout << FormatEpd(epd) << '\n';
}

class GamePrinter : public RecordPrinter {
 public:
  explicit GamePrinter(v1::Run run) : run_(std::move(run)) {}

  absl::Status Print(const v1::ExportResponse& records) final {
    for (const v1::Game& game : records.games()) TABIYA_RETURN_IF_ERROR(PrintGame(game));
    return absl::OkStatus();
  }

 protected:
  const v1::Run& run() const { return run_; }
  const v1::Player& PlayerOf(const v1::Game& game, Color color) const {
    return SeatOf(GameSettingsOf(run_.spec()), color, game.swapped());
  }
  std::string EngineOf(const v1::Game& game, Color color) const {
    return tabiya::EngineOf(PlayerOf(game, color), run_.spec().engine());
  }

  // With the game's steps as its history.
  static absl::StatusOr<Position> EndOf(const v1::Game& game) {
    TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(game.rule_set()));
    return Position::FromSteps(rule_set, game.fen(), game.result().steps());
  }

 private:
  virtual absl::Status PrintGame(const v1::Game& game) = 0;

  v1::Run run_;
};

class GameTable : public GamePrinter {
 public:
  using GamePrinter::GamePrinter;
  void Finish() override { table_.Flush(); }

 private:
  static constexpr size_t kStepsShown = 8;

  absl::Status PrintGame(const v1::Game& game) override {
    TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
    const std::span<const Step> steps = end.history();
    table_.Add({absl::StrCat(game.number()), absl::StrCat(WhiteScoreOf(game)),
                game.result().reason(), absl::StrCat(game.result().turns()),
                FormatSanLine(end.Start(), steps.first(std::min(steps.size(), kStepsShown)))});
    return absl::OkStatus();
  }

  TextTable table_{{{"game", true}, {"White", true}, {"ending"}, {"turns", true}, {"opening"}}};
};

class GameObjects : public GamePrinter {
 public:
  GameObjects(const v1::Run& run, const std::string& format)
      : GamePrinter(run),
        writer_(format, {{"game"},
                         {"rule_set"},
                         {"fen"},
                         {"steps"},
                         {"reason"},
                         {"white_score"},
                         {"seed"},
                         {"turns"},
                         {"scores"},
                         {"engine"},
                         {"white_nodes"},
                         {"black_nodes"},
                         {"white_engine"},
                         {"black_engine"}}) {}

 private:
  absl::Status PrintGame(const v1::Game& game) override {
    const v1::GameResult& result = game.result();
    writer_.Write({{"game", game.number()},
                   {"rule_set", game.rule_set()},
                   {"fen", game.fen()},
                   {"steps", StepArray(result.steps())},
                   {"reason", result.reason()},
                   {"white_score", WhiteScoreOf(game)},
                   {"seed", game.seed()},
                   {"turns", result.turns()},
                   {"scores", std::vector<int>(result.scores().begin(), result.scores().end())},
                   {"engine", run().spec().engine()},
                   {"white_nodes", PlayerOf(game, kWhite).nodes()},
                   {"black_nodes", PlayerOf(game, kBlack).nodes()},
                   {"white_engine", EngineOf(game, kWhite)},
                   {"black_engine", EngineOf(game, kBlack)}});
    return absl::OkStatus();
  }

  ObjectWriter writer_;
};

// The last position of each game.
class GameEpd : public GamePrinter {
 public:
  using GamePrinter::GamePrinter;

 private:
  absl::Status PrintGame(const v1::Game& game) override {
    TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
    PrintEpd(game,
             {end.Fen(),
              {{"id", QuoteText(absl::StrCat("run ", run().run(), " game ", game.number()))},
               {"c0", QuoteText(absl::StrCat(game.result().reason(), " ", WhiteScoreOf(game)))}}});
    return absl::OkStatus();
  }
};

// Each game is sampled from another turn, so that both sides get to move.
class PositionPrinter : public GamePrinter {
 public:
  PositionPrinter(const v1::Run& run, int every, int within)
      : GamePrinter(run), every_(every), within_(within) {}

 private:
  absl::Status PrintGame(const v1::Game& game) override {
    TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
    Position position = end.Start();
    for (Step step : end.history()) {
      const int score = game.result().scores(static_cast<int>(position.history().size()));
      if (position.AtTurnStart() && std::abs(score) <= within_ &&
          (position.board().TurnIndex() + game.number()) % every_ == 0)
        PrintEpd(game, {position.Fen()});
      position.Play(step);
    }
    return absl::OkStatus();
  }

  const int every_;
  const int within_;
};

class GamePgn : public GamePrinter {
 public:
  using GamePrinter::GamePrinter;

 private:
  std::string NameOf(const v1::Game& game, Color color) const {
    return absl::StrCat(EngineOf(game, color), ", ", BudgetOf(PlayerOf(game, color)));
  }

  absl::Status PrintGame(const v1::Game& game) override {
    TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
    PrintGamePgn(end, game.result(), game.seed(),
                 {{"Event", run().spec().has_match() ? "Tabiya match" : "Tabiya self-play"},
                  {"Round", absl::StrCat(game.number())},
                  {"White", NameOf(game, kWhite)},
                  {"Black", NameOf(game, kBlack)}});
    return absl::OkStatus();
  }
};

}  // namespace

std::string DescribeGames(const v1::RunSpec& spec) {
  const auto describe = [](const v1::Player& player) {
    return absl::StrCat(
        player.engine(), player.engine().empty() ? "" : " at ", BudgetOf(player),
        player.diversity() == 0 ? "" : absl::StrCat(", diversity ", player.diversity()),
        player.assumed_rule_set().empty() ? "" : ", assuming ", player.assumed_rule_set());
  };
  const v1::GameSettings& settings = GameSettingsOf(spec);
  const std::string white = describe(settings.white());
  const std::string black = describe(settings.black());
  const std::string both =
      spec.has_match() ? white + " against " + black : "White " + white + "; Black " + black;
  return absl::StrCat(RuleSetOf(spec), ", ", white == black ? white : both, ", seed ",
                      spec.has_match() ? spec.match().seed() : spec.selfplay().seed(),
                      settings.has_opening()
                          ? absl::StrCat(", ", settings.opening().turns(), " opening turns")
                          : "",
                      settings.has_adjudication() ? ", adjudicated" : "");
}

absl::Status PrintGames(const Client& client, const v1::Run& run, const std::string& format) {
  return client.Print(run.run(), *MakeGamePrinter(run, format));
}

absl::Status PrintGamePositions(const Client& client, const v1::Run& run, int every, int within) {
  PositionPrinter printer(run, every, within);
  return client.Print(run.run(), printer);
}

std::unique_ptr<RecordPrinter> MakeGamePrinter(const v1::Run& run, const std::string& format) {
  if (format == "table") return std::make_unique<GameTable>(run);
  if (format == "epd") return std::make_unique<GameEpd>(run);
  if (format == "pgn") return std::make_unique<GamePgn>(run);
  return std::make_unique<GameObjects>(run, format);
}

}  // namespace tabiya
