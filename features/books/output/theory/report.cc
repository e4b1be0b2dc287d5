#include "features/books/output/theory/report.h"

#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "features/books/output/theory/values.h"
#include "features/books/plan/theory.h"
#include "features/books/theory/evidence.h"
#include "proto/estimates.h"
#include "report/charts.h"
#include "report/estimates.h"
#include "report/render.h"
#include "report/rows.h"
#include "report/text.h"

namespace tabiya::theory {
namespace {

constexpr size_t kMaxSummed = 12;

std::string PointsText(double effect) { return absl::StrFormat("%+.1f", 100 * effect); }
std::string RangeText(const ScoreEstimate& effect) {
  return PointsText(effect.low) + " to " + PointsText(effect.high);
}

Object ScoreValues(const ScoreEstimate& score) {
  return {
      {"score", Percent(score.mean)}, {"low", Percent(score.low)}, {"high", Percent(score.high)}};
}

report::Forest::Row ForestRow(const std::string& label, const ScoreEstimate& effect) {
  return {label, 100 * effect.mean, 100 * effect.low, 100 * effect.high};
}

Object ChartValues(const report::Forest& forest) {
  return forest.rows.empty() ? Object() : Object{{"svg", SvgOf(forest)}, {"file", nullptr}};
}

Object ArmValues(const Arm& arm) {
  Object values = {{"rule", arm.habit->rule},
                   {"games", arm.games},
                   {"distinct", arm.distinct},
                   {"broken", arm.broken}};
  values.update(ScoreValues(EstimateScore(arm.pairs)));
  return values;
}

// The better rule comes first, if there is evidence for one.
Object ExperimentValues(const Experiment& each) {
  ScoreEstimate lead = each.Lead();
  const bool reversed = ExcludesZero(lead) && lead.mean < 0;
  if (reversed) lead = {-lead.mean, -lead.high, -lead.low};
  return {{"evidence", ExcludesZero(lead)},
          {"reversed", reversed},
          {"early_king", std::string(each.held.habit->name) == "king-early"},
          {"first", (reversed ? each.opposite : each.held).habit->rule},
          {"second", (reversed ? each.held : each.opposite).habit->rule},
          {"points", PointsText(lead.mean)},
          {"interval", RangeText(lead)},
          {"games", each.held.games + each.opposite.games},
          {"both_lose", EstimateScore(each.held.pairs).high < 0.5 &&
                            EstimateScore(each.opposite.pairs).high < 0.5},
          {"arms", report::ListOf(std::array{each.held, each.opposite}, ArmValues)}};
}

Object CorrelationValues(const Correlation& each) {
  return {{"text", each.text},
          {"Text", absl::ascii_toupper(each.text.at(0)) + each.text.substr(1)},
          {"sides", Percent(each.share)},
          {"points", each.effect ? PointsText(each.effect->mean) : ""},
          {"interval", each.effect ? RangeText(*each.effect) : ""},
          {"games", each.games},
          {"evidence", !each.effect            ? "too few games"
                       : !each.HasEvidence()   ? "no evidence"
                       : each.effect->mean > 0 ? "better"
                                               : "worse"}};
}

Object TopicValues(const Evidence& evidence, Topic topic) {
  Object values = {{"experiments", Object::array()}, {"correlations", Object::array()}};
  for (const Experiment& each : evidence.experiments) {
    if (each.topic == topic) values["experiments"].push_back(ExperimentValues(each));
  }
  report::Forest forest{"points, against the sides that did otherwise"};
  for (const Correlation& each : evidence.correlations) {
    if (each.topic != topic) continue;
    values["correlations"].push_back(CorrelationValues(each));
    if (each.effect) forest.rows.push_back(ForestRow(each.text, *each.effect));
  }
  values["chart"] = ChartValues(forest);
  return values;
}

Object ExperimentChart(const std::vector<Experiment>& experiments) {
  report::Forest forest{"points for the first against the second"};
  for (const Experiment& each : experiments) {
    forest.rows.push_back(ForestRow(
        absl::StrCat(each.held.habit->name, " against ", each.opposite.habit->name), each.Lead()));
  }
  return ChartValues(forest);
}

// Those with evidence, by how far their intervals are from zero.
std::vector<Correlation> ClearestFirst(std::vector<Correlation> found) {
  std::erase_if(found, [](const Correlation& each) { return !each.HasEvidence(); });
  std::ranges::stable_sort(found, std::greater(), [](const Correlation& each) {
    return std::min(std::abs(each.effect->low), std::abs(each.effect->high));
  });
  return found;
}

// The evidence has some free games.
absl::StatusOr<std::string> TheoryReport(const v1::RunSpec& spec, const Evidence& evidence,
                                         const std::string& command, const std::string& format) {
  const report::Templates templates = {
#include "books_templates.inc"
  };
  TABIYA_ASSIGN_OR_RETURN(const Object book, FirstEntryValues(evidence.pages));
  const std::vector<Correlation> found = ClearestFirst(evidence.correlations);
  const size_t shown = std::min(found.size(), kMaxSummed);
  Object traps = Object::array();
  for (const v1::TheoryBlock::Trap& trap : evidence.traps) {
    TABIYA_ASSIGN_OR_RETURN(traps.emplace_back(), TrapValues(trap));
    traps.back()["number"] = traps.size();
  }
  Object models = Object::array();
  for (const v1::TheoryBlock::Model& model : evidence.models) {
    TABIYA_ASSIGN_OR_RETURN(models.emplace_back(), ModelValues(model));
  }
  ResultCounts counts{};
  for (const Game& game : evidence.games) ++counts.at(game.white_points);
  return report::Render(
      templates.at("theory"),
      {{"book", book},
       {"advice", AdviceValues(evidence.games)},
       {"named", NamedSetUps(evidence.games)},
       {"traps", traps},
       {"trap_nodes", Grouped(static_cast<int64_t>(TrapNodesOf(spec.theory())))},
       {"models", models},
       {"experiments", report::ListOf(evidence.experiments, ExperimentValues)},
       {"experiment_chart", ExperimentChart(evidence.experiments)},
       {"clearest", report::ListOf(std::span(found).first(shown), CorrelationValues)},
       {"found", found.size()},
       {"shown", shown},
       {"left_out", shown < found.size()},
       {"king", TopicValues(evidence, Topic::kKing)},
       {"place", TopicValues(evidence, Topic::kPlace)},
       {"order", TopicValues(evidence, Topic::kOrder)},
       {"push", TopicValues(evidence, Topic::kPush)},
       {"bishops", TopicValues(evidence, Topic::kBishops)},
       {"hand", TopicValues(evidence, Topic::kHand)},
       {"maps", EntryMaps(evidence.games)},
       {"late_turn", kLateTurn},
       {"rates", HandRates(evidence.games)},
       {"set_ups", SetUpValues(evidence.games)},
       {"files", absl::StrJoin(evidence.files, ", ")},
       {"engine", spec.engine()},
       {"nodes", spec.theory().nodes()},
       {"diversity", spec.theory().diversity()},
       {"distinct_games", evidence.games.size()},
       {"all_games", evidence.all_games},
       {"white", ScoreValues(EstimateScore(counts))},
       {"draws", counts[kDrawPoints]},
       {"intervals", evidence.correlations.size()},
       {"guidelines", kGuidelines.size()},
       {"commands", {{"lines", Object::array({command})}}}},
      format == "html" ? format : "markdown", templates);
}

Object EffectObject(const v1::TheoryResults::Effect& each) {
  const bool known = each.has_effect();
  return {{"kind", each.kind()},
          {"name", each.name()},
          {"text", each.text()},
          {"effect", If(known, Rounded(each.effect().value()))},
          {"interval", If(known, IntervalObject(each.effect()))},
          {"games", each.games()},
          {"evidence", known && ExcludesZero(FromMessage(each.effect()))}};
}

}  // namespace

absl::Status PrintTheory(const Client& client, const v1::Run& run, const std::string& format,
                         const std::string& command) {
  if (format == "epd" || format == "pgn")
    return Invalid("entering theory is markdown, html, json or csv");
  if (format == "json" || format == "csv") {
    TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));
    const ObjectWriter writer(format, ColumnsOf(EffectObject({})));
    for (const auto& effect : summary.theory().effects()) writer.Write(EffectObject(effect));
    return absl::OkStatus();
  }
  Evidence evidence;
  TABIYA_RETURN_IF_ERROR(client.Export(run.run(), std::bind_front(&Evidence::Add, &evidence)));
  if (evidence.games.empty())
    return absl::FailedPreconditionError(absl::StrCat("run ", run.run(), " has no free games yet"));
  evidence.Finish();
  TABIYA_ASSIGN_OR_RETURN(const std::string text,
                          TheoryReport(run.spec(), evidence, command, format));
  std::cout << text;
  return absl::OkStatus();
}

}  // namespace tabiya::theory
