# promtool test rules tests/deploy/alerts.yaml
rule_files: [../../deploy/prometheus/alerts.yaml]
tests:
  - name: a sound cluster raises nothing
    interval: 1m
    input_series:
      - { series: tabiya_workers, values: 3x60 }
      - { series: tabiya_queue_age_seconds, values: 1x60 }
      - { series: tabiya_expired_jobs_total, values: 0+1x60 }
      - { series: 'tabiya_results_total{verdict="accepted"}', values: 0+100x60 }
      - { series: 'tabiya_audits_total{verdict="failed"}', values: 1x60 }
      - { series: tabiya_audit_disputes, values: 1x5 0x55 }
      - { series: 'tabiya_calls_total{code="OK"}', values: 0+100x60 }
      - { series: 'tabiya_calls_total{code="RESOURCE_EXHAUSTED"}', values: 0+1x60 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 50m, exp_samples: [] }
  - name: a cluster with every trouble raises every alert
    interval: 1m
    input_series:
      - { series: tabiya_queue_age_seconds, values: 0+60x60 }
      - { series: tabiya_expired_jobs_total, values: 0+10x60 }
      - { series: 'tabiya_audits_total{verdict="failed"}', values: 0x30 1x30 }
      - { series: tabiya_audit_disputes, values: 1x60 }
      - { series: 'tabiya_calls_total{code="RESOURCE_EXHAUSTED"}', values: 0+1x60 }
    promql_expr_test:
      - { expr: 'count(ALERTS{alertstate="firing"})', eval_time: 50m, exp_samples: [{ value: 6 }] }
