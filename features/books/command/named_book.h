// The book that a user names: a file if the word has a dot or a slash, and otherwise a stored one.
#pragma once

#include "client/client.h"
#include "client/position_flags.h"
#include "client/session.h"
#include "engine/book/graph.h"

namespace tabiya {

class NamedBook {
 public:
  static bool IsFile(const std::string& word);
  // Declares the argument.
  static void Declare(Flags& flags, std::string& word);

  // Opens a service of its own, unless the book is a file.
  static absl::StatusOr<NamedBook> Open(const std::string& word, const Where& where);
  static absl::StatusOr<NamedBook> Open(const std::string& word, const Client& client);

  // The arguments are those of ShowBookRequest.
  absl::StatusOr<v1::BookPage> Page(const std::string& fen = "", const std::string& steps = "");
  absl::StatusOr<book::Graph*> Whole();
  // Has the coordinator keep the book as it is now, and returns the hash by which players name it.
  absl::StatusOr<std::string> KeepForPlayers(const Client& client, const RuleSet& rule_set);

 private:
  static absl::StatusOr<NamedBook> OpenFile(const std::string& word);

  std::string word_;
  std::unique_ptr<Session> session_;
  std::optional<Client> client_;  // Nothing for a file.
  std::unique_ptr<book::Graph> whole_;
};

// The position that `flags` name in a book, whose rule set and root are the defaults.
absl::StatusOr<Position> PositionIn(const std::string& rule_set, const std::string& root,
                                    PositionFlags flags);

// Stores a book file as a new book or, with no name, keeps it for players.
absl::StatusOr<v1::BookId> UploadBook(const Client& client, const std::string& name,
                                      const std::string& file);

}  // namespace tabiya
