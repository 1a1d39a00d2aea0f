# Everything on one machine, with a mock bank. It passes `docker compose config`; the images have never been run.
#   API_TOKEN=choose-one docker compose -f docker/compose.yml up --build
name: payonce

services:
  kafka:
    image: apache/kafka:4.4.0
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # A dead instance's open transaction blocks readers until this sweep.
      KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS: 1000
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 10s
      retries: 12

  orders-topic:
    image: apache/kafka:4.4.0
    depends_on: &kafka-is-up
      kafka: {condition: service_healthy}
    entrypoint: [/opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092"]
    command: [--create, --if-not-exists, --topic, outbox.event.Order, --partitions, "4"]

  postgres:
    image: postgres:17
    command: [postgres, -c, wal_level=logical]
    environment:
      POSTGRES_DB: shop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-shop}
      DEBEZIUM_PASSWORD: &debezium-password ${DEBEZIUM_PASSWORD:-debezium}
    volumes:
      - ./postgres/outbox.sql:/docker-entrypoint-initdb.d/1-outbox.sql:ro
      - postgres:/var/lib/postgresql/data
    configs:
      - {source: debezium-login, target: /docker-entrypoint-initdb.d/2-login.sql}
    healthcheck:
      # Over TCP, which opens only once the scripts above have run.
      test: [CMD, pg_isready, -h, 127.0.0.1]
      interval: 5s
      retries: 24

  connect:
    image: quay.io/debezium/connect:3.7.1.Final
    depends_on:
      <<: *kafka-is-up
      postgres: {condition: service_healthy}
    environment:
      BOOTSTRAP_SERVERS: kafka:9092
      GROUP_ID: connect
      CONFIG_STORAGE_TOPIC: connect-configs
      OFFSET_STORAGE_TOPIC: connect-offsets
      STATUS_STORAGE_TOPIC: connect-status
      CONNECT_CONFIG_PROVIDERS: env
      CONNECT_CONFIG_PROVIDERS_ENV_CLASS: org.apache.kafka.common.config.provider.EnvVarConfigProvider
      DEBEZIUM_PASSWORD: *debezium-password

  connector:
    image: curlimages/curl:8.11.1
    depends_on:
      connect: {condition: service_started}
      orders-topic: {condition: service_completed_successfully}
    restart: on-failure
    volumes: ["./postgres/connector.json:/connector.json:ro"]
    entrypoint: [sh, -c]
    command:
      - >-
        curl -fs http://connect:8083/connectors/payonce-outbox ||
        curl -sS --fail-with-body --retry 30 --retry-delay 2 --retry-connrefused
        --json @/connector.json http://connect:8083/connectors

  registry:
    image: confluentinc/cp-schema-registry:8.0.0
    depends_on: *kafka-is-up
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:9092

  bank:
    build: {context: .., dockerfile: docker/Dockerfile, target: bank}
    ports: ["127.0.0.1:8090:8090"]

  payonce:
    build: {context: .., dockerfile: docker/Dockerfile, target: service}
    depends_on: [bank, orders-topic, registry]
    restart: unless-stopped
    stop_grace_period: 30s
    mem_limit: 2g
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8082:8082"]
    environment:
      API_TOKEN: ${API_TOKEN:?set API_TOKEN, since a published port is not loopback inside the container}
      KAFKA_BOOTSTRAP_SERVERS: kafka:9092
      SCHEMA_REGISTRY_URL: http://registry:8081
      PIPELINE_CONNECT_URL: http://connect:8083
      BANK_URL: http://bank:8090
      BANK_NAMESPACE: shop
      AMOUNT_UNIT: major
      DEFAULT_CURRENCY: VND
      CHARGE_FROM: beginning
    volumes: ["payonce:/var/lib/payonce"]

configs:
  debezium-login:
    content: |
      \getenv password DEBEZIUM_PASSWORD
      ALTER ROLE debezium PASSWORD :'password';

volumes:
  kafka:
  postgres:
  payonce:
