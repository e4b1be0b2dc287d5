#include "coordinator/operation/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace tabiya {
namespace {

using prometheus::BuildCounter;

void AddCluster(const v1::ClusterStatus& cluster, prometheus::Registry& registry) {
  const auto gauge = [&](const char* name, const char* help, auto value) {
    prometheus::BuildGauge().Name(name).Help(help).Register(registry).Add({}).Set(
        static_cast<double>(value));
  };
  gauge("tabiya_workers", "Workers in touch", cluster.workers());
  gauge("tabiya_worker_threads", "Their threads", cluster.threads());
  gauge("tabiya_quarantined_workers", "Workers that are barred", cluster.quarantined_workers());
  gauge("tabiya_running_runs", "Runs that are running", cluster.running_runs());
  gauge("tabiya_unserved_runs", "Running runs that no worker in touch could serve",
        cluster.unserved_runs());
  gauge("tabiya_queue_depth", "Jobs queued, or records left if they are more", cluster.jobs_left());
  gauge("tabiya_queue_age_seconds", "The longest that a running run has had no lease and no result",
        cluster.queue_age_seconds());
  gauge("tabiya_leases", "Leases that are held", cluster.leases());
  gauge("tabiya_open_audits", "Results that wait to be computed again", cluster.open_audits());
  gauge("tabiya_audit_disputes", "Audits in which no two results agree so far", cluster.disputes());
  auto& audits = BuildCounter()
                     .Name("tabiya_audits_total")
                     .Help("Results that an audit confirmed or outvoted, in the whole cluster")
                     .Register(registry);
  audits.Add({{"verdict", "passed"}}).Increment(static_cast<double>(cluster.audits_passed()));
  audits.Add({{"verdict", "failed"}}).Increment(static_cast<double>(cluster.audits_failed()));
}

}  // namespace

struct Metrics::Families {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& calls = BuildCounter()
                                                       .Name("tabiya_calls_total")
                                                       .Help("Calls to this coordinator")
                                                       .Register(registry);
  prometheus::Family<prometheus::Histogram>& seconds =
      prometheus::BuildHistogram()
          .Name("tabiya_call_seconds")
          .Help("How long they took, waiting for work included")
          .Register(registry);
  prometheus::Family<prometheus::Counter>& results =
      BuildCounter()
          .Name("tabiya_results_total")
          .Help("Results reported to this coordinator")
          .Register(registry);
  prometheus::Counter& expiries =
      BuildCounter()
          .Name("tabiya_expired_jobs_total")
          .Help("Jobs that this coordinator took back from leases that ran out")
          .Register(registry)
          .Add({});
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}
Metrics::~Metrics() = default;

void Metrics::CountCall(const char* method, absl::StatusCode code, absl::Duration took) {
  static const prometheus::Histogram::BucketBoundaries kBuckets = {0.005, 0.025, 0.1, 0.5, 2, 10};
  families_->calls.Add({{"method", method}, {"code", absl::StatusCodeToString(code)}}).Increment();
  families_->seconds.Add({{"method", method}}, kBuckets).Observe(absl::ToDoubleSeconds(took));
}

void Metrics::CountResults(const std::string& verdict, int64_t results) {
  families_->results.Add({{"verdict", verdict}}).Increment(static_cast<double>(results));
}

void Metrics::CountExpiries(int64_t jobs) {
  families_->expiries.Increment(static_cast<double>(jobs));
}

std::string Metrics::Text(const v1::ClusterStatus& cluster) const {
  prometheus::Registry now;
  AddCluster(cluster, now);
  const prometheus::TextSerializer writer;
  return writer.Serialize(families_->registry.Collect()) + writer.Serialize(now.Collect());
}

}  // namespace tabiya
