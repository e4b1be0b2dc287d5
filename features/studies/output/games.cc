#include "features/studies/output/games.h"

#include "base/status.h"
#include "features/games/output/games.h"
#include "proto/enums.h"
#include "proto/games.h"
#include "report/objects.h"

namespace tabiya {
namespace {

class StudyGameObjects : public RecordPrinter {
 public:
  StudyGameObjects(const v1::Run& run, const std::string& format, std::ostream& out)
      : engine_(run.spec().engine()), writer_(format, Columns(), out) {}

  absl::Status Print(const v1::ExportResponse& records) override {
    for (const v1::StudyBlock& block : records.study_blocks()) {
      for (const v1::StudyGame& game : block.games()) writer_.Write(ObjectOf(engine_, block, game));
    }
    return absl::OkStatus();
  }

 private:
  static Object ObjectOf(const std::string& engine, const v1::StudyBlock& block,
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
            {"luck", game.has_luck() ? Object(Rounded(game.luck())) : Object()},
            {"first_player", game.swapped() ? "black" : "white"},
            {"white_nodes", SeatOf(block.settings(), kWhite, game.swapped()).nodes()},
            {"black_nodes", SeatOf(block.settings(), kBlack, game.swapped()).nodes()},
            {"diversity", block.settings().white().diversity()},
            {"engine", engine},
            {"seed", game.seed()},
            {"fen", game.fen()},
            {"steps", StepArray(result.steps())}};
  }

  static std::vector<ObjectWriter::Column> Columns() {
    const Object blank = ObjectOf("", {}, {});
    std::vector<ObjectWriter::Column> columns;
    for (const auto& item : blank.items()) columns.push_back({item.key(), item.key() == "name"});
    return columns;
  }

  const std::string engine_;
  const ObjectWriter writer_;
};

// Each block is written as a self-play run would be.
class BlockPrinter : public RecordPrinter {
 public:
  BlockPrinter(v1::Run run, std::string format)
      : run_(std::move(run)), format_(std::move(format)) {}

  absl::Status Print(const v1::ExportResponse& records) override {
    for (const v1::StudyBlock& block : records.study_blocks()) {
      if (block.games().empty()) continue;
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
    }
    return absl::OkStatus();
  }

 private:
  v1::Run run_;
  const std::string format_;
};

}  // namespace

std::unique_ptr<RecordPrinter> MakeStudyGamePrinter(const v1::Run& run, const std::string& format,
                                                    std::ostream& out) {
  if (format == "json" || format == "csv")
    return std::make_unique<StudyGameObjects>(run, format, out);
  return std::make_unique<BlockPrinter>(run, format);
}

}  // namespace tabiya
