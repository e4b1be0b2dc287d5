#include "tests/support/command.h"

#include <csignal>

#include "engine/net/net.h"

namespace tabiya {
namespace {

class TrainTest : public CommandTest {
 protected:
  Arguments Train(const Arguments& more) const {
    return Arguments{"train", "--checkpoints", scratch_ / "checkpoints", "--hold-out", "4"} + more;
  }
  Arguments Loop(const Arguments& more) const {
    return Train({"--rounds", "1", "--name", "mine", "--variant", "chessplus", "--games", "12",
                  "--nodes", "150", "--epochs", "1", "--match-games", "64", "--elo", "100"}) +
           more;
  }
  // It scores every position as level.
  std::string PutBlindNet() const {
    return Json({"nets", "put", scratch_.Write("blind.net", Net(1).File())}).at(0)["net"];
  }
  std::string PutShippedNet(const std::string& variant) const {
    return Json({"nets", "put", TABIYA_SOURCE_DIR "/engine/net/shipped/" + variant + ".net"})
        .at(0)["net"];
  }
  nlohmann::json Match(const std::string& first, const std::string& second,
                       const Arguments& test) const {
    return Json(Arguments{"match", "--engine", "tabiya:net=" + first, "--engine",
                          "tabiya:net=" + second, "--nodes", "150", "--adjudicate"} +
                test)
        .at(0);
  }
  std::string RefusalToPromote(const nlohmann::json& match) const {
    return Run({"nets", "promote", "mine", match["run"].dump()}, "", 2).err;
  }
  // The hashes of the nets that have a name.
  std::string NamedNets() const {
    return Sql("SELECT coalesce(string_agg(hash, ' '), '') FROM tabiya.nets WHERE names <> '{}'");
  }
};

TEST_F(TrainTest, TheLoopPromotesABetterNetAndNotAWorseOneThroughTheCluster) {
  Process coordinator({"coordinator", "--listen", "unix:" + scratch_ / "socket"}, With(""));
  const Arguments remote = {"--coordinator", coordinator.AwaitMessage("listening on ")};
  const Process worker(Arguments{"worker"} + remote);

  const nlohmann::json better =
      Json(Loop({"--against", PutBlindNet(), "--from", "shipped", "--out", scratch_ / "mine.net"}) +
           remote)
          .at(0);
  EXPECT_EQ(better["promoted"], true);
  const std::string champion = better["net"];
  EXPECT_EQ(Json({"nets", "get", "mine", scratch_ / "copy.net"}).at(0)["net"], champion);
  EXPECT_EQ(ReadFile(scratch_ / "copy.net"), ReadFile(scratch_ / "mine.net"));

  // Forgetting all and learning from a dozen games makes a far worse net.
  const nlohmann::json worse = Json(Loop({"--from", "scratch", "--width", "64", "--seed", "1",
                                          "--out", scratch_ / "mine.net"}) +
                                    remote)
                                   .at(0);
  EXPECT_EQ(worse["promoted"], false);
  EXPECT_EQ(worse["match"]["verdict"], "failed");
  EXPECT_TRUE(Holds(worse["match"]["first_engine"], worse["net"]));
  EXPECT_TRUE(Holds(worse["match"]["second_engine"], champion));
  EXPECT_TRUE(ReadFile(scratch_ / "mine.net") == ReadFile(scratch_ / "copy.net"));
  EXPECT_TRUE(Holds(Run({"nets", "promote", "mine", worse["match"]["run"].dump()}, "", 2).err,
                    "has not passed"));
  EXPECT_TRUE(
      Holds(Json(evaluate_ + Arguments{"--fen", "startpos", "--engine", "tabiya:net=mine"} + remote)
                .at(0)["engine"],
            champion));
  EXPECT_EQ(Sql("SELECT count(*) FROM tabiya.nets"), "3");
}

TEST_F(TrainTest, TheLoopDoesNotPromoteAWorseNetWhoseTestIsUndecided) {
  const nlohmann::json round = Json(Loop({"--from", "scratch", "--width", "64", "--match-games",
                                          "2", "--out", scratch_ / "mine.net"}))
                                   .at(0);
  EXPECT_LT(round["match"]["score"], 0.5);
  ASSERT_EQ(round["match"]["verdict"], "open");
  EXPECT_EQ(round["promoted"], false);
  EXPECT_FALSE(std::filesystem::exists(scratch_ / "mine.net"));
  EXPECT_TRUE(Holds(RefusalToPromote(round["match"]), "has not passed"));
  EXPECT_EQ(NamedNets(), "");
}

TEST_F(TrainTest, ANameGoesOnlyToANetThatIsShownToBeatItsHolder) {
  const std::string champion = PutShippedNet("chess");
  const std::string rival = PutShippedNet("marseillais");
  const std::string blind = PutBlindNet();
  const Arguments test = {"--sprt", "0,300", "--round-pairs", "4"};
  Run({"nets", "promote", "mine", Match(champion, blind, test)["run"].dump()});
  ASSERT_EQ(NamedNets(), champion);

  const nlohmann::json lost = Match(blind, champion, test);
  ASSERT_EQ(lost["verdict"], "failed");
  EXPECT_TRUE(Holds(RefusalToPromote(lost), "has not passed"));

  const nlohmann::json against_another = Match(rival, blind, test);
  ASSERT_EQ(against_another["verdict"], "passed");
  EXPECT_TRUE(Holds(RefusalToPromote(against_another), "not against the net that has the name"));

  // This test is passed by a net that is worse, if it is not hopeless.
  const nlohmann::json lenient = Match(rival, champion, {"--sprt=-800,-300", "--round-pairs", "4"});
  ASSERT_EQ(lenient["verdict"], "passed");
  EXPECT_TRUE(Holds(RefusalToPromote(lenient), "from 0 Elo or more"));

  EXPECT_TRUE(Holds(RefusalToPromote(Match(rival, champion, {"--games", "2"})), "with an SPRT"));
  EXPECT_EQ(NamedNets(), champion);
}

TEST_F(TrainTest, AWinOnUnequalTermsPromotesNothing) {
  const std::string net = PutShippedNet("chess");
  EXPECT_EQ(Json({"match", "--engine", "tabiya:nodes=1000,net=" + net, "--engine", "tabiya:nodes=1",
                  "--sprt", "0,200", "--round-pairs", "4"})
                .at(0)["verdict"],
            "passed");
  EXPECT_TRUE(Holds(Run({"nets", "promote", "mine", "1"}, "", 2).err, "equal terms"));
}

TEST_F(TrainTest, AKilledFitGoesOnToTheSameNet) {
  Run({"selfplay", "--games", "40", "--nodes", "100"});
  const Arguments fit = Train({"1", "--from", "scratch", "--width", "64", "--epochs", "300",
                               "--rate", "0.0001", "--format", "json"});
  const nlohmann::json whole = Run(fit).Json().at(0);
  EXPECT_NE(whole["held_out_loss"], whole["held_out_loss_before"]);
  EXPECT_GT(whole["held_out_positions"], 0);

  Process killed(fit, With(""));
  killed.AwaitMessage("Epoch 2 of");
  killed.Signal(SIGKILL);
  ASSERT_EQ(killed.Wait().status, 128 + SIGKILL);
  const Finished resumed = Run(fit);
  EXPECT_TRUE(Holds(resumed.err, "Going on after epoch"));
  EXPECT_EQ(resumed.Json().at(0), whole);
}

TEST_F(TrainTest, ASampleFileGivesTheNetThatItsRunGivesInAnotherDatabase) {
  Run({"selfplay", "--variant", "marseillais", "--games", "12", "--nodes", "100"});
  const Arguments write = {"samples", "1", "--hold-out", "4", "--out", scratch_ / "first.samples"};
  const nlohmann::json counts = Json(write).at(0);
  const nlohmann::json fit = Json(Train({"1"})).at(0);
  EXPECT_EQ(counts["positions"], fit["positions"]);
  EXPECT_EQ(
      Json(Train({scratch_ / "first.samples", "--data", BlankData(scratch_ / "other")})).at(0),
      fit);
  EXPECT_TRUE(Holds(Run(write, "", 2).err, "exists already"));
  EXPECT_TRUE(
      Holds(Run(Train({scratch_.Write("notes.txt", "samples")}), "", 2).err, "not a sample file"));
}

TEST_F(TrainTest, CalibratingToTheChancesOfAReferenceFindsItsCalibration) {
  Run({"selfplay", "--games", "30", "--nodes", "100", "--opening-turns", "8"});
  Run({"evaluate", "--nodes", "300"}, Run({"export", "1", "--format", "epd", "--every", "7"}).out);
  const nlohmann::json fit = Json({"calibrate", "2", "--reference", "2"}).at(0);
  EXPECT_LT(fit["gap"], 0.005);
  EXPECT_LT(fit["shipped_gap"], 0.005);
  EXPECT_TRUE(Holds(Run({"calibrate", "2"}, "", 2).err, "--reference"));
  EXPECT_TRUE(Holds(Run({"calibrate", "2", "--reference", "1"}, "", 2).err, "too few"));
}

TEST_F(TrainTest, LearnsFromTheLinesOfEvaluations) {
  Run({"selfplay", "--games", "4", "--nodes", "100", "--max-turns", "30"});
  const std::string positions = Run({"export", "1", "--format", "epd", "--every", "3"}).out;
  EXPECT_EQ(std::ranges::count(positions, '\n'), 40);
  Run({"evaluate", "--depth", "1", "--multipv", "5", "--hash", "1"}, positions);
  EXPECT_GT(Json(Train({"2", "--epochs", "1"})).at(0)["positions"], 100);
}

TEST_F(TrainTest, CalibrateReportsTheGapOnHeldOutGames) {
  Run({"selfplay", "--games", "60", "--nodes", "100", "--variant", "marseillais"});
  const nlohmann::json fit = Json({"calibrate", "1"}).at(0);
  EXPECT_TRUE(Holds(fit["calibration"], "marseillais "));
  EXPECT_GT(fit["gap"], 0);
  EXPECT_LT(fit["gap"], 0.2);
}

TEST_F(TrainTest, TheVariantsCalibrationsAreTheFitsToTheShippedGames) {
  Run({"runs", "import", TABIYA_SOURCE_DIR "/runs/ladder.run.xz"});
  Run({"runs", "import", TABIYA_SOURCE_DIR "/runs/calibration.run.xz"});
  for (const std::string variant :
       {"antiprechess", "balanced", "chessplus", "delay", "marseillais", "prechess"}) {
    const bool in_ladder = variant != "prechess";
    const nlohmann::json fit =
        Json({"calibrate", in_ladder ? "1" : "2", "--variant", variant}).at(0);
    EXPECT_EQ(fit["shipped_gap"], fit["gap"]) << variant;
    EXPECT_EQ(fit["games"], in_ladder ? 2800 : 384) << variant;
  }
}

TEST_F(TrainTest, MistakesAreNamed) {
  EXPECT_TRUE(Holds(Run(Train({}), "", 2).err, "name the runs"));
  EXPECT_TRUE(Holds(Run(Train({"7"}), "", 2).err, "no run 7"));
  EXPECT_TRUE(Holds(Run(Loop({"--name", "shipped"}), "", 2).err, "is taken"));
  EXPECT_TRUE(Holds(Run({"nets", "put", scratch_.Write("notes.txt", "a net")}, "", 2).err,
                    "not a Tabiya net"));
}

}  // namespace
}  // namespace tabiya
