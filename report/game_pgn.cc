#include "report/game_pgn.h"

#include <iostream>

#include "engine/play/game.h"
#include "proto/jobs.h"
#include "report/searches.h"

namespace tabiya {

std::string Termination(const std::string& reason) {
  if (reason == kLengthLimit) return "unterminated";
  if (reason == kTimeForfeit || reason == kNoChoice) return "time forfeit";
  return reason == kAdjudicatedWin || reason == kAdjudicatedDraw ? "adjudication" : "normal";
}

void PrintGamePgn(const Position& end, const v1::GameResult& result, uint64_t seed,
                  std::vector<std::pair<std::string, std::string>> tags) {
  tags.insert(tags.end(),
              {{"Termination", Termination(result.reason())},
               {"Reason", result.reason()},
               {"WhiteScore", absl::StrCat(result.white_points() / double{kFullPoints})},
               {"Seed", absl::StrCat(seed)}});
  PgnRecord record{.tags = std::move(tags),
                   .result = result.reason() == kLengthLimit
                                 ? "*"
                                 : PgnResult(static_cast<int>(result.white_points())),
                   .line = {.steps = end.history()}};
  // One score a turn, after its last step, keeps the steps of a turn together.
  Position position = end.Start();
  for (int i = 0; i < result.scores_size(); ++i) {
    position.Play(record.line.steps.at(i));
    v1::Line line;
    SetScore(result.scores(i), line);
    record.line.notes.push_back(
        {.comment = position.AtTurnStart() ? absl::StrCat("[%eval ", ScoreText(line), "]") : ""});
  }
  std::cout << FormatPgn(end.Start(), record);
}

}  // namespace tabiya
