#include "coordinator/boards/view.h"

#include "base/status.h"
#include "engine/input/record.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "proto/games.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr ptrdiff_t kMaxSteps = 10'000;
constexpr size_t kLongestTag = 255;

// Describes the step, and then takes it.
v1::BoardView::Step Take(Position& position, Step step, bool first) {
  v1::BoardView::Step message;
  message.set_step(position.Text(step));
  message.set_san(FormatSan(position, step));
  message.set_number(MoveNumberBefore(position, first));
  position.Play(step);
  if (step.IsFromHand())
    message.set_hand(Has(position.board().Men(kWhite), step.from()) ? v1::COLOUR_WHITE
                                                                    : v1::COLOUR_BLACK);
  return message;
}

void Describe(const Position& position, v1::BoardView::Frame& frame) {
  frame.set_fen(position.Fen());
  if (!position.Ending()) frame.set_to_act(NameOf(position.ToAct()));
  for (const std::string& remark : position.Remarks()) frame.add_remarks(remark);
  if (const Board& board = position.board(); board.checkers != 0)
    frame.set_check(NameOf(static_cast<Square>(std::countr_zero(board.Men(board.side, kKing)))));
}

absl::Status AddTags(const v1::ShowRequest& request, PgnRecord& record) {
  constexpr std::array kRoster = {"Event", "Site", "Date", "Round", "White", "Black"};
  constexpr std::array kResults = {"1-0", "0-1", "1/2-1/2", "*"};
  for (const auto& [name, value] : request.tags()) {
    if (name == "Result" && std::ranges::count(kResults, value) > 0) {
      record.result = value;
    } else if (std::ranges::count(kRoster, name) > 0 && IsShortLine(value, kLongestTag)) {
      record.tags.emplace_back(name, value);
    } else {
      return Invalid("a game cannot have the tag ", Quoted(name), " with the value ",
                     Quoted(value));
    }
  }
  return absl::OkStatus();
}

}  // namespace

v1::VariantList DescribeVariants() {
  v1::VariantList list;
  for (const Variant& variant : Variants()) {
    v1::VariantList::Variant& message = *list.add_variants();
    message.set_name(variant.name);
    message.set_title(variant.title);
    message.set_inventors(variant.inventors);
    message.set_summary(variant.summary);
    for (const VariantOption& option : variant.options) {
      v1::VariantList::Option& described = *message.add_options();
      described.set_name(option.name);
      described.mutable_values()->Assign(option.values.begin(), option.values.end());
      described.set_help(option.help);
      described.set_is_list(option.is_list);
    }
  }
  return list;
}

absl::StatusOr<v1::BoardView> ShowBoard(const v1::ShowRequest& request) {
  ptrdiff_t spaces = std::ranges::count_if(request.steps(), [](char c) { return c <= ' '; });
  for (const std::string& line : request.lines()) spaces += std::ranges::count(line, ' ');
  if (spaces >= kMaxSteps || request.lines_size() > static_cast<int>(kMaxLines))
    return Invalid("at most ", kMaxSteps, " steps and ", kMaxLines, " lines can be shown");
  TABIYA_ASSIGN_OR_RETURN(const RuleSet rule_set, RuleSetNamed(request.rule_set()));
  const bool drawn = request.fen().empty() && request.has_seed();
  TABIYA_ASSIGN_OR_RETURN(
      Position position,
      Position::FromFen(rule_set,
                        drawn ? DrawnStart(rule_set.name(), request.seed()) : request.fen()));
  TABIYA_ASSIGN_OR_RETURN(const Position end, PlaySteps(position, request.steps()));
  v1::BoardView view;
  view.set_rule_set(rule_set.name());
  Describe(position, *view.add_frames());
  for (const Step step : end.history()) {
    v1::BoardView::Frame& frame = *view.add_frames();
    *frame.mutable_step() = Take(position, step, position.history().empty());
    Describe(position, frame);
  }
  const std::optional<Outcome> outcome = end.Ending();
  if (outcome) {
    view.set_reason(NameOf(outcome->reason));
    view.set_white_points(outcome->white_points);
  }
  for (const Step step : outcome ? std::vector<Step>() : end.Steps()) {
    *view.add_legal() = Take(position, step, /*first=*/true);
    position.Undo();
  }
  for (const std::string& text : request.lines()) {
    TABIYA_ASSIGN_OR_RETURN(const std::vector<Step> steps, ParseLine(end, text));
    v1::BoardView::Line& line = *view.add_lines();
    for (size_t i = 0; i < steps.size(); ++i) *line.add_steps() = Take(position, steps[i], i == 0);
    for (size_t i = 0; i < steps.size(); ++i) position.Undo();
  }
  PgnRecord record{.result = outcome ? PgnResult(outcome->white_points) : "*",
                   .line = {.steps = end.history()}};
  TABIYA_RETURN_IF_ERROR(AddTags(request, record));
  view.set_pgn(FormatPgn(end.Start(), record));
  return view;
}

}  // namespace tabiya
