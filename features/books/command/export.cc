#include <unistd.h>

#include <iostream>

#include "base/lines.h"
#include "base/status.h"
#include "engine/book/file.h"
#include "features/books/command/commands.h"
#include "features/books/command/named_book.h"
#include "features/books/output/books.h"
#include "features/books/polyglot/writer.h"
#include "features/books/service/repertoire.h"
#include "proto/enums.h"

namespace tabiya {
namespace {

constexpr uint64_t kDefaultStarts = 500;

struct Export {
  std::string word;
  PositionFlags start;
  std::string format = "pgn";
  std::string repertoire;
  std::optional<uint64_t> positions, ply = 4, distance = 3;
  std::optional<double> margin = 0.05;

  absl::Status PrintSide(book::Graph& graph) const {
    if (format != "pgn") return Invalid("a repertoire is written as pgn");
    v1::RepertoireRequest request;
    request.set_book(ValidUtf8(word));
    request.set_fen(ValidUtf8(start.fen));
    request.set_steps(ValidUtf8(start.moves));
    request.set_colour(ValueNamed<v1::Colour>(repertoire).value());
    request.set_positions(positions.value_or(0));
    TABIYA_ASSIGN_OR_RETURN(const v1::Repertoire found, RepertoireOf(graph, request));
    return PrintRepertoire(found, ColorFrom(request.colour()));
  }

  absl::Status Print(book::Graph& graph) const {
    if (!repertoire.empty()) return PrintSide(graph);
    if (format == "pgn" || format == "epd") {
      const book::Header& header = graph.header();
      TABIYA_ASSIGN_OR_RETURN(const Position position,
                              PositionIn(header.rule_set.name(), header.fen, start));
      if (graph.WithKey(book::CanonicalFormOf(position).key) == nullptr)
        return Invalid("the book does not have ", position.Fen());
      if (format == "pgn") return PrintBookPgn(word, graph, position, positions.value_or(SIZE_MAX));
      return PrintBookStarts(graph, position,
                             {positions.value_or(kDefaultStarts), *ply, *margin, *distance});
    }
    if (positions || !start.fen.empty() || !start.moves.empty())
      return Invalid("--positions, --fen and --moves go with pgn and epd; ", format, " is whole");
    if (format == "json" || format == "csv") {
      PrintBookGraph(graph, format);
      return absl::OkStatus();
    }
    if (isatty(STDOUT_FILENO) != 0) return Invalid("this format is binary; add > FILE");
    TABIYA_ASSIGN_OR_RETURN(const std::string bytes, format == "book"
                                                         ? book::FormatFile(graph)
                                                         : book::FormatPolyglot(graph));
    std::cout << bytes;
    return absl::OkStatus();
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(NamedBook book, NamedBook::Open(word, where));
    TABIYA_ASSIGN_OR_RETURN(book::Graph * graph, book.Whole());
    TABIYA_RETURN_IF_ERROR(Print(*graph));
    return Exit::kDone;
  }
};

}  // namespace

Command ExportBookCommand(Flags& book, Where& where) {
  Flags flags = book.Subcommand("export", "Write a book for people, engines or programs",
                                "tabiya book export mine --format book > mine.book");
  const auto self = std::make_shared<Export>();
  NamedBook::Declare(flags, self->word);
  flags.Choice("--format", self->format, {"pgn", "epd", "json", "csv", "polyglot", "book"},
               "epd is level, varied starts for matches; book is for playing and for import");
  flags.Choice("--repertoire", self->repertoire, {"white", "black"},
               "As pgn: one step for this side, and every likely answer");
  self->start.Declare(flags);
  flags.Count(
      "--positions", self->positions, 1, book::kMaxPositions,
      "The most important ones only: for pgn all, and for epd or a repertoire 500, unless given");
  flags.Count("--ply", self->ply, 0, 1000, "With epd: at least this many turns from the start");
  flags.Number("--margin", self->margin, 0, 0.5, "With epd: how far from 0.5 a value may be");
  flags.Count("--distance", self->distance, 0, 64,
              "With epd: the fewest squares on which any two differ");
  where.Declare(flags);
  flags.Tolerate({"--threads"});
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
