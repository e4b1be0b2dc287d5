#include "features/books/output/runs.h"

#include <iostream>

#include "features/books/output/theory/report.h"
#include "proto/enums.h"
#include "proto/estimates.h"
#include "report/estimates.h"
#include "report/text.h"

namespace tabiya {
namespace {

void PrintEffects(const v1::TheoryResults& results, const std::string& format) {
  const ObjectWriter writer(
      format, {{"kind"}, {"name"}, {"text"}, {"effect"}, {"interval"}, {"games"}, {"evidence"}});
  for (const v1::TheoryResults::Effect& each : results.effects()) {
    const bool known = each.has_effect();
    writer.Write({{"kind", each.kind()},
                  {"name", each.name()},
                  {"text", each.text()},
                  {"effect", known ? Object(Rounded(each.effect().value())) : Object()},
                  {"interval", known ? IntervalObject(each.effect()) : Object()},
                  {"games", each.games()},
                  {"evidence", known && ExcludesZero(FromMessage(each.effect()))}});
  }
}

}  // namespace

std::string DescribeGrow(const v1::RunSpec& spec) {
  const v1::Grow& grow = spec.grow();
  return absl::StrCat(grow.book(), grow.refresh() ? ", again" : "", " at ",
                      Grouped(static_cast<int64_t>(grow.nodes())), " nodes, width ", grow.width(),
                      grow.repertoire() == 0 ? "" : ", for " + WordFor(grow.repertoire()));
}

std::string DescribeTheory(const v1::RunSpec& spec) {
  const v1::Theory& theory = spec.theory();
  return absl::StrCat(theory.book(), " at ", Grouped(static_cast<int64_t>(theory.nodes())),
                      " nodes, diversity ", theory.diversity(), ", seed ", theory.seed());
}

absl::Status PrintTheory(const Client& client, const v1::Run& run, const std::string& format,
                         const std::string& command) {
  if (format == "epd" || format == "pgn")
    return Invalid("entering theory is markdown, html, json or csv");
  if (format == "json" || format == "csv") {
    TABIYA_ASSIGN_OR_RETURN(const v1::Summary summary, client.Summarize(run.run()));
    PrintEffects(summary.theory(), format);
    return absl::OkStatus();
  }
  theory::Evidence evidence;
  TABIYA_RETURN_IF_ERROR(
      client.Export(run.run(), std::bind_front(&theory::Evidence::Add, &evidence)));
  if (evidence.games.empty())
    return absl::FailedPreconditionError(absl::StrCat("run ", run.run(), " has no free games yet"));
  evidence.Finish();
  TABIYA_ASSIGN_OR_RETURN(
      const std::string text,
      theory::TheoryReport(run.spec(), evidence, command, format == "html" ? format : "markdown"));
  std::cout << text;
  return absl::OkStatus();
}

}  // namespace tabiya
