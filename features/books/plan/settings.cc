#include "features/books/plan/settings.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "engine/book/graph.h"
#include "proto/jobs.h"

namespace tabiya {

absl::Status CheckBookName(const std::string& name) {
  constexpr size_t kLongestBookName = 64;
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '+';
  };
  if (!name.empty() && name.size() <= kLongestBookName && std::ranges::all_of(name, allowed))
    return absl::OkStatus();
  return Invalid("a book's name is up to ", kLongestBookName,
                 " letters, digits, hyphens, underscores and plus signs, not ", Quoted(name));
}

absl::StatusOr<v1::Grow> Completed(v1::Grow grow) {
  TABIYA_RETURN_IF_ERROR(CheckBookName(grow.book()));
  if (grow.positions() == 0) return Invalid("the run needs a number of positions");
  if (!v1::Colour_IsValid(grow.repertoire())) return Invalid("a repertoire is White's or Black's");
  TABIYA_RETURN_IF_ERROR(CheckLimit("the positions", grow.positions(), book::kMaxPositions));
  TABIYA_RETURN_IF_ERROR(CheckLimit("nodes", std::max(grow.nodes(), grow.game_nodes()), kMaxNodes));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the width", grow.width(), kMaxWidth));
  TABIYA_RETURN_IF_ERROR(CheckLimit("a round", grow.round(), kLargestRound));
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the played positions", grow.played_positions(), kMaxPlayedPositions));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the games", grow.games(), kMaxBookGames));
  TABIYA_RETURN_IF_ERROR(CheckLimit("the depth", grow.depth(), kMaxStepsFollowed));
  if (!v1::Grow::Towards_IsValid(grow.towards())) return Invalid("there is no such way to grow");
  if (grow.depth() != 0 && grow.towards() != v1::Grow::TOWARDS_MAIN)
    return Invalid("a depth is that of the main lines; add --towards main");
  if (!grow.games_from().empty() && (grow.refresh() || !grow.steps().empty()))
    return Invalid("games are followed from the start, in a run that adds positions");
  if (grow.depth() == 0 && grow.towards() == v1::Grow::TOWARDS_MAIN)
    grow.set_depth(kDefaultMainDepth);
  if (grow.nodes() == 0) grow.set_nodes(kDefaultBookNodes);
  if (grow.width() == 0) grow.set_width(book::kDefaultWidth);
  if (grow.round() == 0) grow.set_round(kDefaultRound);
  if (grow.games() == 0) grow.set_games(kDefaultBookGames);
  if (grow.game_nodes() == 0) grow.set_game_nodes(GameNodesFor(grow.nodes()));
  return grow;
}

absl::StatusOr<std::vector<Position>> GamesToFollow(const v1::Grow& grow) {
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("the games to follow", grow.games_from_size(), kMaxGamesFollowed));
  TABIYA_ASSIGN_OR_RETURN(const Position start, PositionOf(grow));
  std::vector<Position> games;
  for (const std::string& text : grow.games_from()) {
    TABIYA_RETURN_IF_ERROR(CheckLimit("the steps of a game to follow",
                                      std::ranges::count(text, ' ') + 1, kMaxStepsFollowed));
    TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> steps, ParseLine(start, text));
    Position& game = games.emplace_back(start);
    for (size_t i = 0; i < steps.size() && !game.Ending(); ++i) game.Play(steps[i]);
  }
  return games;
}

}  // namespace tabiya
