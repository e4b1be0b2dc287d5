// The Runs and Cluster services, as plain calls. One that is put off is made again for a while.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/link.h"
#include "tabiya/v1/cluster.pb.h"
#include "tabiya/v1/runs.pb.h"

namespace tabiya {

class Client {
 public:
  // Gives the next position, nothing at the end, or an error that abandons the submission.
  using PositionSource = std::function<absl::StatusOr<std::optional<v1::InputPosition>>()>;

  explicit Client(Link link) : link_(std::move(link)) {}

  absl::StatusOr<v1::SubmitResponse> Submit(const v1::RunSpec& spec, const PositionSource& next,
                                            std::optional<int> priority) const;
  absl::StatusOr<v1::Run> Get(int64_t run) const;
  // The newest `most` of those that are `wanted`.
  absl::StatusOr<std::vector<v1::Run>> List(
      size_t most, const std::function<bool(const v1::Run&)>& wanted = nullptr) const;
  absl::StatusOr<v1::Run> Pause(int64_t run) const;
  absl::StatusOr<v1::Run> Resume(int64_t run) const;
  absl::StatusOr<v1::Run> Cancel(int64_t run) const;
  absl::StatusOr<v1::Run> Retry(int64_t run) const;
  absl::StatusOr<v1::Run> Change(const v1::RunChange& change) const;
  absl::StatusOr<v1::Run> Upgrade(const v1::UpgradeRequest& request) const;
  absl::StatusOr<v1::Deletion> Delete(const v1::DeleteRequest& request) const;
  absl::StatusOr<v1::Summary> Summarize(int64_t run) const;
  absl::StatusOr<v1::StudyCost> EstimateStudy(const v1::RunSpec& spec) const;
  absl::StatusOr<v1::ListProposalsResponse> ListProposals(
      const v1::ListProposalsRequest& request) const;
  absl::StatusOr<v1::BookPage> ShowBook(const v1::ShowBookRequest& request) const;
  absl::StatusOr<v1::ListBooksResponse> ListBooks() const;
  absl::StatusOr<std::string> GetBook(const std::string& name) const;
  absl::StatusOr<v1::BookId> PutBook(const std::string& name, const std::string& file) const;
  absl::StatusOr<v1::BookInfo> DeleteBook(const std::string& name) const;
  absl::StatusOr<v1::BookInfo> PublishBook(const std::string& name, bool published) const;
  absl::StatusOr<v1::NetInfo> PutNet(const v1::Net& net) const;
  absl::StatusOr<v1::Net> GetNet(const std::string& id) const;
  absl::StatusOr<v1::ListNetsResponse> ListNets() const;
  absl::StatusOr<v1::NetInfo> Promote(const std::string& name, int64_t match) const;

  absl::StatusOr<v1::ClusterStatus> GetStatus() const;
  absl::StatusOr<v1::WorkerList> ListWorkers(const v1::ListWorkersRequest& request) const;
  absl::StatusOr<v1::Withdrawal> Quarantine(const v1::WorkerChoice& choice) const;
  absl::StatusOr<v1::WorkerList> Restore(const v1::WorkerChoice& choice) const;
  absl::StatusOr<v1::Token> CreateToken(const v1::Token& token) const;
  absl::StatusOr<v1::TokenList> ListTokens() const;
  absl::StatusOr<v1::Token> RevokeToken(const v1::Token& token) const;

  // Both go on until the stream ends or the function returns false.
  absl::Status Watch(int64_t run, const std::function<bool(const v1::Run&)>& on_run) const;
  absl::Status Export(int64_t run,
                      const std::function<bool(const v1::ExportResponse&)>& on_records) const;

 private:
  Link link_;
};

}  // namespace tabiya
