# promtool test rules docker/prometheus/alerts.test.yml
rule_files: [alerts.yml]
tests:
  - name: everything goes wrong at once
    interval: 1m
    input_series:
      - {series: 'up{job="payonce",instance="b"}', values: 0+0x20}
      - {series: 'payonce_healthy{job="payonce",instance="a",check="kafka"}', values: 0+0x20}
      - {series: 'payonce_healthy{job="payonce",instance="a",check="bank"}', values: 0+0x20}
      - {series: 'payonce_healthy{job="payonce",instance="a",check="ledger"}', values: 0+0x20}
      - {series: 'payonce_healthy{job="payonce",instance="a",check="topics"}', values: 0+0x20}
      - {series: 'payonce_thread_deaths_total{job="payonce",instance="a"}', values: 0+1x20}
      - {series: 'payonce_bank_call_seconds_bucket{job="payonce",le="5.0"}', values: 0+1x20}
      - {series: 'payonce_bank_call_seconds_bucket{job="payonce",le="10.0"}', values: 0+9x20}
      - {series: 'payonce_bank_call_seconds_bucket{job="payonce",le="+Inf"}', values: 0+9x20}
      - {series: 'payonce_bank_duplicates_total{job="payonce"}', values: 0+1x20}
      - {series: 'payonce_outcomes_total{job="payonce",type="PaymentFailed"}', values: 0+5x20}
      - {series: 'payonce_outcomes_total{job="payonce",type="PaymentCompleted"}', values: 0+5x20}
      - {series: 'payonce_stuck_payments{job="payonce"}', values: 3+0x20}
      - {series: 'payonce_lag_records{job="payonce",stage="decode"}', values: 20000+100x20}
      - {series: 'payonce_dead_letters_total{job="payonce",reason="bad_amount"}', values: 0+1x20}
      - {series: 'payonce_outcomes_total{job="payonce",type="RefundFailed"}', values: 0+1x20}
      - {series: 'payonce_parked_records{job="payonce"}', values: 7+0x20}
      - {series: 'payonce_input_trouble{job="payonce",reason="gap"}', values: 1+0x20}
      - {series: 'payonce_input_trouble{job="payonce",reason="held"}', values: 1+0x20}
      - {series: 'payonce_input_trouble{job="payonce",reason="unread"}', values: 1+0x20}
      - {series: 'payonce_input_trouble{job="payonce",reason="none_ours"}', values: 1+0x20}
      - {series: 'payonce_input_trouble{job="payonce",reason="missing_topic"}', values: 1+0x20}
      - {series: 'payonce_events_total{job="payonce"}', values: 0+0x20}
    promql_expr_test:
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 20m
        exp_samples: [{value: 19}]

  - name: a restore that advances and a backlog that shrinks wake nobody
    interval: 1m
    input_series:
      - {series: 'up{job="payonce",instance="a"}', values: 1+0x20}
      - {series: 'payonce_healthy{job="payonce",instance="a",check="processing"}', values: 0+0x20}
      - {series: 'payonce_restore_remaining_records{job="payonce",instance="a"}', values: 900000-1000x20}
      - {series: 'payonce_lag_records{job="payonce",stage="ledger"}', values: 900000-1000x20}
    promql_expr_test:
      - expr: ALERTS
        eval_time: 20m
        exp_samples: []

  - name: other types after a restart in a quiet night wake nobody, until a whole day has had no order
    interval: 5m
    input_series:
      - {series: 'payonce_events_total{job="payonce"}', values: 0+5x11 0+0x320}
      - {series: 'payonce_input_trouble{job="payonce",reason="none_ours"}', values: 0+0x11 1+0x320}
    promql_expr_test:
      - expr: max_over_time(ALERTS{alertname="NoRecordIsOurs"}[12h])
        eval_time: 12h
        exp_samples: []
      - expr: count(ALERTS{alertname="NoRecordIsOurs",alertstate="firing"})
        eval_time: 26h
        exp_samples: [{value: 1}]

  - name: a busy shop whose orders stop is told, but not while another instance has them
    interval: 5m
    input_series:
      - {series: 'payonce_events_total{job="payonce",instance="a"}', values: 0+0x2100}
      - {series: 'payonce_input_trouble{job="payonce",instance="a",reason="none_ours"}', values: 1+0x2100}
      - {series: 'payonce_events_total{job="payonce",instance="b"}', values: 0+5x2040 10200+0x60}
    promql_expr_test:
      - expr: ALERTS{alertname="NoRecordIsOurs"}
        eval_time: 7d2h
        exp_samples: []
      - expr: count(ALERTS{alertname="NoRecordIsOurs",alertstate="firing"})
        eval_time: 7d3h30m
        exp_samples: [{value: 1}]

  - name: the usual share of declines, or a few on a quiet day, wake nobody
    interval: 1m
    input_series:
      - {series: 'payonce_outcomes_total{job="busy",type="PaymentFailed"}', values: 0+10x20}
      - {series: 'payonce_outcomes_total{job="busy",type="PaymentCompleted"}', values: 0+90x20}
      - {series: 'payonce_outcomes_total{job="quiet",type="PaymentFailed"}', values: 0+0x10 3+0x10}
    promql_expr_test:
      - expr: ALERTS{alertname="ManyPaymentsFail"}
        eval_time: 20m
        exp_samples: []
