#include "coordinator/access/tokens.h"
#include "coordinator/operation/overview.h"
#include "coordinator/serving.h"
#include "coordinator/verification/joining.h"
#include "coordinator/verification/quarantine.h"
#include "engine/search/search.h"
#include "tabiya/v1/cluster.grpc.pb.h"

namespace tabiya {
namespace {

class ClusterService final : public v1::Cluster::Service {
 public:
  explicit ClusterService(const ServiceContext& context) : context_(context) {}

  grpc::Status GetStatus(grpc::ServerContext* call, const v1::StatusRequest* /*request*/,
                         v1::ClusterStatus* response) override {
    return Serve(call, __func__, v1::ROLE_UNSPECIFIED).With([&](const Caller& caller) {
      return Describe(caller, *response);
    });
  }
  grpc::Status ListWorkers(grpc::ServerContext* call, const v1::ListWorkersRequest* request,
                           v1::WorkerList* response) override {
    return Serve(call, __func__, v1::ROLE_USER).Answer(tabiya::ListWorkers, request, response);
  }
  grpc::Status Quarantine(grpc::ServerContext* call, const v1::WorkerChoice* request,
                          v1::Withdrawal* response) override {
    return Serve(call, __func__).Answer(tabiya::Quarantine, request, response);
  }
  grpc::Status Restore(grpc::ServerContext* call, const v1::WorkerChoice* request,
                       v1::WorkerList* response) override {
    return Serve(call, __func__).Answer(tabiya::Restore, request, response);
  }
  grpc::Status CreateToken(grpc::ServerContext* call, const v1::Token* request,
                           v1::Token* response) override {
    return Serve(call, __func__).Answer(tabiya::CreateToken, request, response);
  }
  grpc::Status ListTokens(grpc::ServerContext* call, const v1::ListTokensRequest* request,
                          v1::TokenList* response) override {
    return Serve(call, __func__).Answer(tabiya::ListTokens, request, response);
  }
  grpc::Status RevokeToken(grpc::ServerContext* call, const v1::Token* request,
                           v1::Token* response) override {
    return Serve(call, __func__).Answer(tabiya::RevokeToken, request, response);
  }

 private:
  Serving Serve(grpc::ServerContext* call, const char* method,
                v1::Role role = v1::ROLE_ADMIN) const {
    return {context_, call, method, {role}};
  }

  absl::Status Describe(const Caller& caller, v1::ClusterStatus& status) {
    TABIYA_ASSIGN_OR_RETURN(status, context_.database.Look(OverviewOf));
    TABIYA_ASSIGN_OR_RETURN(const uint64_t signature, OwnSignature(context_.database));
    status.set_role(caller.role);
    status.set_owner(caller.owner);
    status.set_engine(EngineIdentity());
    status.set_signature(signature);
    return absl::OkStatus();
  }

  const ServiceContext& context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeClusterService(const ServiceContext& context) {
  return std::make_unique<ClusterService>(context);
}

}  // namespace tabiya
