#include "features/studies/output/games.h"

#include "base/status.h"
#include "features/games/output/games.h"
#include "proto/enums.h"
#include "proto/games.h"
#include "report/rows.h"

namespace tabiya {
namespace {

Object GameObject(const std::string& engine, const v1::StudyBlock& block,
                  const v1::StudyGame& game) {
  const v1::GameResult& result = game.result();
  return {{"name", block.subject()},
          {"rule_set", block.rule_set()},
          {"nodes", block.nodes()},
          {"series", WordFor(block.series())},
          {"offer", block.offer()},
          {"game", game.number()},
          {"white_score", result.white_points() / double{kFullPoints}},
          {"reason", result.reason()},
          {"turns", result.turns()},
          {"step_count", game.steps()},
          {"decisions", game.decisions()},
          {"choices", game.choices()},
          {"lead_changes", game.lead_changes()},
          {"comeback", game.comeback()},
          {"first_check", WordFor(game.first_check())},
          {"unplaced_king", game.unplaced_king()},
          {"luck", If(game.has_luck(), Rounded(game.luck()))},
          {"first_player", game.swapped() ? "black" : "white"},
          {"white_nodes", SeatOf(block.settings(), kWhite, game.swapped()).nodes()},
          {"black_nodes", SeatOf(block.settings(), kBlack, game.swapped()).nodes()},
          {"diversity", block.settings().white().diversity()},
          {"engine", engine},
          {"seed", game.seed()},
          {"fen", game.fen()},
          {"steps", StepArray(result.steps())},
          {"opening", game.opening()},
          {"strong", game.strong()},
          {"checked_steps", game.checked_steps()},
          {"blunders", game.blunders()}};
}

class StudyGamePrinter : public RecordPrinter {
 public:
  StudyGamePrinter(v1::Run run, const std::string& format, std::ostream& out)
      : run_(std::move(run)),
        format_(format),
        writer_(format, ColumnsOf(GameObject("", {}, {}), {"name"}), out) {}

  absl::Status Print(const v1::ExportResponse& records) override {
    for (const v1::StudyBlock& block : records.study_blocks()) {
      if (format_ == "json" || format_ == "csv") {
        for (const v1::StudyGame& game : block.games())
          writer_.Write(GameObject(run_.spec().engine(), block, game));
      } else if (!block.games().empty()) {
        TABIYA_RETURN_IF_ERROR(PrintAsSelfPlay(block));
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status PrintAsSelfPlay(const v1::StudyBlock& block) {
    *run_.mutable_spec()->mutable_selfplay()->mutable_settings() = block.settings();
    v1::ExportResponse games;
    for (const v1::StudyGame& played : block.games()) {
      v1::Game& game = *games.add_games();
      game.set_number(played.number());
      game.set_rule_set(block.rule_set());
      game.set_fen(played.fen());
      game.set_seed(played.seed());
      game.set_swapped(played.swapped());
      *game.mutable_result() = played.result();
    }
    if (format_ == "table")
      std::cout << '\n'
                << block.subject() << " at " << block.nodes() << " nodes, "
                << WordFor(block.series()) << '\n';
    const std::unique_ptr<RecordPrinter> printer = MakeGamePrinter(run_, format_);
    TABIYA_RETURN_IF_ERROR(printer->Print(games));
    printer->Finish();
    return absl::OkStatus();
  }

  v1::Run run_;
  const std::string format_;
  const ObjectWriter writer_;
};

}  // namespace

absl::Status PrintStudyGames(const Client& client, const v1::Run& run, const std::string& format,
                             std::ostream& out) {
  StudyGamePrinter printer(run, format, out);
  return client.Print(run.run(), printer);
}

}  // namespace tabiya
