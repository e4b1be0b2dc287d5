#include "client/run_file.h"

#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/util/delimited_message_util.h>

#include <cstring>

#include "base/unpacker.h"

namespace tabiya {
namespace {

constexpr std::string_view kFirstLine = "tabiya run 1\n";

}  // namespace

absl::Status ExportRun(const Client& client, int64_t run, std::ostream& file) {
  TABIYA_RETURN_IF_ERROR(client.Stream(rpc::kDump, IdOfRun(run), [&](const v1::RunPart& part) {
    if (part.has_heading()) file << kFirstLine;
    return google::protobuf::util::SerializeDelimitedToOstream(part, &file);
  }));
  if (file.flush()) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat("the run could not be written: ", std::strerror(errno)));
}

absl::StatusOr<v1::Run> ImportRun(const Client& client, std::istream& file, bool reuse) {
  Unpacker unpacker(file);
  TABIYA_ASSIGN_OR_RETURN(const bool any, unpacker.NextFile());
  std::string first(kFirstLine.size(), ' ');
  if (any) unpacker.contents().read(first.data(), std::ssize(first));
  if (first != kFirstLine) {
    return Invalid(first.starts_with("tabiya run ")
                       ? "it is a run from a newer Tabiya, or was saved as text"
                       : "it is not a file from tabiya runs export");
  }
  google::protobuf::io::IstreamInputStream parts(&unpacker.contents());
  v1::Run run;
  const auto& load = reuse ? rpc::kLoadForReuse : rpc::kLoad;
  const absl::Status status = client.Attempt(load.name, [&](ClientCall& call) {
    for (bool more = call.AwaitHeader(kAdmittedKey); more;) {
      v1::RunPart part;
      more = google::protobuf::util::ParseDelimitedFromZeroCopyStream(&part, &parts, nullptr) &&
             call.Write(part);
    }
    call.EndWrites();
    while (call.Read(run)) {
    }
    return call.Finish();
  });
  if (status.ok()) return run;
  return unpacker.status().ok() ? status : unpacker.status();
}

}  // namespace tabiya
