#include "engine/board/betza.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "base/status.h"

namespace tabiya {
namespace {

constexpr size_t kLongestText = 24;
constexpr int kWholeBoard = 7;

struct Leap {
  char letter;
  int files;
  int ranks;
};
constexpr std::array<Leap, 9> kLeaps = {{{'W', 1, 0},
                                         {'F', 1, 1},
                                         {'D', 2, 0},
                                         {'N', 2, 1},
                                         {'A', 2, 2},
                                         {'H', 3, 0},
                                         {'C', 3, 1},
                                         {'Z', 3, 2},
                                         {'G', 3, 3}}};

}  // namespace

absl::StatusOr<Movement> Movement::Parse(const std::string& text) {
  const absl::Status wrong = Invalid(Quoted(text), " is not a movement: use up to ", kLongestText,
                                     " of the leapers WFDNAHCZG, doubled to ride, and R, B, Q or "
                                     "K; R, B and Q may have a range, as in R4");
  if (text.empty() || text.size() > kLongestText) return wrong;
  Movement movement;
  movement.text_ = text;
  for (size_t at = 0; at < text.size();) {
    const char letter = text[at++];
    const char next = at < text.size() ? text[at] : '\0';
    if (absl::StrContains("RBQK", letter)) {
      const bool limited = letter != 'K' && next >= '1' && next <= '9';
      at += limited ? 1 : 0;
      const int range = letter == 'K' ? 1 : limited ? next - '0' : kWholeBoard;
      if (letter != 'B') movement.Add('W', range);
      if (letter != 'R') movement.Add('F', range);
    } else if (std::ranges::count(kLeaps, letter, &Leap::letter) > 0) {
      at += next == letter ? 1 : 0;
      movement.Add(letter, next == letter ? kWholeBoard : 1);
    } else {
      return wrong;
    }
  }
  movement.EstimateValue();
  return movement;
}

void Movement::Add(char leaper, int range) {
  const Leap leap = *std::ranges::find(kLeaps, leaper, &Leap::letter);
  for (Square from : SquaresOf(kEverySquare)) {
    const Bitboard reach = Rides(from, leap.files, leap.ranks, range, 0);
    if (range == 1) {
      leaps_[from] |= reach;
    } else if (leaper == 'W' || leaper == 'F') {
      (leaper == 'W' ? straights_ : diagonals_)[from] |= reach;
    } else {
      // A ray is its first square and whatever a piece there would hide.
      for (Square first : SquaresOf(Rides(from, leap.files, leap.ranks, 1, 0))) {
        const Bitboard hidden = reach ^ Rides(from, leap.files, leap.ranks, range, Bit(first));
        rays_[from].push_back({hidden | Bit(first), first > from});
      }
    }
  }
}

// The curve from usual moves to value is drawn through the knight, the rook and the queen. A piece
// that keeps to one colour loses a little, which puts the bishop in its place too.
void Movement::EstimateValue() {
  constexpr int kBoards = 256;
  Random random(0);
  int64_t moves = 0;
  for (int sample = 0; sample < kBoards; ++sample) {
    Bitboard occupied = 0;
    for (Square square : SquaresOf(kEverySquare))
      occupied |= random.Below(10) < 3 ? Bit(square) : 0;
    for (Square from : SquaresOf(kEverySquare)) moves += Count(Attacks(from, occupied));
  }
  usual_moves_ = static_cast<int>(100 * moves / (64 * kBoards));
  value_ = usual_moves_ * 55 / 100 + usual_moves_ * usual_moves_ / 8300;
  if ((Attacks(MakeSquare(kFileD, 3), 0) & ~kDarkSquares) == 0) value_ -= value_ / 14;
}

const Movement& Movement::Orthodox(PieceType type) {
  static const std::array kOrthodox = {*Parse("N"), *Parse("B"), *Parse("R"), *Parse("Q")};
  return kOrthodox[type - kKnight];
}

BetzaPiece::BetzaPiece(PieceType type, Movement how)
    : movement(std::move(how)),
      value(OrthodoxArmy::PieceValue(type) + movement.value() - Movement::Orthodox(type).value()),
      move_scale(256 * Movement::Orthodox(type).usual_moves() / movement.usual_moves()) {}

}  // namespace tabiya
