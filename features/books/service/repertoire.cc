#include "features/books/service/repertoire.h"

#include "base/status.h"
#include "engine/book/choices.h"
#include "features/books/plan/traffic.h"
#include "features/books/service/page.h"
#include "proto/enums.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr uint32_t kDefaultRepertoire = 500;

// Until there are more positions to choose from than are wanted.
absl::Status SpreadFor(size_t positions, book::Traffic& traffic) {
  for (double least = 1; least > book::kNoTraffic && traffic.stops().size() < 4 * positions;
       least /= 2)
    TABIYA_RETURN_IF_ERROR(traffic.SpreadDownTo(least));
  return absl::OkStatus();
}

// A position that is yet to be listed.
struct Way {
  Position before;
  std::string step;  // Empty at the start.
};

}  // namespace

absl::StatusOr<v1::Repertoire> RepertoireOf(book::Graph& graph,
                                            const v1::RepertoireRequest& request) {
  if (request.colour() != v1::COLOUR_WHITE && request.colour() != v1::COLOUR_BLACK)
    return Invalid("a repertoire is White's or Black's");
  TABIYA_RETURN_IF_ERROR(
      CheckLimit("a repertoire's positions", request.positions(), kMaxRepertoire));
  const auto wanted =
      static_cast<int>(request.positions() > 0 ? request.positions() : kDefaultRepertoire);
  TABIYA_ASSIGN_OR_RETURN(const Position start,
                          PositionAsked(graph.header(), request.fen(), request.steps()));
  TABIYA_ASSIGN_OR_RETURN(const book::Node* first, graph.Lookup(book::CanonicalFormOf(start).key));
  if (first == nullptr) return Invalid("the book does not have ", start.Fen());
  book::Traffic traffic(graph, ColorFrom(request.colour()), first->id);
  TABIYA_RETURN_IF_ERROR(SpreadFor(wanted, traffic));

  v1::Repertoire repertoire;
  TABIYA_ASSIGN_OR_RETURN(*repertoire.mutable_book(), InfoOf(request.book(), graph));
  const Position root = start.Start();
  repertoire.set_fen(root.Fen());
  std::multimap<double, Way, std::greater<>> ways = {{1, {start}}};
  std::set<book::NodeId> seen;
  while (!ways.empty() && repertoire.entries_size() < wanted) {
    auto next = ways.extract(ways.begin());
    Position& position = next.mapped().before;
    if (const std::string& step = next.mapped().step; !step.empty())
      position.Play(position.Find(step).value());
    const book::CanonicalForm form = book::CanonicalFormOf(position);
    const book::Node& node = *graph.WithKey(form.key);
    if (node.IsOver()) continue;
    const book::Traffic::Stop& stop = traffic.stops().at(node.id);
    const bool is_new = seen.insert(node.id).second;
    for (const book::Choice& choice : book::ChoicesAt(node, form)) {
      const bool is_own = node.actor == traffic.side();
      if (is_own && choice.edge != stop.choice) continue;
      if (is_own) {
        v1::Repertoire::Entry& entry = *repertoire.add_entries();
        entry.set_after(root.Text(position.history()));
        TABIYA_ASSIGN_OR_RETURN(*entry.mutable_line(), ValueOf(graph, node, position, choice.edge));
        entry.mutable_line()->set_steps(choice.step);
        entry.set_image(choice.image);
        entry.set_share(next.key());
        entry.set_transposes(!is_new);
      }
      if (!is_new || choice.edge == nullptr || !traffic.stops().contains(choice.edge->child))
        continue;
      const book::ByPlayers games =
          is_own ? stop.games
                 : stop.games * std::ranges::find(stop.shares, choice.edge, &book::Share::edge)->of;
      ways.insert({std::min(games.Mean(), 1.0), {position, choice.step}});
    }
  }
  return repertoire;
}

}  // namespace tabiya
