#include "client/runs.h"

#include "absl/strings/str_cat.h"
#include "proto/enums.h"
#include "report/objects.h"
#include "report/rows.h"
#include "report/table.h"
#include "report/text.h"

namespace tabiya {
namespace {

std::string Described(const Features& features, const v1::RunSpec& spec) {
  const RunOutput* output = OutputOf(features, spec);
  return output != nullptr ? output->describe(spec) : "of a kind that needs a newer Tabiya";
}

Object ObjectOf(const Features& features, const v1::Run& run) {
  return {{"run", run.run()},
          {"kind", KindNameOf(run.spec())},
          {"state", WordFor(run.state())},
          {"done", run.done()},
          {"total", run.total()},
          {"failed", run.failed()},
          {"refused", run.refused()},
          {"engine", run.spec().engine()},
          {"settings", Described(features, run.spec())},
          {"owner", run.owner()},
          {"created", run.created()},
          {"error", run.error()},
          {"unserved", run.unserved()},
          {"priority", run.priority()},
          {"published", run.published()}};
}

}  // namespace

std::string DoneOfTotal(const v1::Run& run) {
  return Grouped(run.done()) + " of " + Grouped(run.total());
}

void PrintRuns(const Features& features, const std::vector<v1::Run>& runs,
               const std::string& format) {
  if (format == "json" || format == "csv") {
    const ObjectWriter writer(format, ColumnsOf(ObjectOf(features, v1::Run()),
                                                {"settings", "owner", "error", "unserved"}));
    for (const v1::Run& run : runs) {
      Object object = ObjectOf(features, run);
      // In JSON these come last, and only if there is something to say.
      object.erase("error");
      object.erase("unserved");
      if (const RunOutput* output = OutputOf(features, run.spec());
          output != nullptr && output->add_keys != nullptr)
        output->add_keys(run.spec(), object);
      if (run.failed() > 0) object["error"] = run.error();
      if (!run.unserved().empty()) object["unserved"] = run.unserved();
      writer.Write(object);
    }
    return;
  }
  TextTable table({{"run", true},
                   {"kind"},
                   {"state"},
                   {"done", true},
                   {"total", true},
                   {"refused", true},
                   {"created"},
                   {"engine"},
                   {"settings"}});
  for (const v1::Run& run : runs) {
    table.Add({absl::StrCat(run.run()), KindNameOf(run.spec()), WordFor(run.state()),
               Grouped(run.done()), Grouped(run.total()), Grouped(run.refused()), run.created(),
               run.spec().engine(),
               absl::StrCat(Described(features, run.spec()),
                            run.priority() == 0 ? "" : absl::StrCat("; priority ", run.priority()),
                            run.published() ? "; published" : "")});
    if (!run.unserved().empty()) table.Add({"", "waiting: " + run.unserved()});
    if (run.failed() > 0)
      table.Add({"", absl::StrCat(Grouped(run.failed()), " failed: ", run.error())});
  }
  table.Flush();
}

}  // namespace tabiya
