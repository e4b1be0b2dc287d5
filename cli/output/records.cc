#include "cli/output/records.h"

#include <iostream>

#include "cli/output/judgements.h"
#include "cli/output/proposal_matches.h"
#include "cli/output/study_games.h"
#include "engine/status.h"

namespace tabiya {

absl::Status PrintRecords(const Client& client, const v1::Run& run, const std::string& format) {
  const v1::RunSpec& spec = run.spec();
  if (spec.has_grow())
    return Invalid("run ", run.run(), " worked on a book; write tabiya book export ",
                   spec.grow().book());
  if (spec.has_judge()) return PrintRecordsWith(client, run, *MakeJudgementPrinter(format, {}));
  if (spec.has_study()) return PrintRecordsWith(client, run, *MakeStudyGamePrinter(run, format));
  if (spec.has_proposal_matches())
    return PrintRecordsWith(client, run, *MakeProposalMatchPrinter(run, format));
  return PrintRecordsWith(
      client, run, *(spec.has_evaluate() ? MakeEvaluationPrinter : MakeGamePrinter)(run, format));
}

absl::Status PrintRecordsWith(const Client& client, const v1::Run& run, RecordPrinter& printer) {
  absl::Status printed;
  TABIYA_RETURN_IF_ERROR(client.Export(run.run(), [&](const v1::ExportResponse& records) {
    printed = printer.Print(records);
    return printed.ok() && std::cout.good();
  }));
  if (printed.ok()) printer.Finish();
  return printed;
}

}  // namespace tabiya
