// The weights of the classical evaluation. They are data: eval/classical.weights holds the ones
// that ship, and says what each term counts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/board/attacks.h"

namespace tabiya {

// A middlegame and an endgame value, added as one integer.
class Tapered {
 public:
  constexpr Tapered() = default;
  constexpr Tapered(int middle, int end) : both_(middle + end * (int64_t{1} << 32)) {}

  constexpr int middle() const { return static_cast<int32_t>(both_); }
  constexpr int end() const { return static_cast<int>((both_ + (int64_t{1} << 31)) >> 32); }

  constexpr Tapered& operator+=(Tapered other) { return both_ += other.both_, *this; }
  constexpr Tapered& operator-=(Tapered other) { return both_ -= other.both_, *this; }
  friend constexpr Tapered operator+(Tapered a, Tapered b) { return a += b; }
  friend constexpr Tapered operator-(Tapered a, Tapered b) { return a -= b; }
  friend constexpr Tapered operator*(Tapered a, int factor) { return a.both_ *= factor, a; }

 private:
  int64_t both_ = 0;
};

struct Weights {
  template <size_t kCount>
  using Term = std::array<Tapered, kCount>;

  // Lines of `name middle,end middle,end ...`, with # comments. Every term must be there.
  static absl::StatusOr<Weights> Parse(absl::string_view text);
  static const Weights& Shipped();

  // Calls function(name, values) for every term of `weights`.
  template <typename Self, typename Function>
  static void ForEachTerm(Self& weights, Function function);

  Tapered OnFile(PieceType type, Square square) const {
    return file[type][std::min(FileOf(square), 7 - FileOf(square))];
  }

  Term<5> material;
  std::array<Term<4>, kTypeCount> file;
  std::array<Term<8>, kTypeCount> rank;
  Term<9> knight_mobility;
  Term<14> bishop_mobility;
  Term<15> rook_mobility;
  Term<28> queen_mobility;
  Term<1> doubled, isolated, supported;
  Term<8> phalanx, passed, passed_free, passed_king_lead;
  Term<1> bishop_pair, outpost, rook_open_file, rook_half_open_file;
  Term<1> threat_by_pawn, threat_by_minor, threat_by_rook, hanging;
  Term<3> shelter;
  Term<4> king_attacker, safe_check;
  Term<1> weak_king_square, tempo;
  Term<kTypeCount> in_hand, in_hand_on_demand;
  Term<1> waits_for_door, second_move, waiting_turn, spent_delay;
  Term<4> king_doors;
  Term<1> recapture_share, threat_share, king_risk_share;
  Term<3> king_exposure;

  // The piece-square tables, derived by Parse: material, file and rank summed, by piece and square.
  std::array<std::array<BySquare<Tapered>, kTypeCount>, 2> placed;
  uint64_t hash = 0;
};

template <typename Self, typename Function>
void Weights::ForEachTerm(Self& weights, Function function) {
  function("material", weights.material);
  static constexpr std::array kTypeNames = {"pawn", "knight", "bishop", "rook", "queen", "king"};
  for (int type = 0; type < kTypeCount; ++type) {
    function(kTypeNames[type] + std::string("_file"), weights.file[type]);
    function(kTypeNames[type] + std::string("_rank"), weights.rank[type]);
  }
#define TABIYA_TERM(name) function(#name, weights.name)
  TABIYA_TERM(knight_mobility);
  TABIYA_TERM(bishop_mobility);
  TABIYA_TERM(rook_mobility);
  TABIYA_TERM(queen_mobility);
  TABIYA_TERM(doubled);
  TABIYA_TERM(isolated);
  TABIYA_TERM(supported);
  TABIYA_TERM(phalanx);
  TABIYA_TERM(passed);
  TABIYA_TERM(passed_free);
  TABIYA_TERM(passed_king_lead);
  TABIYA_TERM(bishop_pair);
  TABIYA_TERM(outpost);
  TABIYA_TERM(rook_open_file);
  TABIYA_TERM(rook_half_open_file);
  TABIYA_TERM(threat_by_pawn);
  TABIYA_TERM(threat_by_minor);
  TABIYA_TERM(threat_by_rook);
  TABIYA_TERM(hanging);
  TABIYA_TERM(shelter);
  TABIYA_TERM(king_attacker);
  TABIYA_TERM(safe_check);
  TABIYA_TERM(weak_king_square);
  TABIYA_TERM(tempo);
  TABIYA_TERM(in_hand);
  TABIYA_TERM(in_hand_on_demand);
  TABIYA_TERM(waits_for_door);
  TABIYA_TERM(king_doors);
  TABIYA_TERM(second_move);
  TABIYA_TERM(waiting_turn);
  TABIYA_TERM(spent_delay);
  TABIYA_TERM(recapture_share);
  TABIYA_TERM(threat_share);
  TABIYA_TERM(king_risk_share);
  TABIYA_TERM(king_exposure);
#undef TABIYA_TERM
}

}  // namespace tabiya
