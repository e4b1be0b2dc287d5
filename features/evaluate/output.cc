#include <algorithm>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "features/evaluate/evaluated.h"
#include "features/evaluate/parts.h"
#include "proto/jobs.h"
#include "report/outcome.h"
#include "report/rows.h"
#include "report/searches.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

std::string EvidenceOf(const v1::RunSpec& spec) {
  return absl::StrCat(spec.engine(), ", ", BudgetOf(spec.evaluate()),
                      IsReproducible(spec.evaluate(), spec.engine()) ? "" : ", not reproducible");
}

class EvaluationTable {
 public:
  void Finish(const v1::RunSpec& spec) {
    table_.Flush();
    std::cout << "\n"
              << Grouped(searched_) << " searched, " << Grouped(cached_) << " already stored";
    if (refused_ > 0) std::cout << ", " << Grouped(refused_) << " refused";
    if (tested_ > 0)
      std::cout << "; " << Grouped(solved_) << " of " << Grouped(tested_) << " solved";
    std::cout << ". Scores are White's, by " << EvidenceOf(spec) << ".\n";
  }

  void Add(const Evaluated& evaluated) {
    ++(evaluated.message.cached() ? cached_ : searched_);
    const std::optional<bool> solved = evaluated.Solved();
    tested_ += solved ? 1 : 0;
    solved_ += solved == true ? 1 : 0;
    const std::optional<Outcome> ending = evaluated.position.Ending();
    std::vector<std::string> row =
        BeginRow(evaluated.message.position(), Clipped(evaluated.position.Fen(), kWidestName));
    for (int i = 0; i < evaluated.message.result().lines_size(); ++i) {
      const v1::Line& line = evaluated.message.result().lines(i);
      const std::span<const Step> steps = evaluated.lines[i];
      std::string text = ending ? OutcomeText(*ending)
                                : FormatSanLine(evaluated.position,
                                                steps.first(std::min(steps.size(), kStepsShown)));
      if (i == 0 && solved == false) text += "  (not solved)";
      row.insert(row.end(),
                 {ScoreText(line), absl::StrFormat("%.0f%%", 100 * line.white_score()),
                  ChancesText(line), absl::StrCat(evaluated.message.result().depth()), text});
      table_.Add(std::exchange(row, {"", ""}));
    }
  }

  void AddRefused(const v1::InputPosition& input) {
    ++refused_;
    std::vector<std::string> row = BeginRow(input, "");
    row.push_back("refused: " + input.error());
    table_.Add(std::move(row));
  }

 private:
  static constexpr size_t kStepsShown = 6;
  static constexpr size_t kWidestName = 40;

  // The second file and later ones are announced, since their lines count from one again.
  std::vector<std::string> BeginRow(const v1::InputPosition& input, const std::string& unnamed) {
    if (!file_.empty() && file_ != input.file()) table_.Add({input.file() + ":"});
    file_ = input.file();
    return {absl::StrCat(input.line()),
            input.id().empty() ? unnamed : Clipped(input.id(), kWidestName)};
  }

  TextTable table_{{{"line", true},
                    {"position"},
                    {"eval", true},
                    {"White", true},
                    {"W/D/L", true},
                    {"depth", true},
                    {"best line"}}};
  std::string file_;
  int64_t searched_ = 0, cached_ = 0, refused_ = 0, tested_ = 0, solved_ = 0;
};

Object LineObject(const Evaluated& evaluated, int index) {
  const v1::Line& line = evaluated.message.result().lines(index);
  const bool has_best = evaluated.Best().has_value();
  Position position = evaluated.position;
  return {
      {"best", has_best ? Object(position.Text(evaluated.lines[index][0])) : Object()},
      {"pv", StepArray(line.steps())},
      {"cp", If(line.has_cp(), line.cp())},
      {"mate", If(line.has_mate(), line.mate())},
      {"white_score", line.white_score()},
      {"best_san", has_best ? Object(FormatSan(position, evaluated.lines[index][0])) : Object()},
      {"white_wins", If(line.has_chances(), line.chances().white_wins())},
      {"draw", If(line.has_chances(), line.chances().draw())},
      {"black_wins", If(line.has_chances(), line.chances().black_wins())}};
}

