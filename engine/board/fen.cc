#include "engine/board/fen.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr int kMaxClock = 9999;
constexpr int kMaxMoveNumber = 999999;

Piece PieceOfLetter(char letter) {
  const PieceType type = TypeOfLetter(absl::ascii_toupper(letter));
  if (type == kNoType) return kNoPiece;
  return MakePiece(absl::ascii_isupper(letter) ? kWhite : kBlack, type);
}

absl::Status ParseRank(absl::string_view text, int rank, Board& board) {
  int file = 0;
  for (char letter : text) {
    if (letter >= '1' && letter <= '8') {
      file += letter - '0';
      continue;
    }
    const Piece piece = PieceOfLetter(letter);
    if (piece == kNoPiece) {
      return Invalid("rank ", rank + 1, " (", Quoted(text),
                     ") may hold only KQRBNP, kqrbnp and 1-8");
    }
    if (file < 8) board.Put(piece, MakeSquare(file, rank));
    ++file;
  }
  if (file == 8) return absl::OkStatus();
  return Invalid("rank ", rank + 1, " (", Quoted(text), ") has ", file, " squares, not 8");
}

absl::Status ParseHands(absl::string_view text, Board& board) {
  if (!absl::ConsumeSuffix(&text, "]")) return Invalid("the hands have no closing ']'");
  if (text == "-") return absl::OkStatus();
  for (char letter : text) {
    const Piece piece = PieceOfLetter(letter);
    if (piece == kNoPiece) return Invalid("the hands (", Quoted(text), ") may hold only pieces");
    if (board.InHand(ColorOf(piece), TypeOf(piece)) == Board::kMaxInHand) {
      return Invalid("a hand holds at most ", Board::kMaxInHand, " pieces of one type");
    }
    board.AddToHand(ColorOf(piece), TypeOf(piece), 1);
  }
  return absl::OkStatus();
}

absl::Status ParsePlacement(absl::string_view text, Board& board) {
  const size_t bracket = text.find('[');
  const std::vector<absl::string_view> ranks =
      absl::StrSplit(absl::StripSuffix(text.substr(0, bracket), "/"), '/');
  if (ranks.size() == 1) return Invalid(Quoted(text), " is not the board of a FEN");
  if (ranks.size() != 8) return Invalid("the board has ", ranks.size(), " ranks, not 8");
  for (int rank = 7; rank >= 0; --rank) {
    TABIYA_RETURN_IF_ERROR(ParseRank(ranks[7 - rank], rank, board));
  }
  if (bracket == absl::string_view::npos) return absl::OkStatus();
  return ParseHands(text.substr(bracket + 1), board);
}

// The first-rank rooks of `color` on one side of its king.
Bitboard RooksOnWing(const Board& board, Color color, bool kingside) {
  const Bitboard king = board.Men(color, kKing) & RankSquares(color, 0);
  if (king == 0) return 0;
  return board.Men(color, kRook) & RankSquares(color, 0) & (kingside ? ~(king - 1) : king - 1);
}

Bitboard OutermostRook(const Board& board, Color color, bool kingside) {
  const Bitboard rooks = RooksOnWing(board, color, kingside);
  if (rooks == 0) return 0;
  return Bit(kingside ? Last(rooks) : First(rooks));
}

// The rook that a castling letter names, if the board backs it.
Bitboard CastlingRook(const Board& board, char letter, CastlingStyle style) {
  const Color color = absl::ascii_isupper(letter) ? kWhite : kBlack;
  const char name = absl::ascii_tolower(letter);
  Bitboard rook = 0;
  if (name == 'k' || name == 'q') {
    rook = OutermostRook(board, color, name == 'k');
  } else {
    rook = (RooksOnWing(board, color, true) | RooksOnWing(board, color, false)) &
           FileSquares(name - 'a');
  }
  if (style == CastlingStyle::kAnyFiles) return rook;
  const bool king_home = Has(board.Men(color, kKing), RelativeSquare(color, kFileE, 0));
  if (style == CastlingStyle::kNone || !king_home) return 0;
  return rook & (FileSquares(kFileA) | FileSquares(kFileH));
}

absl::Status ParseCastling(absl::string_view text, CastlingStyle style, Board& board,
                           Warnings& warnings) {
  if (text == "-") return absl::OkStatus();
  std::string dropped;
  bool fits_chess960 = true;
  for (char letter : text) {
    if (!absl::StrContains("KQABCDEFGHkqabcdefgh", letter)) {
      return Invalid("castling rights are '-' or letters such as KQkq, not ", Quoted(text));
    }
    const Bitboard rook = CastlingRook(board, letter, style);
    board.castling_rooks |= rook;
    if (rook == 0) dropped += letter;
    fits_chess960 &= CastlingRook(board, letter, CastlingStyle::kAnyFiles) != 0;
  }
  for (Color color : kColors) {
    for (bool kingside : {false, true}) {
      if (MoreThanOne(board.castling_rooks & RooksOnWing(board, color, kingside))) {
        return Invalid(NameOf(color), " has two castling rights on one wing");
      }
    }
  }
  if (dropped.empty()) return absl::OkStatus();
  warnings.push_back(absl::StrCat(
      "dropped castling rights ", dropped, ": ",
      style == CastlingStyle::kNone ? "this variant has no castling"
      : fits_chess960 ? "king or rook is not on its square (for Chess960, use --variant chess960)"
                      : "king or rook is not on its square"));
  return absl::OkStatus();
}

