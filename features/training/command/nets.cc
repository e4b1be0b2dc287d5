#include <iostream>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/whole_file.h"
#include "client/client.h"
#include "client/session.h"
#include "engine/net/net.h"
#include "features/training/command/commands.h"
#include "features/training/service.h"
#include "report/rows.h"
#include "report/table.h"

namespace tabiya {
namespace {

constexpr size_t kDigitsShown = 12;

Object NetObject(const v1::NetInfo& net) {
  return {{"net", net.hash()},           {"names", ArrayOf(net.names())},
          {"created", net.created()},    {"parent", NullIfEmpty(net.parent())},
          {"runs", ArrayOf(net.runs())}, {"note", net.note()},
          {"tainted", net.tainted()}};
}

void PrintNets(const std::vector<v1::NetInfo>& nets, const std::string& format) {
  if (format != "table") {
    const ObjectWriter writer(format, ColumnsOf(NetObject({}), {"names", "parent", "note"}));
    for (const v1::NetInfo& net : nets) writer.Write(NetObject(net));
    return;
  }
  TextTable table({{"net"}, {"names"}, {"created"}, {"runs"}, {"note"}});
  for (const v1::NetInfo& net : nets) {
    table.Add({net.hash().substr(0, kDigitsShown), absl::StrJoin(net.names(), ","), net.created(),
               absl::StrJoin(net.runs(), ","),
               (net.tainted() ? "TAINTED by withdrawn games; " : "") + net.note()});
  }
  table.Flush();
}

struct Nets {
  std::string action = "list";
  std::vector<std::string> words;
  std::string format = "table";

  absl::StatusOr<v1::NetInfo> Act(const Client& client) const {
    if (action == "put" && words.size() == 1) {
      v1::Net net;
      TABIYA_ASSIGN_OR_RETURN(*net.mutable_contents(), ReadUnpackedFile(words[0], Net::kMaxBytes));
      if (const absl::Status status = Net::Parse(net.contents()).status(); !status.ok())
        return Invalid(words[0], ": ", status.message());
      return client.Call(rpc::kPutNet, net);
    }
    if (action == "get" && words.size() == 2) {
      TABIYA_ASSIGN_OR_RETURN(const v1::Net net, client.Call(rpc::kGetNet, IdOfNet(words[0])));
      TABIYA_RETURN_IF_ERROR(ReplaceFile(words[1], net.contents()));
      return net.info();
    }
    if (int64_t run = 0;
        action == "promote" && words.size() == 2 && absl::SimpleAtoi(words[1], &run))
      return client.Call(rpc::kPromote, Promotion(words[0], run));
    return Invalid("write tabiya nets list, put FILE, get NET FILE or promote NAME RUN");
  }

  absl::StatusOr<Exit> Run(const Where& where) const {
    TABIYA_ASSIGN_OR_RETURN(
        const std::unique_ptr<Session> session,
        Session::Open(where, action == "put" ? IfAbsent::kCreate : IfAbsent::kFail));
    const Client client = session->client();
    if (action == "list" && words.empty()) {
      TABIYA_ASSIGN_OR_RETURN(const v1::ListNetsResponse list, client.Call(rpc::kListNets));
      if (list.nets_size() == 0)
        std::cerr << "There are no stored nets yet; tabiya train makes one.\n";
      PrintNets({list.nets().begin(), list.nets().end()}, format);
      return Exit::kDone;
    }
    TABIYA_ASSIGN_OR_RETURN(const v1::NetInfo net, Act(client));
    PrintNets({net}, format);
    return Exit::kDone;
  }
};

}  // namespace

Command NetsCommand(Flags& program, Where& where) {
  Flags flags =
      program.Subcommand("nets", "List the stored nets, move one in or out, or promote one",
                         "tabiya nets get mine mine.net");
  const auto self = std::make_shared<Nets>();
  flags.Choice("ACTION", self->action, {"list", "put", "get", "promote"}, "What to do");
  flags.List("WORD", self->words,
             "put FILE; get NET FILE; promote NAME RUN, where RUN is a match that passed");
  flags.Choice("--format", self->format, {"table", "json", "csv"}, "How to write them");
  where.Declare(flags);
  return {flags, [self, &where] { return self->Run(where); }};
}

}  // namespace tabiya
