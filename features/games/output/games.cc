#include "proto/games.h"

#include <iostream>

#include "base/status.h"
#include "engine/notation/epd.h"
#include "engine/notation/san.h"
#include "features/games/output/games.h"
#include "features/games/plan/spec.h"
#include "proto/jobs.h"
#include "report/game_pgn.h"
#include "report/records.h"
#include "report/rows.h"
#include "report/searches.h"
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

// With the game's steps as its history.
absl::StatusOr<Position> EndOf(const v1::Game& game) {
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSet::Parse(game.rule_set()));
  return Position::FromSteps(rule_set, game.fen(), game.result().steps());
}

class GamePrinter : public RecordPrinter {
 public:
  GamePrinter(v1::Run run, const std::string& format)
      : run_(std::move(run)), format_(format), writer_(format, ColumnsOf(ObjectOf({}))) {}

  absl::Status Print(const v1::ExportResponse& records) override {
    for (const v1::Game& game : records.games()) {
      if (format_ != "table" && format_ != "epd" && format_ != "pgn") {
        writer_.Write(ObjectOf(game));
        continue;
      }
      TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
      if (format_ == "table") table_.Add(RowOf(game, end));
      if (format_ == "epd") PrintEpd(game, EpdOf(game, end));
      if (format_ == "pgn") PrintGamePgn(end, game.result(), game.seed(), TagsOf(game));
    }
    return absl::OkStatus();
  }

  void Finish() override {
    if (format_ == "table") table_.Flush();
  }

 private:
  static constexpr size_t kStepsShown = 8;

  const v1::Player& PlayerOf(const v1::Game& game, Color color) const {
    return SeatOf(GameSettingsOf(run_.spec()), color, game.swapped());
  }
  std::string EngineOf(const v1::Game& game, Color color) const {
    return tabiya::EngineOf(PlayerOf(game, color), run_.spec().engine());
  }

  static std::vector<std::string> RowOf(const v1::Game& game, const Position& end) {
    const std::span<const Step> steps = end.history();
    return {absl::StrCat(game.number()), absl::StrCat(WhiteScoreOf(game)), game.result().reason(),
            absl::StrCat(game.result().turns()),
            FormatSanLine(end.Start(), steps.first(std::min(steps.size(), kStepsShown)))};
  }

  Object ObjectOf(const v1::Game& game) const {
    const v1::GameResult& result = game.result();
    return {{"game", game.number()},
            {"rule_set", game.rule_set()},
            {"fen", game.fen()},
            {"steps", StepArray(result.steps())},
            {"reason", result.reason()},
            {"white_score", WhiteScoreOf(game)},
            {"seed", game.seed()},
            {"turns", result.turns()},
            {"scores", ArrayOf(result.scores())},
            {"engine", run_.spec().engine()},
            {"white_nodes", PlayerOf(game, kWhite).nodes()},
            {"black_nodes", PlayerOf(game, kBlack).nodes()},
            {"white_engine", EngineOf(game, kWhite)},
            {"black_engine", EngineOf(game, kBlack)}};
  }

  Epd EpdOf(const v1::Game& game, const Position& end) const {
    return {end.Fen(),
            {{"id", QuoteText(absl::StrCat("run ", run_.run(), " game ", game.number()))},
             {"c0", QuoteText(absl::StrCat(game.result().reason(), " ", WhiteScoreOf(game)))}}};
  }

  std::vector<std::pair<std::string, std::string>> TagsOf(const v1::Game& game) const {
    const auto name = [&](Color color) {
      return absl::StrCat(EngineOf(game, color), ", ", BudgetOf(PlayerOf(game, color)));
    };
    return {{"Event", run_.spec().has_match() ? "Tabiya match" : "Tabiya self-play"},
            {"Round", absl::StrCat(game.number())},
            {"White", name(kWhite)},
            {"Black", name(kBlack)}};
  }

  v1::Run run_;
  std::string format_;
  ObjectWriter writer_;
  TextTable table_{{{"game", true}, {"White", true}, {"ending"}, {"turns", true}, {"opening"}}};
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

// Each game is sampled from another turn, so that both sides get to move.
absl::Status PrintGamePositions(const Client& client, const v1::Run& run, int every, int within) {
  return client.Print(run.run(), [&](const v1::ExportResponse& records) -> absl::Status {
    for (const v1::Game& game : records.games()) {
      TABIYA_ASSIGN_OR_RETURN(const Position end, EndOf(game));
      Position position = end.Start();
      for (Step step : end.history()) {
        const int score = game.result().scores(static_cast<int>(position.history().size()));
        if (position.AtTurnStart() && std::abs(score) <= within &&
            (position.board().TurnIndex() + game.number()) % every == 0)
          PrintEpd(game, {position.Fen()});
        position.Play(step);
      }
    }
    return absl::OkStatus();
  });
}

std::unique_ptr<RecordPrinter> MakeGamePrinter(const v1::Run& run, const std::string& format) {
  return std::make_unique<GamePrinter>(run, format);
}

}  // namespace tabiya
