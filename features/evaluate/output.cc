#include "features/evaluate/output.h"

#include <algorithm>
#include <iostream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "client/runs.h"
#include "engine/notation/pgn_writer.h"
#include "engine/notation/san.h"
#include "features/evaluate/evaluated.h"
#include "proto/jobs.h"
#include "report/outcome.h"
#include "report/records.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

class EvaluationPrinter : public RecordPrinter {
 public:
  explicit EvaluationPrinter(const v1::Run& run) : spec_(run.spec()) {}

  absl::Status Print(const v1::ExportResponse& records) final {
    for (const v1::Evaluation& message : records.evaluations()) {
      if (message.result().lines_size() == 0) {
        PrintRefused(message.position());
        continue;
      }
      TABIYA_ASSIGN_OR_RETURN(const Evaluated evaluated, Evaluated::From(message));
      PrintEvaluated(evaluated);
    }
    return absl::OkStatus();
  }

 protected:
  const v1::RunSpec& spec() const { return spec_; }
  std::string Evidence() const {
    return absl::StrCat(
        spec_.engine(), ", ", BudgetOf(spec_.evaluate()),
        IsReproducible(spec_.evaluate(), spec_.engine()) ? "" : ", not reproducible");
  }

 private:
  virtual void PrintEvaluated(const Evaluated& evaluated) = 0;
  virtual void PrintRefused(const v1::InputPosition& input) = 0;

  v1::RunSpec spec_;
};

class EvaluationTable : public EvaluationPrinter {
 public:
  using EvaluationPrinter::EvaluationPrinter;

