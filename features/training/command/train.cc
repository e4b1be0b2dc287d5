#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "features/games/output/match.h"
#include "features/games/plan/spec.h"
#include "features/training/command/commands.h"
#include "features/training/command/sampling_flags.h"
#include "features/training/loop/round.h"
#include "proto/engine_name.h"
#include "proto/games.h"
#include "proto/jobs.h"
#include "report/text.h"

namespace tabiya {
namespace {

constexpr double kRateFromScratch = 0.002;
constexpr double kRateFromNet = 0.001;
constexpr double kBoardShareFromNet = 0.1;

Object FitObject(const Fit& fit) {
  return {{"net", fit.net.info().hash()},
          {"positions", fit.positions},
          {"held_out_positions", fit.held_out_positions},
          {"loss", fit.loss},
          {"held_out_loss", fit.held_out_loss},
          {"held_out_loss_before", fit.held_out_loss_before}};
}

std::string FitText(const Fit& fit) {
  return absl::StrFormat("net %s, from %s positions; held-out loss %.6f, was %.6f",
                         fit.net.info().hash(), Grouped(fit.positions), fit.held_out_loss,
                         fit.held_out_loss_before);
}

// A run's id or a sample file. Returns the name of its rule set.
absl::StatusOr<std::string> AddSource(const Client& client, const std::string& word,
                                      FitRequest& request) {
  if (int64_t id = 0; absl::SimpleAtoi(word, &id)) {
    TABIYA_ASSIGN_OR_RETURN(const v1::Run run, client.Get(id));
    request.sampling.runs.push_back(id);
    return RuleSetOf(run.spec());
  }
  absl::StatusOr<std::unique_ptr<std::istream>> file = OpenSeekable(word);
  if (!file.ok())
    return Invalid(Quoted(word),
                   " is not a run's id, nor a sample file: ", file.status().message());
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set,
                          SampleSet::Index(word, *std::move(file), request.samples));
  return rule_set.name();
}

struct Train {
  std::vector<std::string> sources;
  SamplingFlags sampling;
  std::string variant, from, out, checkpoints, name, against = kShippedNet, format = "table";
  std::optional<uint64_t> width = 256, epochs = 2, seed = 0;
  std::optional<double> rate, decay = 0.02, board_share, elo = 20;
  std::optional<uint64_t> rounds, games = 5000, nodes = 3000, match_games = 2000;
  WorkFlags work;

  absl::StatusOr<FitRequest> Request(const Client& client) const {
    if (*width % kTileWidth != 0) return Invalid("--width is a multiple of ", kTileWidth);
    FitRequest request{.sampling = sampling.Chosen(),
                       .from = from,
                       .tiles = static_cast<int>(*width / kTileWidth),

                       .settings = {.epochs = static_cast<int>(*epochs),
                                    .rate = static_cast<float>(rate.value_or(
                                        from == kScratchNet ? kRateFromScratch : kRateFromNet)),
                                    .decay = static_cast<float>(*decay),
                                    .board_share = static_cast<float>(board_share.value_or(
                                        from == kScratchNet ? 1 : kBoardShareFromNet)),
                                    .seed = *seed},
                       .threads = work.Threads(),
                       .checkpoints = checkpoints};
    if (checkpoints.empty()) {
      TABIYA_ASSIGN_OR_RETURN(request.checkpoints,
                              XdgDirectory("XDG_CACHE_HOME", ".cache", "--checkpoints"));
    }
    std::string rules = variant;
    for (const std::string& word : sources) {
      TABIYA_ASSIGN_OR_RETURN(const std::string own, AddSource(client, word, request));
      if (variant.empty() && &word == sources.data()) rules = own;
    }
    TABIYA_ASSIGN_OR_RETURN(request.rule_set, RuleSetNamed(rules));
    return request;
  }

  absl::Status Save(const Fit& fit) const {
    return out.empty() ? absl::OkStatus() : ReplaceFile(out, fit.net.contents());
  }