absl::StatusOr<int> ParseCounter(absl::string_view text, absl::string_view name, int most) {
  int value = 0;
  if (absl::SimpleAtoi(text, &value) && value >= 0 && value <= most) return value;
  return Invalid("the ", name, " must be a number from 0 to ", most, ", not ", Quoted(text));
}

std::string FormatCastling(const Board& board) {
  std::string text;
  for (Color color : kColors) {
    for (bool kingside : {true, false}) {
      const Bitboard rook = board.castling_rooks & RooksOnWing(board, color, kingside);
      if (rook == 0) continue;
      const char wing = kingside ? 'k' : 'q';
      const char letter =
          rook == OutermostRook(board, color, kingside) ? wing : FileLetter(FileOf(First(rook)));
      text += color == kWhite ? absl::ascii_toupper(letter) : letter;
    }
  }
  return text.empty() ? "-" : text;
}

}  // namespace

std::string Fen::Take(absl::string_view name) {
  const auto field =
      std::ranges::find_if(own_fields, [&](const auto& f) { return f.first == name; });
  if (field == own_fields.end()) return "";
  std::string value = std::move(field->second);
  own_fields.erase(field);
  return value;
}

absl::StatusOr<bool> Fen::TakeWord(absl::string_view name, absl::string_view word) {
  const std::string value = Take(name);
  if (value.empty() || value == word) return !value.empty();
  return Invalid("the FEN field ", name, " can only be ", word, ", not ", Quoted(value));
}

absl::StatusOr<Bitboard> ParseSquares(absl::string_view text) {
  Bitboard squares = 0;
  for (size_t at = 0; text != "-" && at < text.size(); at += 2) {
    const std::optional<Square> square = ParseSquare(text.substr(at, 2));
    if (!square) return Invalid(Quoted(text), " is neither '-' nor a square such as e3");
    squares |= Bit(*square);
  }
  return squares;
}

std::string FormatSquares(Bitboard squares) {
  std::string text;
  for (Square square : SquaresOf(squares)) text += NameOf(square);
  return text.empty() ? "-" : text;
}

std::string FormatHand(const Board& board, Color color) {
  std::string text;
  for (PieceType type : kTypesByRank) {
    text.append(board.InHand(color, type), LetterOf(MakePiece(color, type)));
  }
  return text;
}

absl::StatusOr<Fen> ParseFen(absl::string_view text, CastlingStyle style, Warnings& warnings) {
  std::vector<absl::string_view> fields =
      absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  if (fields.empty()) return Invalid("the FEN is empty");
  Fen fen;
  Board& board = fen.board;
  TABIYA_RETURN_IF_ERROR(ParsePlacement(fields[0], board));
  while (fields.size() > 1 && absl::StrContains(fields.back(), '=')) {
    fen.own_fields.push_back(absl::StrSplit(fields.back(), absl::MaxSplits('=', 1)));
    fields.pop_back();
  }
  if (fields.size() < 2) return Invalid("the side to move is missing: put w or b after the board");
  if (fields.size() > 6) return Invalid("the FEN goes on after its counters: ", Quoted(fields[6]));
  static constexpr std::array<const char*, 6> kDefaults = {"", "", "-", "-", "0", "1"};
  while (fields.size() < 6) fields.emplace_back(kDefaults[fields.size()]);

  const std::string side = absl::AsciiStrToLower(fields[1]);
  if (side != "w" && side != "b") {
    return Invalid("the side to move must be w or b, not ", Quoted(fields[1]));
  }
  board.side = side == "w" ? kWhite : kBlack;
  TABIYA_RETURN_IF_ERROR(ParseCastling(fields[2], style, board, warnings));
  const absl::StatusOr<Bitboard> en_passant = ParseSquares(fields[3]);
  if (!en_passant.ok()) return Invalid("en passant: ", en_passant.status().message());
  board.en_passant = *en_passant;
  TABIYA_ASSIGN_OR_RETURN(const int clock, ParseCounter(fields[4], "half-move clock", kMaxClock));
  TABIYA_ASSIGN_OR_RETURN(const int number, ParseCounter(fields[5], "move number", kMaxMoveNumber));
  board.clock = static_cast<int16_t>(clock);
  board.move_number = std::max(number, 1);  // Many programs write 0 for a set-up position.
  return fen;
}

std::string FormatFen(const Board& board) {
  constexpr size_t kUsualLength = 87;
  std::string text;
  text.reserve(kUsualLength);
  for (int rank = 7; rank >= 0; --rank) {
    for (int file = 0; file < 8; ++file) {
      const Piece piece = board.At(MakeSquare(file, rank));
      if (piece != kNoPiece) {
        text += LetterOf(piece);
      } else if (file > 0 && absl::ascii_isdigit(text.back())) {
        ++text.back();
      } else {
        text += '1';
      }
    }
    if (rank > 0) text += '/';
  }
  if (board.HasHands()) {
    absl::StrAppend(&text, "[", FormatHand(board, kWhite), FormatHand(board, kBlack), "]");
  }
  absl::StrAppend(&text, board.side == kWhite ? " w " : " b ", FormatCastling(board), " ",
                  FormatSquares(board.en_passant), " ", board.clock, " ", board.move_number);
  return text;
}

}  // namespace tabiya