  void Finish() override {
    table_.Flush();
    std::cout << "\n"
              << Grouped(searched_) << " searched, " << Grouped(cached_) << " already stored";
    if (refused_ > 0) std::cout << ", " << Grouped(refused_) << " refused";
    if (tested_ > 0)
      std::cout << "; " << Grouped(solved_) << " of " << Grouped(tested_) << " solved";
    std::cout << ". Scores are White's, by " << Evidence() << ".\n";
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

  void PrintEvaluated(const Evaluated& evaluated) override {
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

  void PrintRefused(const v1::InputPosition& input) override {
    ++refused_;
    std::vector<std::string> row = BeginRow(input, "");
    row.push_back("refused: " + input.error());
    table_.Add(std::move(row));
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

class EvaluationObjects : public EvaluationPrinter {
 public:
  EvaluationObjects(const v1::Run& run, const std::string& format)
      : EvaluationPrinter(run),
        writer_(format, {{"line"},           {"id", true},     {"fen"},
                         {"best"},           {"pv"},           {"cp"},
                         {"mate"},           {"white_score"},  {"depth"},
                         {"nodes"},          {"engine"},       {"cached"},
                         {"warnings", true}, {"best_san"},     {"rule_set"},
                         {"rank"},           {"reproducible"}, {"solved"},
                         {"file", true},     {"error", true},  {"white_wins"},
                         {"draw"},           {"black_wins"}}),
        row_per_line_(format == "csv") {}

 private:
  static Object LineObject(const Evaluated& evaluated, int index) {
    const v1::Line& line = evaluated.message.result().lines(index);
    Object object = {{"best", nullptr}, {"pv", StepArray(line.steps())},     {"cp", nullptr},
                     {"mate", nullptr}, {"white_score", line.white_score()}, {"best_san", nullptr}};
    const auto chance = [&](double share) { return line.has_chances() ? Object(share) : Object(); };
    object["white_wins"] = chance(line.chances().white_wins());
    object["draw"] = chance(line.chances().draw());
    object["black_wins"] = chance(line.chances().black_wins());
    if (line.has_cp()) object["cp"] = line.cp();
    if (line.has_mate()) object["mate"] = line.mate();
    if (evaluated.Best()) {
      Position position = evaluated.position;
      object["best"] = position.Text(evaluated.lines[index][0]);
      object["best_san"] = FormatSan(position, evaluated.lines[index][0]);
    }
    return object;
  }

  void PrintEvaluated(const Evaluated& evaluated) override {
    const v1::InputPosition& input = evaluated.message.position();
    const v1::SearchResult& result = evaluated.message.result();
    Object object = {{"line", input.line()},
                     {"id", input.id().empty() ? Object() : Object(input.id())},
                     {"fen", evaluated.position.Fen()}};
    object.update(LineObject(evaluated, 0));
    object.update(Object{{"depth", result.depth()},
                         {"nodes", result.nodes()},
                         {"engine", spec().engine()},
                         {"cached", evaluated.message.cached()},
                         {"warnings", ArrayOf(input.warnings())},
                         {"rule_set", input.rule_set()},
                         {"outcome", OutcomeObject(evaluated.position.Ending())},
                         {"reproducible", IsReproducible(spec().evaluate(), spec().engine())},
                         {"file", input.file()}});
    if (const std::optional<bool> solved = evaluated.Solved()) object["solved"] = *solved;
    for (int i = 0; i < result.lines_size(); ++i) {
      if (row_per_line_) {
        object.update(LineObject(evaluated, i));
        object["rank"] = i + 1;
        writer_.Write(object);
      } else if (spec().evaluate().lines() > 1) {
        object["lines"].push_back(LineObject(evaluated, i));
      }
    }
    if (!row_per_line_) writer_.Write(object);
  }

  void PrintRefused(const v1::InputPosition& input) override {
    Object object = {{"line", input.line()}, {"error", input.error()}, {"file", input.file()}};
    if (!input.id().empty()) object["id"] = input.id();
    writer_.Write(object);
  }

  ObjectWriter writer_;
  bool row_per_line_;
};

class EvaluationEpd : public EvaluationPrinter {
 public:
  using EvaluationPrinter::EvaluationPrinter;

 private:
  // EPD scores for the side to move, and a mate as 32767 less its half-moves.
  static int CentipawnOperand(const Evaluated& evaluated) {
    const v1::Line& line = evaluated.best_line();
    const int sign = evaluated.position.board().side == kWhite ? 1 : -1;
    if (line.has_cp()) return sign * line.cp();
    const bool wins = (line.white_score() > 0.5) == (sign > 0);
    const int turns = std::abs(line.mate());
    return wins ? 32767 - std::max(2 * turns - 1, 0) : 2 * turns - 32767;
  }

  void PrintEvaluated(const Evaluated& evaluated) override {
    const v1::InputPosition& input = evaluated.message.position();
    const std::vector<std::string> san = evaluated.San(0);
    const std::vector<Operation> ours = {
        {"acd", absl::StrCat(evaluated.message.result().depth())},
        {"acn", absl::StrCat(evaluated.message.result().nodes())},
        {"ce", absl::StrCat(CentipawnOperand(evaluated))},
        {"pm", evaluated.Best() ? san[0] : ""},
        {"pv", absl::StrJoin(san, " ")},
        {"engine", QuoteText(Evidence())},
        {"variant", input.rule_set() == "chess" ? "" : QuoteText(input.rule_set())},
        {"id", input.id().empty() ? "" : QuoteText(input.id())}};
    Epd epd{evaluated.position.Fen(), evaluated.operations};
    for (const Operation& operation : ours) {
      std::erase_if(epd.operations,
                    [&](const Operation& old) { return old.code == operation.code; });
      if (!operation.operands.empty()) epd.operations.push_back(operation);
    }
    std::cout << Printable(FormatEpd(epd)) << '\n';
  }

  void PrintRefused(const v1::InputPosition& input) override {
    std::cout << "# " << Refusal(input) << '\n';
  }
};

class EvaluationPgn : public EvaluationPrinter {
 public:
  using EvaluationPrinter::EvaluationPrinter;

 private:
  void PrintEvaluated(const Evaluated& evaluated) override {
    std::cout << FormatPgn(
        evaluated.position,
        {.tags = {{"Event", evaluated.message.position().id()}, {"Annotator", Evidence()}},
         .line = {absl::StrCat("[%eval ", ScoreText(evaluated.best_line()), "]"),
                  evaluated.lines[0]}});
  }

  void PrintRefused(const v1::InputPosition& input) override {
    std::cout << "% " << Refusal(input) << "\n\n";
  }
};

std::unique_ptr<RecordPrinter> MakeEvaluationPrinter(const v1::Run& run,
                                                     const std::string& format) {
  if (format == "table") return std::make_unique<EvaluationTable>(run);
  if (format == "epd") return std::make_unique<EvaluationEpd>(run);
  if (format == "pgn") return std::make_unique<EvaluationPgn>(run);
  return std::make_unique<EvaluationObjects>(run, format);
}

}  // namespace

absl::Status PrintEvaluations(const Client& client, const v1::Run& run, const std::string& format) {
  return client.Print(run.run(), *MakeEvaluationPrinter(run, format));
}

}  // namespace tabiya
