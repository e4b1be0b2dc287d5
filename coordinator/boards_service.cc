#include "coordinator/boards/opponent.h"
#include "coordinator/boards/screening.h"
#include "coordinator/boards/view.h"
#include "coordinator/serving.h"
#include "tabiya/v1/boards.grpc.pb.h"

namespace tabiya {
namespace {

class BoardsService final : public v1::Boards::Service {
 public:
  explicit BoardsService(const ServiceContext& context) : context_(context) {}

  grpc::Status ListVariants(grpc::ServerContext* call, const v1::ListVariantsRequest* /*request*/,
                            v1::VariantList* response) override {
    return Serving(context_, call, __func__, {.seats = true}).Give(DescribeVariants, response);
  }
  grpc::Status Show(grpc::ServerContext* call, const v1::ShowRequest* request,
                    v1::BoardView* response) override {
    return Serving(context_, call, __func__, {.seats = true})
        .Give([&] { return ShowBoard(*request); }, response);
  }
  grpc::Status Screen(grpc::ServerContext* call, const v1::ScreenRequest* request,
                      v1::Screening* response) override {
    return Serving(context_, call, __func__, kBusy)
        .Give([&] { return ScreenFile(*request); }, response);
  }
  grpc::Status Reply(grpc::ServerContext* call, const v1::ReplyRequest* request,
                     v1::Steps* response) override {
    return Serving(context_, call, __func__, kBusy)
        .Give([&] { return ReplyTo(*request); }, response);
  }

 private:
  static constexpr Demand kBusy = {v1::ROLE_USER, Gate::kHeavy};

  const ServiceContext& context_;
};

}  // namespace

std::unique_ptr<grpc::Service> MakeBoardsService(const ServiceContext& context) {
  return std::make_unique<BoardsService>(context);
}

}  // namespace tabiya
