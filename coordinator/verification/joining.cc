#include "coordinator/verification/joining.h"

#include "absl/strings/ascii.h"
#include "base/status.h"
#include "coordinator/pinning.h"
#include "db/overview.h"
#include "db/workers.h"
#include "engine/search/bench.h"
#include "proto/digest.h"
#include "proto/engine_name.h"
#include "proto/jobs.h"

namespace tabiya {
namespace {

constexpr size_t kMaxNameBytes = 200;
constexpr size_t kMaxRequestBytes = 64 << 10;
constexpr int kMaxEngines = 16;

absl::StatusOr<std::optional<uint64_t>> SignatureOf(db::Database& database,
                                                    const std::string& engine) {
  return database.Read([&](db::Connection& c) { return db::FindSignature(c, engine); });
}

absl::Status CheckSignature(db::Database& database, const v1::JoinRequest& request) {
  TABIYA_RETURN_IF_ERROR(OwnSignature(database).status());
  for (const std::string& engine : request.engines()) {
    TABIYA_ASSIGN_OR_RETURN(const std::optional<uint64_t> signature, SignatureOf(database, engine));
    if (signature.value_or(request.signature()) == request.signature()) continue;
    return absl::FailedPreconditionError(
        absl::StrCat("this worker's bench counts ", request.signature(), " nodes, and that of ",
                     engine, " counts ", *signature, "; its build or its machine is at fault"));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> OffersOf(const v1::JoinRequest& request) {
  std::vector<std::string> offers(request.engines().begin(), request.engines().end());
  for (const v1::OutsideEngine& engine : request.outside_engines()) {
    // Or it could pass for Tabiya's own, with no signature.
    if (engine.identity().find('@') == std::string::npos)
      return Invalid("an outside engine's identity has an @");
    offers.push_back(engine.identity());
    for (const std::string& variant : engine.variants())
      offers.push_back(OfferOf(engine.identity(), variant));
  }
  if (!request.tablebases().empty()) {
    if (!request.tablebases().starts_with(absl::StrCat(kSyzygyName, "@")))
      return Invalid("the identity of tablebases begins with syzygy@");
    offers.push_back(request.tablebases());
  }
  for (const std::string& offer : offers) {
    if (std::ranges::any_of(offer, absl::ascii_iscntrl))
      return Invalid("an engine's name has a control code");
  }
  return offers;
}

}  // namespace

absl::StatusOr<uint64_t> OwnSignature(db::Database& database) {
  TABIYA_ASSIGN_OR_RETURN(const std::optional<uint64_t> known,
                          SignatureOf(database, EngineIdentity()));
  if (known) return *known;
  const uint64_t signature = BenchSignature();
  const auto keep = [&](db::Connection& c) {
    return db::KeepSignature(c, EngineIdentity(), signature);
  };
  TABIYA_RETURN_IF_ERROR(database.Transact(keep));
  return signature;
}

absl::StatusOr<db::Worker> CheckJoining(db::Database& database, const Caller& caller,
                                        const v1::JoinRequest& request) {
  if (request.name().size() > kMaxNameBytes || request.threads() > kMaxThreads ||
      request.engines_size() > kMaxEngines || request.ByteSizeLong() > kMaxRequestBytes) {
    return Invalid("a worker has at most ", kMaxThreads, " threads, ", kMaxEngines,
                   " engines, a name of ", kMaxNameBytes, " bytes and ", kMaxRequestBytes,
                   " bytes in all");
  }
  if (request.name().find('\0') != std::string::npos)
    return Invalid("a worker's name may not hold a NUL");
  TABIYA_ASSIGN_OR_RETURN(const auto offers, OffersOf(request));
  if (!caller.in_process) TABIYA_RETURN_IF_ERROR(CheckSignature(database, request));
  return db::Worker{.name = request.name(),
                    .party = caller.owner,
                    .offers = offers,
                    .threads = request.threads()};
}

absl::StatusOr<std::vector<v1::JoinResponse>> JoinWorkers(db::Connection& connection,
                                                          const std::vector<db::Worker>& workers) {
  TABIYA_ASSIGN_OR_RETURN(const std::string cluster, db::ClusterId(connection));
  std::vector<v1::JoinResponse> responses;
  for (const db::Worker& worker : workers) {
    v1::JoinResponse& response = responses.emplace_back();
    response.set_spool(cluster + worker.party);
    response.set_spool(Digest().Add(response).Finish());
    TABIYA_ASSIGN_OR_RETURN(const int64_t id, db::AddWorker(connection, worker));
    response.set_worker(id);
  }
  return responses;
}

}  // namespace tabiya
