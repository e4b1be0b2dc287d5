groups:
  - name: tabiya
    rules:
      - alert: TabiyaQueueIsStuck
        expr: max(tabiya_queue_age_seconds) > 600
        for: 5m
        annotations:
          summary: A run has had no lease and no result for ten minutes; see tabiya runs list.
      - alert: TabiyaLeasesAreRunningOut
        expr: sum(rate(tabiya_expired_jobs_total[15m])) > 0.05 * (sum(rate(tabiya_results_total[15m])) or vector(0))
        for: 15m
        annotations:
          summary: Over one job in twenty is lost with a worker that died or hung; see tabiya workers list --all.
      - alert: TabiyaAuditFailed
        expr: max(increase(tabiya_audits_total{verdict="failed"}[1h])) > 0
        annotations:
          summary: A worker gave a wrong result and is quarantined; see tabiya workers list.
      - alert: TabiyaDisputeIsOpen
        expr: max(tabiya_audit_disputes) > 0
        for: 30m
        annotations:
          summary: Two workers disagree, and no third has settled it; start another worker.
      - alert: TabiyaIsSheddingLoad
        expr: sum(rate(tabiya_calls_total{code="RESOURCE_EXHAUSTED"}[5m])) > 0.2 * sum(rate(tabiya_calls_total[5m]))
        for: 15m
        annotations:
          summary: Over one call in five is put off.
      - alert: TabiyaHasNoCoordinator
        expr: absent(tabiya_workers)
        for: 5m
        annotations:
          summary: No coordinator can give its metrics, or none can reach the database.
