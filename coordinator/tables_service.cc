#include "coordinator/serving.h"
#include "coordinator/tables/keeping.h"
#include "tabiya/v1/tables.grpc.pb.h"

namespace tabiya {
namespace {

class TablesService final : public v1::Tables::Service {
 public:
  explicit TablesService(const ServiceContext& context) : context_(context) {}

  grpc::Status Create(grpc::ServerContext* call, const v1::TableSettings* request,
                      v1::Invitations* response) override {
    return Serving(context_, call, "CreateTable", {v1::ROLE_USER})
        .Answer(CreateTable, request, response);
  }
  grpc::Status Get(grpc::ServerContext* call, const v1::TableAction* request,
                   v1::Table* response) override {
    return Serving(context_, call, "GetTable", kSeated)
        .With([&](const Caller& caller) -> absl::Status {
          TABIYA_ASSIGN_OR_RETURN(*response, WatchTable(context_.database, caller, request->key()));
          return absl::OkStatus();
        });
  }
  grpc::Status Act(grpc::ServerContext* call, const v1::TableAction* request,
                   v1::Table* response) override {
    return Serving(context_, call, __func__, kSeated)
        .With([&](const Caller& caller) -> absl::Status {
          TABIYA_ASSIGN_OR_RETURN(*response, ActAtTable(context_.database, caller, *request));
          return absl::OkStatus();
        });
  }

 private:
  // A clock is running.
  static constexpr Demand kSeated = {v1::ROLE_SEAT, Gate::kHeavy, /*urgent=*/true};

  const ServiceContext& context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeTablesService(const ServiceContext& context) {
  return std::make_unique<TablesService>(context);
}

}  // namespace tabiya
