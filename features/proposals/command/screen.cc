#include <iostream>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "features/proposals/command/commands.h"
#include "features/proposals/command/flags.h"
#include "features/proposals/rules/policy.h"
#include "features/proposals/rules/proposal.h"
#include "proto/jobs.h"
#include "report/rows.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

constexpr size_t kWidestName = 40;

struct Screened {
  v1::InputPosition input;
  std::string fen;  // Empty if the record was refused.
  std::vector<std::string> rules;
  std::vector<std::string> reasons;

  bool allowed() const { return !fen.empty() && rules.empty(); }
};

class ScreeningPrinter {
 public:
  explicit ScreeningPrinter(const std::string& format) : format_(format) {}

  void Add(const Screened& screened) {
    ++(screened.allowed() ? allowed_ : screened.fen.empty() ? refused_ : barred_);
    if (format_ == "json" || format_ == "csv") return writer_.Write(ObjectOf(screened));
    if (format_ == "epd") return PrintEpd(screened);
    const v1::InputPosition& input = screened.input;
    if (!file_.empty() && file_ != input.file()) table_.Add({input.file() + ":"});
    file_ = input.file();
    std::vector<std::string> row = {
        absl::StrCat(input.line()),
        Clipped(input.id().empty() ? screened.fen : input.id(), kWidestName)};
    if (screened.rules.empty()) {
      row.push_back(screened.allowed() ? "allowed" : "refused: " + input.error());
      return table_.Add(std::move(row));
    }
    row.emplace_back("barred");
    for (size_t i = 0; i < screened.rules.size(); ++i) {
      row.push_back(screened.rules[i] + ": " + screened.reasons[i]);
      table_.Add(std::exchange(row, {"", "", ""}));
    }
  }

  absl::StatusOr<Exit> Finish(const std::string& policy) {
    if (allowed_ + barred_ + refused_ == 0) return Invalid("the input holds no positions");
    if (format_ == "table") {
      table_.Flush();
      std::cout << '\n'
                << Grouped(allowed_) << " allowed and " << Grouped(barred_)
                << " barred by the policy " << Printable(policy)
                << (refused_ > 0 ? "; " + Grouped(refused_) + " refused" : "") << ".\n";
    }
    return barred_ + refused_ > 0 ? Exit::kSomeRefused : Exit::kDone;
  }

 private:
  static Object ObjectOf(const Screened& screened) {
    const v1::InputPosition& input = screened.input;
    Object object = {{"line", input.line()},
                     {"id", NullIfEmpty(input.id())},
                     {"allowed", screened.allowed()},
                     {"file", input.file()}};
    if (screened.fen.empty()) {
      object["error"] = input.error();
      return object;
    }
    object.update(Object{{"fen", screened.fen},
                         {"rules", screened.rules},
                         {"reasons", screened.reasons},
                         {"warnings", ArrayOf(input.warnings())}});
    return object;
  }

  // What is not allowed becomes a comment, so the output can be judged as it is.
  static void PrintEpd(const Screened& screened) {
    const v1::InputPosition& input = screened.input;
    Epd epd{screened.fen};
    if (!input.id().empty()) epd.operations.push_back({"id", QuoteText(input.id())});
    std::cout << Printable(screened.allowed()
                               ? FormatEpd(epd)
                               : absl::StrCat("# ", input.file(), ":", input.line(), ": ",
                                              input.error(), absl::StrJoin(screened.rules, ", ")))
              << '\n';
  }

  std::string format_;
  ObjectWriter writer_{format_,
                       {{"line"},
                        {"id", true},
                        {"fen"},
                        {"allowed"},
                        {"rules"},
                        {"reasons", true},
                        {"warnings", true},
                        {"file", true},
                        {"error", true}}};
  TextTable table_{{{"line", true}, {"position"}, {"result"}, {"rule"}}};
  std::string file_;
  int64_t allowed_ = 0, barred_ = 0, refused_ = 0;
};

struct Screen {
  CandidateFlags candidates{.policy = "tournament"};
  std::string format = "table";

  absl::StatusOr<Exit> Run() const {
    TABIYA_ASSIGN_OR_RETURN(const std::string text, candidates.PolicyText());
    TABIYA_ASSIGN_OR_RETURN(const Policy policy, Policy::Parse(text));
    TABIYA_ASSIGN_OR_RETURN(const auto input, candidates.Open(/*policy_text=*/""));
    ScreeningPrinter report(format);
    while (true) {
      TABIYA_ASSIGN_OR_RETURN(std::optional<v1::InputPosition> next, input->Next());
      if (!next) return report.Finish(candidates.policy);
      Screened screened{*std::move(next)};
      if (screened.input.error().empty()) {
        TABIYA_ASSIGN_OR_RETURN(const Position given, PositionOf(screened.input));
        TABIYA_ASSIGN_OR_RETURN(const Position proposal, ProposalOf(given));
        screened.fen = proposal.Fen();
        for (const Policy::Breach& breach : policy.Screen(proposal)) {
          screened.rules.push_back(breach.rule);
          screened.reasons.push_back(breach.reason);
        }
      }
      report.Add(screened);
    }
  }
};

}  // namespace

Command ScreenProposalsCommand(Flags& proposals, Where& where) {
  Flags flags = proposals.Subcommand(
      "screen", "Name each rule of a policy that a position breaks; needs no database",
      "tabiya proposals screen examples/proposals.epd --policy tournament");
  const auto self = std::make_shared<Screen>();
  self->candidates.Declare(flags);
  flags.Choice("--format", self->format, {"table", "json", "csv", "epd"},
               "How to write the results");
  where.Declare(flags);
  flags.Tolerate({"--seed", "--threads"});
  return {flags, [self] { return self->Run(); }};
}

}  // namespace tabiya
