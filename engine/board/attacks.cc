#include "engine/board/attacks.h"

#include <cstdint>
#include <utility>

namespace tabiya {
namespace {

// Found by trying sparse random numbers until each square's blocker sets hashed without a harmful
// collision. Searching at start-up instead would add a tenth of a second to every command.
constexpr BySquare<uint64_t> kBishopMagics = {
    0x2042440800840081, 0x80040820C1020100, 0x01080A4404200000, 0x0102208200402104,
    0x0108484081000402, 0xE508240422000204, 0x00810119A0200A01, 0x4000120801041001,
    0x040420C28202040A, 0x0000040810C4008C, 0x0120420204410814, 0x0305080A00210008,
    0xB0A0220210261000, 0x5000060814040008, 0x0120240402821000, 0x080A02120084440C,
    0x00408220124A8208, 0x2002001030493108, 0x101A108418001100, 0x43220020202044C0,
    0x1B28210402081004, 0x0001000200808400, 0x0424000209140220, 0x8020204301111008,
    0xA010084485381000, 0x0088210004240080, 0x8040410650040081, 0x0840040005101020,
    0x0021010108104000, 0x8010011002080200, 0x0408050000841101, 0x0204010000412088,
    0x1042201000210240, 0x0008221006020410, 0x0040180400020406, 0xA110480800420A00,
    0x020D0104001200A0, 0x0041020084180802, 0x3001410100020800, 0x0041090020020A00,
    0x0028888C1100C010, 0x8010440421004404, 0x0181004050000842, 0x2000014010400200,
    0x004301012200AC01, 0x0020200114400208, 0x081C24008E012420, 0x0402080040880902,
    0x1404020822088689, 0x0001208804118200, 0x0000511488040808, 0x2A0B108041109202,
    0x2248520810240820, 0x0900224401020054, 0x04C00202C2160084, 0x8049021404002100,
    0x8202042A05101800, 0x0020004404040340, 0x0008108430841001, 0x100000A800460804,
    0x0010900010603206, 0x0060020843080200, 0x040004A024011200, 0x4010010108008100};
constexpr BySquare<uint64_t> kRookMagics = {
    0x0180004000203180, 0x01400040A0001000, 0x9100081100200040, 0x2080058010008800,
    0x0880080003800400, 0x0500020804000100, 0x2900408100220004, 0x0200010410842046,
    0x0240800040008020, 0x0824400420100041, 0x400200419202A080, 0x0102002008104201,
    0x8030808008000400, 0x8892001008840200, 0x000C00091A102408, 0x1041001900008042,
    0x0200918000C00022, 0x001042002A010080, 0x1A01010040102004, 0x2407010008100020,
    0x8000660030062200, 0x1022008004000280, 0x00200400D0080201, 0x0000020000904411,
    0x0100400080008020, 0x8810044840002002, 0x8010100080200082, 0x4000080080801000,
    0x0000080080040080, 0x0440040080020080, 0x8001280400821021, 0x0100044E00141081,
    0x004001C182800020, 0x180040E002401000, 0x10C0801004802000, 0x8010000801803080,
    0x0208008008800402, 0x0000800200800400, 0x1912020001010004, 0x00080100A2000044,
    0x0100804000208000, 0x0380804001010028, 0x0000100020008080, 0x0301001000090022,
    0x000088010011003C, 0x5082401004080120, 0x0110480201440010, 0x9A00244885020004,
    0x2040320100804200, 0x0014210040048100, 0x0001004010200100, 0x4088220010400A00,
    0x00008018000C0180, 0x4262001008040200, 0x80A2501822890400, 0x0148004100840200,
    0x0080008018204105, 0x0502188240220102, 0x41804220100A0082, 0x0001020420100009,
    0x0881000800100205, 0x0412000801100402, 0x0000008201081004, 0x0086103100840042};

// Fills one square's attacks at `table`, and returns the end of what it filled.
Bitboard* FillMagic(Square from, int ranks, uint64_t magic_number, Bitboard* table, Magic& magic) {
  const Bitboard edges = ((RankSquares(0) | RankSquares(7)) & ~RankSquares(RankOf(from))) |
                         ((FileSquares(kFileA) | FileSquares(kFileH)) & ~FileSquares(FileOf(from)));
  const Bitboard mask = Rides(from, 1, ranks, 7, 0) & ~edges;
  magic = {mask, magic_number, table, 64U - Count(mask)};
  Bitboard subset = 0;
  do {
    table[subset * magic_number >> magic.shift] = Rides(from, 1, ranks, 7, subset);
    subset = (subset - mask) & mask;
  } while (subset != 0);
  return table + (size_t{1} << Count(mask));
}

}  // namespace

Bitboard Rides(Square from, int files, int ranks, int range, Bitboard occupied) {
  Bitboard reached = 0;
  const int orientations = ranks == 0 || ranks == files ? 4 : 8;
  for (int orientation = 0; orientation < orientations; ++orientation) {
    if (orientation == 4) ranks = -ranks;
    files = -std::exchange(ranks, files);  // A quarter turn.
    int file = FileOf(from) + files;
    int rank = RankOf(from) + ranks;
    for (int leaps = 0; leaps < range && (file | rank) >= 0 && (file | rank) < 8; ++leaps) {
      reached |= Bit(MakeSquare(file, rank));
      if (Has(occupied, MakeSquare(file, rank))) break;
      file += files;
      rank += ranks;
    }
  }
  return reached;
}

AttackTables::AttackTables() {
  Bitboard* free = slider_attacks.data();
  for (Square from : SquaresOf(kEverySquare)) {
    free = FillMagic(from, 1, kBishopMagics[from], free, bishop_magics[from]);
    free = FillMagic(from, 0, kRookMagics[from], free, rook_magics[from]);
    diagonals[from] = bishop_magics[from](0);
    straights[from] = rook_magics[from](0);
    knight[from] = Rides(from, 2, 1, 1, 0);
    king[from] = Rides(from, 1, 0, 1, 0) | Rides(from, 1, 1, 1, 0);
    for (Color color : kColors) pawn[color][from] = PawnAttacks(color, Bit(from));
  }
  for (const BySquare<Magic>* slider : {&bishop_magics, &rook_magics}) {
    const BySquare<Magic>& attacks = *slider;
    for (Square a : SquaresOf(kEverySquare)) {
      for (Square b : SquaresOf(attacks[a](0))) {
        between[a][b] = attacks[a](Bit(b)) & attacks[b](Bit(a));
        line[a][b] = (attacks[a](0) & attacks[b](0)) | Bit(a) | Bit(b);
      }
    }
  }
}

const AttackTables kAttackTables;

}  // namespace tabiya
