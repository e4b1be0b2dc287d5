#include "absl/strings/match.h"
#include "coordinator/boards/opponent.h"
#include "coordinator/boards/view.h"
#include "features/proposals/service/screening.h"
#include "tests/support/protocol.h"

namespace tabiya {
namespace {

absl::StatusOr<v1::BoardView> Shown(const std::string& request) {
  return ShowBoard(Parsed<v1::ShowRequest>(request));
}

TEST(Boards, ShowHasAFrameForEachStepAndTheEnding) {
  const v1::BoardView view = Must(Shown("steps: 'f3 e7e5 g4 Qh4'"));
  ASSERT_EQ(view.frames_size(), 5);
  EXPECT_EQ(view.frames(1).step().step(), "f2f3");
  EXPECT_EQ(view.frames(3).step().number(), "2.");
  EXPECT_EQ(view.frames(3).to_act(), "black");
  EXPECT_EQ(view.frames(4).step().san(), "Qh4#");
  EXPECT_EQ(view.frames(4).to_act(), "");
  EXPECT_EQ(view.reason(), "checkmate");
  EXPECT_EQ(view.legal_size(), 0);
}

TEST(Boards, EachLineStartsFromTheLastPosition) {
  const v1::BoardView view = Must(Shown("steps: 'e4' lines: 'd7d5 e4d5' lines: 'g8f6'"));
  EXPECT_EQ(view.legal_size(), 20);
  EXPECT_EQ(view.lines(0).steps(1).san(), "exd5");
  EXPECT_EQ(view.lines(1).steps(0).number() + view.lines(1).steps(0).san(), "1...Nf6");
}

TEST(Boards, InputPastALimitIsRefused) {
  v1::ShowRequest show;
  v1::ScreenRequest screen;
  for (int i = 0; i < 2501; ++i) {
    *show.mutable_steps() += "Nf3 Nf6 Ng1 Ng8 ";
    *screen.mutable_file() += "4k3/8/8/8/8/8/4P3/4K3 w - -\n";
  }
  EXPECT_TRUE(absl::StrContains(ShowBoard(show).status().message(), "at most 10000"));
  EXPECT_TRUE(absl::StrContains(ScreenFile(screen).status().message(), "over 1000"));
  EXPECT_FALSE(ReplyTo(Parsed<v1::ReplyRequest>("nodes: 1000001")).ok());
}

TEST(Boards, ReplyGoesOnUntilThePersonIsToAct) {
  for (const std::string rule_set : {"chess", "marseillais", "delay"}) {
    const std::string position = "rule_set: '" + rule_set + "' ";
    const auto request =
        Parsed<v1::ReplyRequest>(position + "engine_plays: COLOUR_WHITE nodes: 50");
    const std::string steps = Must(ReplyTo(request)).steps();
    const v1::BoardView view = Must(Shown(absl::StrCat(position, "steps: '", steps, "'")));
    for (int i = 0; i < view.frames_size(); ++i)
      EXPECT_EQ(view.frames(i).to_act() == "black", i + 1 == view.frames_size()) << steps;
    EXPECT_EQ(Must(ReplyTo(request)).steps(), steps);
  }
}

}  // namespace
}  // namespace tabiya
