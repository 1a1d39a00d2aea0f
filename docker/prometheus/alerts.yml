# Scrape /prometheus on the admin port, as the job "payonce".
groups:
  - name: payonce
    rules:
      - alert: PayOnceDown
        expr: up{job="payonce"} == 0 or absent(up{job="payonce"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "An instance cannot be scraped, or there is none."
          runbook: topology-docs/runbook.md#payoncedown

      - alert: NotProcessing
        expr: |
          min by (job, instance) (payonce_healthy{check=~"alive|processing|kafka"}) == 0
          unless on (job, instance) delta(payonce_restore_remaining_records[2m]) < 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} is not processing. Its /healthcheck says why."
          runbook: topology-docs/runbook.md#notprocessing

      - alert: StreamThreadDied
        expr: increase(payonce_thread_deaths_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "A stream thread of {{ $labels.instance }} died and was replaced."
          runbook: topology-docs/runbook.md#streamthreaddied

      - alert: BankUnavailable
        expr: min by (job) (payonce_healthy{check="bank"}) == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "The bank fails or refuses our calls, and payments wait."
          runbook: topology-docs/runbook.md#bankunavailable

      - alert: MoneyMovedTwice
        expr: sum by (job) (increase(payonce_bank_duplicates_total[1h])) > 0
        labels:
          severity: critical
        annotations:
          summary: "The bank holds two successes under one reference. The log names it."
          runbook: topology-docs/runbook.md#moneymovedtwice

      - alert: ManyPaymentsFail
        expr: |
          sum by (job) (increase(payonce_outcomes_total{type="PaymentFailed"}[15m]))
            / sum by (job) (increase(payonce_outcomes_total{type=~"PaymentFailed|PaymentCompleted"}[15m])) > 0.3
          and sum by (job) (increase(payonce_outcomes_total{type="PaymentFailed"}[15m])) >= 10
        labels:
          severity: critical
        annotations:
          summary: "{{ $value | humanizePercentage }} of payments failed in the last 15 minutes."
          runbook: topology-docs/runbook.md#manypaymentsfail

      - alert: BankSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(payonce_bank_call_seconds_bucket[5m]))) > 5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "One call to the bank in a hundred takes over 5 s."
          runbook: topology-docs/runbook.md#bankslow

      - alert: PaymentsStuck
        expr: sum by (job) (payonce_stuck_payments) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Payments open for longer than STUCK_AFTER: {{ $value }}."
          runbook: topology-docs/runbook.md#paymentsstuck

      - alert: BacklogGrowing
        expr: |
          max by (job, stage) (payonce_lag_records) > 10000
          and max by (job, stage) (deriv(payonce_lag_records[5m])) >= 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The {{ $labels.stage }} stage is behind and not catching up."
          runbook: topology-docs/runbook.md#backloggrowing

      - alert: OrdersExpiredUnread
        expr: max by (job) (payonce_input_trouble{reason="gap"}) == 1
        labels:
          severity: critical
        annotations:
          summary: "Orders were removed from their topic before they were read. /healthcheck names them."
          runbook: topology-docs/runbook.md#ordersexpiredunread

      - alert: InputHeld
        expr: max by (job) (payonce_input_trouble{reason="held"}) == 1
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "A partition is held, and the orders in it wait. /healthcheck gives the cause."
          runbook: topology-docs/runbook.md#inputheld

      - alert: InputUnread
        expr: max by (job) (payonce_input_trouble{reason="unread"}) == 1
        for: 10m
        labels:
          severity: critical
        annotations:
          summary: "No instance reads a partition in which records wait. /healthcheck names it."
          runbook: topology-docs/runbook.md#inputunread

      # An instance knows only its own partitions since its own start. So this also asks that no instance has had an order
      # event for an hour, and that this is no usual lull: there was none all day, or this hour was busy a week ago.
      - alert: NoRecordIsOurs
        expr: |
          max by (job) (payonce_input_trouble{reason="none_ours"}) == 1
          and sum by (job) (increase(payonce_events_total[1h])) == 0
          and (
            sum by (job) (increase(payonce_events_total[1d])) == 0
            or sum by (job) (increase(payonce_events_total[1h] offset 1w)) > 20
          )
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: "Records arrive, and all are skipped or refused. /healthcheck names their types."
          runbook: topology-docs/runbook.md#norecordisours

      - alert: OrdersTopicMissing
        expr: max by (job) (payonce_input_trouble{reason="missing_topic"}) == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "A topic in ORDERS_TOPIC does not exist. /healthcheck names it."
          runbook: topology-docs/runbook.md#orderstopicmissing

      - alert: TopicsUnsafe
        expr: min by (job) (payonce_healthy{check="topics"}) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "A topic can lose records, or was deleted. /healthcheck gives the command to run."
          runbook: topology-docs/runbook.md#topicsunsafe

      - alert: LedgerIncomplete
        expr: min by (job) (payonce_healthy{check="ledger"}) == 0
        labels:
          severity: warning
        annotations:
          summary: "The ledger may be incomplete, so the bank is asked before each request."
          runbook: topology-docs/runbook.md#ledgerincomplete

      - alert: DeadLettersWritten
        expr: sum by (job, reason) (increase(payonce_dead_letters_total[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: "Records were refused as {{ $labels.reason }}, and their orders are not charged."
          runbook: topology-docs/runbook.md#deadletterswritten

      - alert: RefundFailed
        expr: sum by (job) (increase(payonce_outcomes_total{type="RefundFailed"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: "The bank declined a refund, so a cancelled order still holds money."
          runbook: topology-docs/runbook.md#refundfailed

      - alert: RecordsParked
        expr: sum by (job) (payonce_parked_records) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Records wait for the schema registry."
          runbook: topology-docs/runbook.md#recordsparked
