# ${NAME:-default} takes the environment variable NAME. topology-docs/configuration.md explains each.
# CHARGE_FROM, DEFAULT_CURRENCY, AMOUNT_UNIT, BANK_NAMESPACE and BANK_URL have no default: a wrong guess costs money.

chargeFrom: ${CHARGE_FROM}

input:
  chargeEvent: ${CHARGE_EVENT:-OrderCreated}
  cancelEvent: ${CANCEL_EVENT:-OrderCancelled,OrderCanceled}
  ignoreEvents: ${IGNORE_EVENTS}
  defaultEventType: ${DEFAULT_EVENT_TYPE}
  eventTypeField: ${EVENT_TYPE_FIELD}
  eventIdField: ${EVENT_ID_FIELD}
  orderIdField: ${ORDER_ID_FIELD}
  amountField: ${AMOUNT_FIELD:-/total}
  amountUnit: ${AMOUNT_UNIT}
  amountRounding: ${AMOUNT_ROUNDING:-refuse}
  currencyField: ${CURRENCY_FIELD}
  defaultCurrency: ${DEFAULT_CURRENCY}
  refundAmountField: ${REFUND_AMOUNT_FIELD:-/amount}
  customerField: ${CUSTOMER_FIELD}
  paymentMethodField: ${PAYMENT_METHOD_FIELD}
  payloadColumn: ${PAYLOAD_COLUMN:-payload}

bank:
  namespace: ${BANK_NAMESPACE}
  timeout: ${BANK_TIMEOUT:-30s}
  keyLifetime: ${BANK_KEY_LIFETIME}
  maxInFlight: ${BANK_MAX_IN_FLIGHT:-2048}
  rateLimit: ${BANK_RATE_LIMIT:-0}
  provider:
    type: ${BANK_PROVIDER:-http}
    url: ${BANK_URL}
    http: ${BANK_HTTP:-1.1}
    token: ${BANK_TOKEN}
    caFile: ${BANK_CA_FILE}

saga:
  format: ${SAGA_FORMAT:-avro}
  serializerClass: ${SAGA_SERIALIZER_CLASS}

eventuate:
  channel: ${EVENTUATE_CHANNEL}
  chargeCommand: ${EVENTUATE_CHARGE_COMMAND:-ChargePaymentCommand}
  cancelCommand: ${EVENTUATE_CANCEL_COMMAND:-CancelPaymentCommand}
  replyPackage: ${EVENTUATE_REPLY_PACKAGE:-dev.payonce.replies}

schemaRegistry:
  url: ${SCHEMA_REGISTRY_URL:-http://localhost:8081}
  username: ${SCHEMA_REGISTRY_USERNAME}
  password: ${SCHEMA_REGISTRY_PASSWORD}
  caFile: ${SCHEMA_REGISTRY_CA_FILE}

kafka:
  bootstrapServers: ${KAFKA_BOOTSTRAP_SERVERS:-localhost:9092}
  applicationId: ${APPLICATION_ID:-payonce}
  ordersTopic: ${ORDERS_TOPIC:-outbox.event.Order}
  sagaTopic: ${SAGA_TOPIC:-saga.payment}
  deadLetterTopic: ${DEAD_LETTER_TOPIC:-payonce.dead-letters}
  partitions: ${INTERNAL_PARTITIONS:-6}
  replicationFactor: ${REPLICATION_FACTOR}
  threads: ${STREAM_THREADS:-1}
  stateDir: ${STATE_DIR}
  stateMemory: ${STATE_MEMORY:-512MiB}
  # Any Kafka client or Streams property, except those that a promise depends on.
  properties:
    security.protocol: ${KAFKA_SECURITY_PROTOCOL}
    sasl.mechanism: ${KAFKA_SASL_MECHANISM}
    sasl.jaas.config: ${KAFKA_SASL_JAAS_CONFIG}

# Optional checks of the way from the outbox to Kafka. Each address turns one on: see topology-docs/pipeline.md.
pipeline:
  connectUrl: ${PIPELINE_CONNECT_URL}
  connector: ${PIPELINE_CONNECTOR:-payonce-outbox}
  connectUser: ${PIPELINE_CONNECT_USER}
  connectPassword: ${PIPELINE_CONNECT_PASSWORD}
  postgresUrl: ${PIPELINE_POSTGRES_URL}
  postgresUser: ${PIPELINE_POSTGRES_USER}
  postgresPassword: ${PIPELINE_POSTGRES_PASSWORD}
  interval: ${PIPELINE_INTERVAL:-15s}

ops:
  apiToken: ${API_TOKEN}
  advertisedHost: ${ADVERTISED_HOST}
  stuckAfter: ${STUCK_AFTER:-5m}

# The probes: /health-check?type=alive and /health-check?type=ready, on HTTP_PORT.
health:
  healthChecks:
    - name: alive
      type: alive
      schedule: {checkInterval: 5s, downtimeInterval: 1s, failureAttempts: 1, successAttempts: 1}
    - name: processing
      critical: true
      initialState: false
      schedule: {checkInterval: 2s, downtimeInterval: 1s, failureAttempts: 1, successAttempts: 1}
    - name: kafka
      critical: true
      schedule: {checkInterval: 2s, downtimeInterval: 1s, failureAttempts: 1, successAttempts: 1}

server:
  applicationConnectors:
    - type: http
      port: ${HTTP_PORT:-8080}
  adminConnectors:
    - type: http
      port: ${ADMIN_PORT:-8082}
  requestLog:
    appenders: []

logging:
  level: WARN
  loggers:
    dev.payonce: ${LOG_LEVEL:-INFO}
    # These warn of what is normal: a lone instance has no standby, a new topic no leader, and a start takes a moment.
    io.dropwizard.health.HealthCheckManager: ERROR
    org.apache.kafka.streams.processor.internals.assignment.DefaultStandbyTaskAssignor: ERROR
    org.apache.kafka.streams.StreamsConfig: ERROR
    org.apache.kafka.clients.NetworkClient: ERROR
