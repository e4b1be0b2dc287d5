#include "features/proposals/output/trees.h"

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "features/proposals/people/expectation.h"
#include "features/proposals/plan/preparation.h"
#include "report/rows.h"
#include "report/searches.h"
#include "report/text.h"

namespace tabiya {
namespace {

using PreparedMove = v1::PreparedTree::Move;
using PreparedNode = v1::PreparedTree::Node;

constexpr double kLeastTempting = 0.05;
// How far a line runs past the tree.
constexpr size_t kStepsOfALeaf = 4;
constexpr size_t kStepsOfARefutation = 6;

enum Glyph : uint8_t { kNoGlyph = 0, kGood = 1, kBad = 2, kVeryBad = 4, kDubious = 6 };

// The best move, the others that were looked into, and the tempting errors.
std::vector<const PreparedMove*> MovesToShow(const PreparedNode& node, Color side) {
  std::vector<const PreparedMove*> shown;
  for (const PreparedMove& move : node.moves()) {
    if (shown.empty() || move.child() != 0 ||
        (CostInTree(node, move, side) >= kInaccuracy && move.share() >= kLeastTempting))
      shown.push_back(&move);
  }
  return shown;
}

Glyph GlyphOf(const PreparedNode& node, const PreparedMove& move, Color side) {
  if (&move == &node.moves(0)) {
    const bool only = node.moves_size() > 1 && CostInTree(node, node.moves(1), side) >= kMistake;
    return only && move.share() < 0.5 ? kGood : kNoGlyph;
  }
  const double cost = CostInTree(node, move, side);
  return cost >= kBlunder      ? kVeryBad
         : cost >= kMistake    ? kBad
         : cost >= kInaccuracy ? kDubious
                               : kNoGlyph;
}

// `position` is that of `node`. The line begins with `move`.
absl::StatusOr<PgnLine> LineOf(const v1::PreparedTree& tree, const PreparedNode& node,
                               const PreparedMove& move, Position position);

absl::StatusOr<PgnLine> LineOf(const v1::PreparedTree& tree, const PreparedNode& node,
                               const Position& position) {
  TABIYA_ASSIGN_OR_RETURN(PgnLine line, LineOf(tree, node, node.moves(0), position));
  for (const PreparedMove* move : MovesToShow(node, position.board().side)) {
    if (move == &node.moves(0)) continue;
    TABIYA_ASSIGN_OR_RETURN(line.notes[0].variations.emplace_back(),
                            LineOf(tree, node, *move, position));
  }
  return line;
}

absl::StatusOr<PgnLine> LineOf(const v1::PreparedTree& tree, const PreparedNode& node,
                               const PreparedMove& move, Position position) {
  const Color side = position.board().side;
  const Glyph glyph = GlyphOf(node, move, side);
  const bool is_error = glyph != kNoGlyph && glyph != kGood;
  PgnLine line;
  TABIYA_ASSIGN_OR_RETURN(line.steps, ParseLine(position, move.line().steps()));
  PgnLine::Note& note = line.notes.emplace_back();
  if (glyph != kNoGlyph) note.glyphs = {glyph};
  note.comment = EvalCommandAfter(position, line.steps[0], move.line());
  position.Play(line.steps[0]);
  if (glyph == kGood) note.comment += " The only good move.";
  if (is_error && move.share() >= kLeastTempting)
    absl::StrAppendFormat(&note.comment, " The first idea of %.0f%% of players.",
                          100 * move.share());
  if (move.transposes()) note.comment += " This position also arises elsewhere.";
  if (move.child() == 0) {
    const size_t length = move.transposes() ? 1 : is_error ? kStepsOfARefutation : kStepsOfALeaf;
    line.steps.resize(std::min(line.steps.size(), length));
    return line;
  }
  TABIYA_ASSIGN_OR_RETURN(const PgnLine rest,
                          LineOf(tree, tree.nodes(static_cast<int>(move.child())), position));
  line.steps.resize(1);
  line.steps.insert(line.steps.end(), rest.steps.begin(), rest.steps.end());
  line.notes.insert(line.notes.end(), rest.notes.begin(), rest.notes.end());
  return line;
}

absl::Status PrintTreePgn(const v1::PreparedRecord& record, const Position& root) {
  const v1::PreparedTree& tree = record.tree();
  PgnRecord game{
      .tags = {{"Event", record.position().id()},
               {"Annotator",
                absl::StrCat(tree.engine(), ", ", tree.nodes_size(), " positions at ",
                             Grouped(static_cast<int64_t>(tree.settings().nodes())), " nodes")}}};
  if (!tree.nodes().empty()) {
    TABIYA_ASSIGN_OR_RETURN(game.line, LineOf(tree, tree.nodes(0), root));
  }
  std::cout << FormatPgn(root, game);
  return absl::OkStatus();
}

absl::StatusOr<Object> MovesObject(const v1::PreparedTree& tree, int index, Position& position) {
  const PreparedNode& node = tree.nodes(index);
  Object moves = Object::array();
  for (const PreparedMove* move : MovesToShow(node, position.board().side)) {
    const v1::Line& line = move->line();
    TABIYA_ASSIGN_OR_RETURN(const Step step, position.Find(FirstStepOf(line.steps())));
    Object object = {{"san", FormatSan(position, step)},
                     {"pv", StepArray(line.steps())},
                     {"cp", If(line.has_cp(), line.cp())},
                     {"mate", If(line.has_mate(), line.mate())},
                     {"share", Rounded(move->share())},
                     {"nag", GlyphOf(node, *move, position.board().side)},
                     {"moves", Object::array()}};
    if (move->child() != 0) {
      position.Play(step);
      TABIYA_ASSIGN_OR_RETURN(object["moves"],
                              MovesObject(tree, static_cast<int>(move->child()), position));
      position.Undo();
    }
    moves.push_back(std::move(object));
  }
  return moves;
}

absl::Status PrintTree(const v1::PreparedRecord& record, bool json) {
  const v1::InputPosition& input = record.position();
  const v1::PreparedTree& tree = record.tree();
  Object object = {{"line", input.line()}, {"id", NullIfEmpty(input.id())}};
  if (!input.error().empty()) {
    object["error"] = input.error();
    json ? PrintObject("json", object) : void(std::cout << "% " << Refusal(input) << "\n\n");
    return absl::OkStatus();
  }
  TABIYA_ASSIGN_OR_RETURN(Position root, Position::FromFen(RuleSet(), tree.fen()));
  if (!json) return PrintTreePgn(record, root);
  object.update({{"fen", tree.fen()}, {"engine", tree.engine()}, {"moves", Object::array()}});
  if (!tree.nodes().empty()) {
    TABIYA_ASSIGN_OR_RETURN(object["moves"], MovesObject(tree, 0, root));
  }
  PrintObject("json", object);
  return absl::OkStatus();
}

}  // namespace

std::string DescribePrepare(const v1::RunSpec& spec) {
  return absl::StrCat(Grouped(spec.prepare().positions()), " positions at ",
                      Grouped(static_cast<int64_t>(spec.prepare().nodes())), " nodes");
}

absl::Status PrintTrees(const Client& client, const v1::Run& run, const std::string& format) {
  return client.Print(run.run(), [&](const v1::ExportResponse& records) {
    for (const v1::PreparedRecord& record : records.prepared())
      TABIYA_RETURN_IF_ERROR(PrintTree(record, format == "json"));
    return absl::OkStatus();
  });
}

}  // namespace tabiya
