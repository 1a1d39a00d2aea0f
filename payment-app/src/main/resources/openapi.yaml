openapi: 3.1.0
info:
  title: PayOnce
  version: 0.1.0
  description: >-
    Any instance answers for every order, from committed state. With no API_TOKEN set, only direct requests to
    localhost are answered, and none that changes anything.
security:
  - token: []
paths:
  /payments/{orderId}:
    get:
      operationId: getPayment
      summary: A payment with its history
      parameters:
        - {name: orderId, in: path, required: true, schema: {type: string}, description: Percent-encoded UTF-8}
      responses:
        "200": {$ref: "#/components/responses/Payment"}
        "404": {$ref: "#/components/responses/NoSuchOrder"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /payment:
    get:
      operationId: findPayment
      summary: The same, also for the ids that no path can carry
      parameters:
        - {name: order_id, in: query, required: true, schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Payment"}
        "404": {$ref: "#/components/responses/NoSuchOrder"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /open-payments:
    get:
      operationId: listOpenPayments
      summary: Payments that the bank has yet to settle, oldest first
      parameters:
        - {name: stuck, in: query, schema: {type: boolean, default: false}, description: Only those older than STUCK_AFTER}
        - {name: after, in: query, schema: {type: string}, description: The `next` of the page before}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: A page
          content: {application/json: {schema: {$ref: "#/components/schemas/PaymentPage"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /operations:
    post:
      operationId: operate
      summary: Append an operator's action to a payment's log
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/OperationRequest"}}}
      responses:
        "202":
          description: It is in the log. The body is the payment as it was before.
          content: {application/json: {schema: {$ref: "#/components/schemas/PaymentView"}}}
        "404": {$ref: "#/components/responses/NoSuchOrder"}
        "409":
          description: The action does not apply to the payment as it now is
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /dead-letters:
    get:
      operationId: listDeadLetters
      summary: Dead letters without their payloads, newest first
      parameters:
        - {name: reason, in: query, schema: {type: string}}
        - {name: before, in: query, schema: {type: integer, format: int64}, description: The `next` of the page before}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: A page. It may be short, or empty, and still have a `next`.
          content: {application/json: {schema: {$ref: "#/components/schemas/DeadLetterPage"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /dead-letters/causes:
    get:
      operationId: listCauses
      summary: The last 20,000 offsets of the dead-letter topic, grouped by cure
      responses:
        "200":
          description: The largest group first
          content: {application/json: {schema: {$ref: "#/components/schemas/Causes"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /dead-letters/replays:
    post:
      operationId: replay
      summary: Try dead letters again. Asking twice is safe.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ReplayRequest"}}}
      responses:
        "202":
          description: The requests are in Kafka
          content: {application/json: {schema: {$ref: "#/components/schemas/Replayed"}}}
        "404":
          description: No dead letter that can be replayed matches
          content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/Refused"}
  /overview:
    get:
      operationId: overview
      summary: Health and counts of every instance, as the console shows them
      responses:
        "200":
          description: The instances that answered, and why any other did not
          content: {application/json: {schema: {$ref: "#/components/schemas/Overview"}}}
        default: {$ref: "#/components/responses/Refused"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: API_TOKEN}
  responses:
    Payment:
      description: The payment
      content: {application/json: {schema: {$ref: "#/components/schemas/PaymentView"}}}
    NoSuchOrder:
      description: The running owner of the order's partition has never met it
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Unavailable:
      description: An owner or Kafka is out of reach. Ask again.
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
    Refused:
      description: 401 without the token, 403 for what needs API_TOKEN to be set, 400 or 422 for a wrong request
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      properties:
        code: {type: integer}
        message: {type: string}
        errors: {type: array, items: {type: string}, description: One for each invalid field}
    Status:
      enum: [charging, unknown, completed, failed, cancelled, refunding, refunded, refund_failed, external, waiting]
    Action:
      enum: [release, ask_again, retry_refund, confirm_succeeded, confirm_declined]
    PaymentView:
      type: object
      properties:
        order_id: {type: string}
        status: {$ref: "#/components/schemas/Status"}
        amount: {type: [integer, "null"], format: int64, description: In minor units. Null while only a cancellation is known.}
        amount_decimal: {type: [string, "null"], description: The same in major units, examples: ["19.99"]}
        currency: {type: [string, "null"]}
        charge_id: {type: [string, "null"]}
        refund_id: {type: [string, "null"]}
        reference: {type: [string, "null"], description: What the bank knows the charge or the unsettled refund by}
        open_since: {type: [string, "null"], format: date-time}
        next_call_at: {type: [string, "null"], format: date-time}
        leg: {type: integer, description: 0 for the charge and from 1 for each try at a refund that has not succeeded}
        actions: {type: array, items: {$ref: "#/components/schemas/Action"}, description: Those that apply now}
        refused_actions: {type: object, additionalProperties: {type: string}, description: "Those that would apply but are refused, each with its reason"}
        history: {type: array, items: {$ref: "#/components/schemas/StepView"}}
    StepView:
      type: object
      properties:
        at: {type: string, format: date-time}
        event: {type: string}
        note: {type: [string, "null"]}
    PaymentPage:
      type: object
      properties:
        payments: {type: array, items: {$ref: "#/components/schemas/PaymentView"}}
        next: {type: [string, "null"]}
    OperationRequest:
      type: object
      required: [order_id, action]
      properties:
        order_id: {type: string}
        action: {$ref: "#/components/schemas/Action"}
        note: {type: [string, "null"], maxLength: 255, description: The bank's id for confirm_succeeded and its reason for confirm_declined}
        leg: {type: [integer, "null"], description: The payment's `leg` as you saw it. Another gives 409.}
    DeadLetterView:
      type: object
      properties:
        partition: {type: integer}
        offset: {type: integer, format: int64}
        written_at: {type: string, format: date-time}
        reason: {type: string}
        detail: {type: string, description: The cause and its cure}
        source_topic: {type: string}
        source_partition: {type: integer}
        source_offset: {type: integer, format: int64}
        order_id: {type: [string, "null"], description: Set for a snapshot_row}
    DeadLetterPage:
      type: object
      properties:
        dead_letters: {type: array, items: {$ref: "#/components/schemas/DeadLetterView"}}
        next: {type: [integer, "null"], format: int64}
    Cause:
      type: object
      properties:
        count: {type: integer}
        first_at: {type: string, format: date-time}
        latest: {$ref: "#/components/schemas/DeadLetterView"}
    Causes:
      type: object
      properties:
        causes: {type: array, items: {$ref: "#/components/schemas/Cause"}}
        complete: {type: boolean, description: False if there are older dead letters}
    ReplayRequest:
      type: object
      description: Needs `offset` or `reason`.
      properties:
        offset: {type: [integer, "null"], format: int64}
        partition: {type: integer, default: 0}
        reason: {type: [string, "null"]}
        detail: {type: [string, "null"]}
        from_source: {type: boolean, default: false, description: Decode the record on the orders topic afresh}
    Replayed:
      type: object
      properties:
        replayed: {type: integer, format: int64}
    Overview:
      type: object
      properties:
        now: {type: integer, format: int64, description: Epoch milliseconds}
        application_id: {type: string}
        orders_topic: {type: string, description: Several have commas between}
        saga_topic: {type: string}
        dead_letter_topic: {type: string}
        partitions: {type: integer}
        stuck_after_seconds: {type: integer}
        changes_allowed: {type: boolean}
        lag: {type: object, additionalProperties: {type: integer}}
        latency_bounds_millis: {type: array, items: {type: integer}}
        instances: {type: array, items: {$ref: "#/components/schemas/InstanceView"}}
        unreachable: {type: array, items: {type: string}}
    InstanceView:
      type: object
      properties:
        address: {type: string}
        healthy: {type: boolean}
        troubles: {type: array, items: {type: string}}
        partitions: {type: integer}
        breaker: {enum: [closed, open, recovering]}
        open: {type: integer}
        stuck: {type: integer}
        parked: {type: integer}
        external: {type: [integer, "null"], description: Its external orders. Null until it has counted them}
        oldest_stuck: {type: array, items: {$ref: "#/components/schemas/PaymentView"}}
        totals: {$ref: "#/components/schemas/Totals"}
        trend: {type: array, items: {$ref: "#/components/schemas/Sample"}}
    Totals:
      type: object
      description: Since the instance started
      properties:
        records: {type: integer}
        skips: {type: integer}
        skipped_types: {type: object, additionalProperties: {type: integer}, description: Records of other types by name}
        repeats: {type: integer}
        refused: {type: integer, description: Dead letters written}
        outcomes: {type: object, additionalProperties: {type: integer}}
    Sample:
      type: object
      description: What happened in the `millis` up to `at`
      properties:
        at: {type: integer, format: int64}
        millis: {type: integer}
        records: {type: integer}
        outcomes: {type: integer}
        latency: {type: array, items: {type: integer}, description: Bank calls in each bucket of latency_bounds_millis and above the last}