  absl::StatusOr<Exit> RunLoop(const Session& session, FitRequest request) const {
    Loop loop{name, against, *games, *nodes, *match_games, *elo, work, std::move(request)};
    if (name.empty()) loop.name = loop.fit.rule_set.variant().name;
    TABIYA_RETURN_IF_ERROR(CheckNetName(loop.name));
    if (loop.match_games % 2 != 0) return Invalid("--match-games is an even number");
    for (int number = 1; number <= static_cast<int>(rounds.value_or(0)); ++number) {
      TABIYA_ASSIGN_OR_RETURN(const std::optional<LoopRound> round,
                              PlayRound(session, loop, number));
      if (!round) return Exit::kInterrupted;
      if (round->promoted) TABIYA_RETURN_IF_ERROR(Save(round->fit));
      if (format == "json") {
        Object object = {{"round", number}, {"name", loop.name}, {"promoted", round->promoted}};
        object.update(FitObject(round->fit));
        object["match"] = MatchObject(round->match, round->summary);
        PrintObject(format, object);
      } else {
        std::cout << absl::StrFormat(
            "Round %d: %s\n  %s in %s games; %s\n", number, FitText(round->fit),
            EloText(round->summary.match()), Grouped(round->summary.match().games()),
            round->promoted ? "promoted: use --engine tabiya:net=" + loop.name
                            : "not promoted, since it did not pass the test within --match-games");
      }
      std::cout.flush();
    }
    return Exit::kDone;
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    if (sources.empty() && !rounds)
      return Invalid("name the runs or sample files to learn from, or give --rounds to play them");
    TABIYA_ASSIGN_OR_RETURN(const std::unique_ptr<Session> session,
                            Session::Open(where, IfAbsent::kCreate));
    const Client client = session->client();
    TABIYA_ASSIGN_OR_RETURN(FitRequest request, Request(client));
    if (rounds) return RunLoop(*session, std::move(request));
    if (request.from.empty()) request.from = kShippedNet;
    TABIYA_ASSIGN_OR_RETURN(const Fit fit, FitNet(client, request));
    if (format == "json") {
      PrintObject(format, FitObject(fit));
    } else {
      std::cout << "Stored " << FitText(fit) << "\n";
    }
    TABIYA_RETURN_IF_ERROR(Save(fit));
    return Exit::kDone;
  }
};

}  // namespace

Command TrainCommand(Flags& program, Where& where) {
  Flags flags = program.Subcommand(
      "train", "Fit a net to stored games, or improve one by playing, training and testing",
      "tabiya train --variant chessplus --rounds 3 --name mine");
  const auto self = std::make_shared<Train>();
  flags.List("SOURCE", self->sources,
             "Runs of games or of evaluations, or sample files, to learn from");
  flags.Text("--variant", self->variant, "RULE_SET",
             "That of the first source, or chess, unless given");
  flags.Text("--from", self->from, "NET",
             "Start from this stored net, shipped or scratch; the current one unless given");
  flags.Count("--width", self->width, kTileWidth, uint64_t{kTileWidth} * Net::kMaxTiles,
              "Neurons of a net from scratch");
  flags.Count("--epochs", self->epochs, 1, 100'000, "Passes over the positions");
  flags.Number("--rate", self->rate, 1e-9, 1,
               "The highest learning rate; 0.002 from scratch, else 0.001");
  flags.Number("--decay", self->decay, 0, 1, "Weight decay");
  flags.Number("--board-share", self->board_share, 0, 1,
               "Of the rate, for what is not a variant's own; 1 from scratch, else 0.1");
  self->sampling.Declare(flags);
  flags.Count("--seed", self->seed, 0, UINT64_MAX, "The same seed gives the same net");
  flags.Text("--out", self->out, "FILE",
             "Also write the net here; with --rounds, each that is promoted");
  flags.Text("--checkpoints", self->checkpoints, "DIR",
             "Where unfinished training is kept (~/.cache/tabiya)");
  flags.Count("--rounds", self->rounds, 1, 100'000,
              "Run the loop: play, train, match against the current net, promote on a pass");
  flags.Text("--name", self->name, "NAME",
             "What the loop's current net is called; the variant's name unless given");
  flags.Text("--against", self->against, "NET", "The current net until one has won the name");
  flags.Count("--games", self->games, 2, kMaxGames, "To play in each round");
  flags.Count("--nodes", self->nodes, 1, kMaxNodes,
              "For each step of those games and of the match");
  flags.Count("--match-games", self->match_games, 2, kMaxGames,
              "The most that a match may take; undecided is no pass");
  flags.Number("--elo", self->elo, 0.1, 1000, "The match tests this lead against none");
  flags.Choice("--format", self->format, {"table", "json"}, "How to write the results");
  self->work.Declare(flags);
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
