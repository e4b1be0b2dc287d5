#include "features/tuning/output.h"

#include <iostream>

#include "absl/strings/str_format.h"
#include "features/tuning/plan.h"
#include "report/objects.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {

std::string DescribeTune(const v1::RunSpec& spec) {
  const v1::Tune& tune = spec.tune();
  return absl::StrCat(
      tune.rule_set(), ", ",
      tune.parameters_size() == 1 ? tune.parameters(0).name()
                                  : absl::StrCat(tune.parameters_size(), " parameters"),
      " at ", Grouped(static_cast<int64_t>(tune.nodes())), " nodes, seed ", tune.seed());
}

absl::Status PrintTuneRounds(const Client& client, const v1::Run& run, const std::string& format) {
  if (format == "table") return PrintTuned(client, run, format);
  if (format != "json" && format != "csv") return Invalid("a tuning run is a table, json or csv");
  const v1::Tune& tune = run.spec().tune();
  std::vector<ObjectWriter::Column> columns = {{"round"}, {"games"}};
  for (const v1::Tune::Parameter& parameter : tune.parameters())
    columns.push_back({parameter.name()});
  const ObjectWriter writer(format, columns);
  return client.Export(run.run(), [&](const v1::ExportResponse& records) {
    for (const v1::TuneRound& round : records.tune_rounds()) {
      Object row = {{"round", round.number()}, {"games", round.games()}};
      for (int i = 0; i < round.values_size(); ++i)
        row[tune.parameters(i).name()] = Rounded(round.values(i));
      writer.Write(row);
    }
    return absl::OkStatus();
  });
}

absl::Status PrintTuned(const Client& client, const v1::Run& run, const std::string& format) {
  const v1::Tune& tune = run.spec().tune();
  v1::TuneRound last = StartOf(tune);
  TABIYA_RETURN_IF_ERROR(client.Export(run.run(), [&](const v1::ExportResponse& records) {
    if (!records.tune_rounds().empty()) last = *records.tune_rounds().rbegin();
    return absl::OkStatus();
  }));
  std::vector<int> values;
  for (const double value : last.values()) values.push_back(static_cast<int>(std::lround(value)));
  const std::string engine = EngineWithValues(run.spec().engine(), tune, values);
  if (format != "table") {
    Object row = {{"run", run.run()},
                  {"rule_set", tune.rule_set()},
                  {"games", last.games()},
                  {"engine", engine}};
    for (int i = 0; i < tune.parameters_size(); ++i) row[tune.parameters(i).name()] = values[i];
    PrintObject(format, row);
    return absl::OkStatus();
  }
  TextTable table({{"parameter"}, {"start", true}, {"tuned", true}});
  for (int i = 0; i < tune.parameters_size(); ++i)
    table.Add({tune.parameters(i).name(), absl::StrCat(tune.parameters(i).start()),
               absl::StrCat(values[i])});
  table.Flush();
  std::cout << absl::StrFormat(
      "\nAfter %s games. Values also drift by chance, so test them on new games:\n  tabiya match "
      "--variant %s --nodes %d --seed %d --sprt 0,10 --engine %s --engine %s\n",
      Grouped(last.games()), tune.rule_set(), tune.nodes(), tune.seed() + 1, engine,
      run.spec().engine());
  return absl::OkStatus();
}

}  // namespace tabiya
