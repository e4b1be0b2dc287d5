#include "cli/explorer/shipped.h"

#include "cli/explorer/files.h"
#include "engine/proposals/shipped.h"
#include "engine/status.h"

namespace tabiya::explorer {

absl::Status LoadShipped(const Client& client) {
  constexpr const char* kName = "chessplus";
  TABIYA_ASSIGN_OR_RETURN(const v1::ListBooksResponse shelf, client.ListBooks());
  if (std::ranges::count(shelf.books(), kName, &v1::BookInfo::book) == 0)
    TABIYA_RETURN_IF_ERROR(client.PutBook(kName, std::string(kBook)).status());
  for (const auto& [games, priority] : {std::pair(8, -1), std::pair(2000, -2)}) {
    v1::RunSpec spec;
    spec.mutable_judge()->mutable_settings()->set_max_games(games);
    spec.mutable_judge()->add_tags("shipped");
    size_t given = 0;
    const auto next = [&]() -> std::optional<v1::InputPosition> {
      if (given == ShippedProposals().size()) return std::nullopt;
      v1::InputPosition position;
      position.set_fen(ShippedProposals()[given++].Fen());
      position.set_id(absl::StrCat("Fair proposal ", given));
      return position;
    };
    TABIYA_RETURN_IF_ERROR(client.Submit(spec, next, priority).status());
  }
  return absl::OkStatus();
}

}  // namespace tabiya::explorer