void WriteObjects(const ObjectWriter& writer, const v1::RunSpec& spec, const Evaluated& evaluated,
                  bool row_per_line) {
  const v1::InputPosition& input = evaluated.message.position();
  const v1::SearchResult& result = evaluated.message.result();
  Object object = {
      {"line", input.line()}, {"id", NullIfEmpty(input.id())}, {"fen", evaluated.position.Fen()}};
  object.update(LineObject(evaluated, 0));
  object.update(Object{{"depth", result.depth()},
                       {"nodes", result.nodes()},
                       {"engine", spec.engine()},
                       {"cached", evaluated.message.cached()},
                       {"warnings", ArrayOf(input.warnings())},
                       {"rule_set", input.rule_set()},
                       {"outcome", OutcomeObject(evaluated.position.Ending())},
                       {"reproducible", IsReproducible(spec.evaluate(), spec.engine())},
                       {"file", input.file()}});
  if (const std::optional<bool> solved = evaluated.Solved()) object["solved"] = *solved;
  for (int i = 0; i < result.lines_size(); ++i) {
    if (row_per_line) {
      object.update(LineObject(evaluated, i));
      object["rank"] = i + 1;
      writer.Write(object);
    } else if (spec.evaluate().lines() > 1) {
      object["lines"].push_back(LineObject(evaluated, i));
    }
  }
  if (!row_per_line) writer.Write(object);
}

Object RefusalObject(const v1::InputPosition& input) {
  Object object = {{"line", input.line()}, {"error", input.error()}, {"file", input.file()}};
  if (!input.id().empty()) object["id"] = input.id();
  return object;
}

// EPD scores for the side to move, and a mate as 32767 less its half-moves.
int CentipawnOperand(const Evaluated& evaluated) {
  const v1::Line& line = evaluated.best_line();
  const int sign = evaluated.position.board().side == kWhite ? 1 : -1;
  if (line.has_cp()) return sign * line.cp();
  const bool wins = (line.white_score() > 0.5) == (sign > 0);
  const int turns = std::abs(line.mate());
  return wins ? 32767 - std::max(2 * turns - 1, 0) : 2 * turns - 32767;
}

void PrintEpd(const v1::RunSpec& spec, const Evaluated& evaluated) {
  const v1::InputPosition& input = evaluated.message.position();
  const std::vector<std::string> san = evaluated.San(0);
  const std::vector<Operation> ours = {
      {"acd", absl::StrCat(evaluated.message.result().depth())},
      {"acn", absl::StrCat(evaluated.message.result().nodes())},
      {"ce", absl::StrCat(CentipawnOperand(evaluated))},
      {"pm", evaluated.Best() ? san[0] : ""},
      {"pv", absl::StrJoin(san, " ")},
      {"engine", QuoteText(EvidenceOf(spec))},
      {"variant", input.rule_set() == "chess" ? "" : QuoteText(input.rule_set())},
      {"id", input.id().empty() ? "" : QuoteText(input.id())}};
  Epd epd{evaluated.position.Fen(), evaluated.operations};
  for (const Operation& operation : ours) {
    std::erase_if(epd.operations, [&](const Operation& old) { return old.code == operation.code; });
    if (!operation.operands.empty()) epd.operations.push_back(operation);
  }
  std::cout << Printable(FormatEpd(epd)) << '\n';
}

void PrintPgn(const v1::RunSpec& spec, const Evaluated& evaluated) {
  std::cout << FormatPgn(
      evaluated.position,
      {.tags = {{"Event", evaluated.message.position().id()}, {"Annotator", EvidenceOf(spec)}},
       .line = {absl::StrCat("[%eval ", ScoreText(evaluated.best_line()), "]"),
                evaluated.lines[0]}});
}

}  // namespace

absl::Status PrintEvaluations(const Client& client, const v1::Run& run, const std::string& format) {
  EvaluationTable table;
  const ObjectWriter writer(
      format,
      {{"line"},           {"id", true},    {"fen"},        {"best"},  {"pv"},           {"cp"},
       {"mate"},           {"white_score"}, {"depth"},      {"nodes"}, {"engine"},       {"cached"},
       {"warnings", true}, {"best_san"},    {"rule_set"},   {"rank"},  {"reproducible"}, {"solved"},
       {"file", true},     {"error", true}, {"white_wins"}, {"draw"},  {"black_wins"}});
  const bool as_objects = format == "json" || format == "csv";
  const auto print = [&](const v1::ExportResponse& records) -> absl::Status {
    for (const v1::Evaluation& message : records.evaluations()) {
      if (message.result().lines_size() == 0) {
        if (format == "table") table.AddRefused(message.position());
        if (format == "epd") std::cout << "# " << Refusal(message.position()) << '\n';
        if (format == "pgn") std::cout << "% " << Refusal(message.position()) << "\n\n";
        if (as_objects) writer.Write(RefusalObject(message.position()));
        continue;
      }
      TABIYA_ASSIGN_OR_RETURN(const Evaluated evaluated, Evaluated::From(message));
      if (format == "table") table.Add(evaluated);
      if (format == "epd") PrintEpd(run.spec(), evaluated);
      if (format == "pgn") PrintPgn(run.spec(), evaluated);
      if (as_objects) WriteObjects(writer, run.spec(), evaluated, format == "csv");
    }
    return absl::OkStatus();
  };
  TABIYA_RETURN_IF_ERROR(client.Print(run.run(), print));
  if (format == "table") table.Finish(run.spec());
  return absl::OkStatus();
}

}  // namespace tabiya
