openapi: 3.1.0
info:
  title: The gateway's HTTP interface
  version: "1"
  description: |
    A gateway answers a question with an LLM and the A2A agents that the request lists.

    What is marked `x-addition: true` is the reference gateway's own. Any gateway owes the rest.
    Later versions may add members, so a client should ignore those that it does not know.

    `x-events` gives the schema of each server-sent event's data, by the event's name.
    `assay run --openapi` holds a run's traffic to this file.
servers:
  - url: http://127.0.0.1:3774

paths:
  /plan:
    post:
      operationId: plan
      summary: Answer a question, as a stream of events
      security: [{token: []}]
      parameters:
        - name: Idempotency-Key
          in: header
          description: A request that repeats a key does not run again. Without it, the body is the key.
          schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PlanRequest"}
      responses:
        "200":
          description: |
            The stream starts with `session`. It ends with one of `final`, `error` and `duplicate`,
            and then `done`. Each tool call has `task.started`, `task.artifact` and `task.finished`.
          content:
            text/event-stream:
              schema: {type: string}
              x-events:
                session: {$ref: "#/components/schemas/SessionFrame"}
                duplicate: {$ref: "#/components/schemas/DuplicateFrame"}
                compaction-summary: {$ref: "#/components/schemas/CompactionSummaryFrame"}
                plan: {$ref: "#/components/schemas/PlanFrame"}
                text.delta: {$ref: "#/components/schemas/TextDeltaFrame"}
                task.started: {$ref: "#/components/schemas/TaskStartedFrame"}
                task.artifact: {$ref: "#/components/schemas/TaskArtifactFrame"}
                task.finished: {$ref: "#/components/schemas/TaskFinishedFrame"}
                final: {$ref: "#/components/schemas/FinalFrame"}
                error: {$ref: "#/components/schemas/ErrorFrame"}
                done: {$ref: "#/components/schemas/DoneFrame"}
        "400":
          description: The body is not JSON, or breaks a rule.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/InvalidRequest"}
        "401":
          description: The token is missing or wrong.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unauthorized"}
        "413":
          x-addition: true
          description: The body has too many bytes or values.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TooLarge"}
        "429":
          x-addition: true
          description: Too many plans are running.
          headers:
            Retry-After: {$ref: "#/components/headers/RetryAfter"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TooManyPlans"}
        "503":
          x-addition: true
          description: The gateway is stopping, or can remember no more idempotency keys.
          headers:
            Retry-After: {$ref: "#/components/headers/RetryAfter"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unavailable"}

  /health:
    get:
      operationId: health
      summary: Say how the gateway is set up, and whether it can plan
      responses:
        "200":
          description: The status is 200 even when `ready` is false.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
    head:
      operationId: alive
      summary: Say that the gateway is listening
      responses:
        "200": {description: It is.}

  /catalogs/skills:
    get:
      x-addition: true
      operationId: skills
      summary: Show the skill index of the live catalogs
      security: [{token: []}]
      responses:
        "200":
          description: The status is 200 even when no connection is usable.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/SkillCatalog"}
        "401":
          description: The token is missing or wrong.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unauthorized"}

  /catalogs/automations:
    get:
      x-addition: true
      operationId: automations
      summary: Show the automation index of the live catalogs
      security: [{token: []}]
      responses:
        "200":
          description: The status is 200 even when no connection is usable.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AutomationCatalog"}
        "401":
          description: The token is missing or wrong.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unauthorized"}

  /.well-known/did.json:
    get:
      operationId: identity
      summary: Give the key that the gateway signs its calls with
      responses:
        "200":
          description: Its DID document.
          content:
            application/did+json:
              schema: {$ref: "#/components/schemas/DidDocument"}
        "404":
          description: It has no identity.
          content:
            text/plain: {}
    head:
      operationId: hasIdentity
      summary: Say whether the gateway has an identity
      responses:
        "200": {description: It has one.}
        "404": {description: It has none.}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  headers:
    RetryAfter:
      description: The seconds to wait before trying again.
      required: true
      schema: {type: integer}

  schemas:
    # The request

    PlanRequest:
      description: Unknown keys are ignored. An optional field may be left out, but may not be null.
      type: object
      required: [question]
      properties:
        question: {type: string, minLength: 1}
        session_id: {type: string, description: "The caller's own id, echoed as `external_session_id`."}
        history:
          description: Earlier turns, oldest first.
          type: array
          items: {$ref: "#/components/schemas/Turn"}
        prior_summary: {type: string, description: "The `summary` of the last `compaction-summary`."}
        prior_task_ids:
          description: Agent name to the id of a task that calls to it refer to.
          type: object
          additionalProperties: {type: string}
        preferences:
          type: object
          properties:
            timeout_ms: {type: integer, minimum: 1000, maximum: 21600000, default: 1800000}
            max_steps: {type: integer, minimum: 1, description: The most LLM calls.}
            max_hops: {type: integer, minimum: 1}
            response_format: {type: string}
        agents:
          type: array
          items: {$ref: "#/components/schemas/Agent"}
        resume:
          x-addition: true
          description: Agent name to the pause that this request continues.
          type: object
          maxProperties: 64
          additionalProperties:
            type: object
            required: [from]
            properties:
              from: {$ref: "#/components/schemas/Resume"}
              payment: {type: object, description: A signed x402 payload.}

    Turn:
      type: object
      required: [role, parts]
      properties:
        role: {enum: [user, assistant]}
        parts:
          type: array
          minItems: 1
          items:
            type: object
            required: [type, text]
            properties:
              type: {const: text}
              text: {type: string}

    Agent:
      type: object
      required: [name, endpoint]
      properties:
        name: {type: string}
        endpoint: {type: string, format: uri}
        auth: {$ref: "#/components/schemas/Auth"}
        trust:
          type: object
          properties:
            verifyDID: {type: boolean, description: Whether to check the signatures of its artifacts.}
            pinnedDID: {type: string, description: The DID that it must have.}
            pinnedKey: {x-addition: true, type: string, description: "The public key that it must have, in base58."}
            requireSignature: {x-addition: true, type: boolean, description: Whether an answer that is not wholly signed fails the task.}
        skills:
          description: Each becomes a tool.
          type: array
          items:
            type: object
            required: [id]
            properties:
              id: {type: string}
              description: {type: string}
              inputSchema: {description: A JSON Schema for the tool's arguments.}
              outputModes: {type: array, items: {type: string}}
              tags: {type: array, items: {type: string}}

    Auth:
      description: How the gateway proves itself to the agent.
      type: object
      oneOf:
        - required: [type]
          properties:
            type: {const: none}
        - required: [type, token]
          properties:
            type: {const: bearer}
            token: {type: string}
        - required: [type, envVar]
          properties:
            type: {const: bearer_env}
            envVar: {type: string, description: The gateway's variable that holds the token.}
        - required: [type]
          properties:
            type: {const: did_signed}
            tokenEnvVar: {type: string, description: "Likewise. Without it, the token comes from Hydra."}

    # Frames

    SessionFrame:
      type: object
      required: [session_id, external_session_id, created]
      properties:
        session_id: {type: string}
        external_session_id: {type: [string, "null"]}
        created: {type: boolean, description: "False for a repeat, which gets the first run's id."}

    DuplicateFrame:
      description: The request repeats an earlier one, and does not run.
      type: object
      required: [session_id, in_flight]
      properties:
        session_id: {type: string}
        in_flight: {type: boolean, description: Whether the earlier one is still running.}
        message: {type: string}

    CompactionSummaryFrame:
      description: |
        The history was too long, and its older turns were summarised. Drop the first
        `messages_compacted` turns, and send `summary` as the next `prior_summary`.
      type: object
      required: [session_id, summary]
      properties:
        session_id: {type: string}
        summary: {type: string}
        tokens_before: {$ref: "#/components/schemas/Count"}
        tokens_after: {$ref: "#/components/schemas/Count"}
        messages_compacted: {$ref: "#/components/schemas/Count"}

    PlanFrame:
      type: object
      required: [plan_id, session_id]
      properties:
        plan_id: {type: string}
        session_id: {type: string}

    TextDeltaFrame:
      description: A piece of the answer. The pieces of one LLM reply share a `part_id`.
      type: object
      required: [session_id, part_id, delta]
      properties:
        session_id: {type: string}
        part_id: {type: string}
        delta: {type: string}

    Call:
      description: Which tool call a frame is about.
      type: object
      required: [task_id, agent, agent_did, agent_did_source]
      properties:
        task_id:
          description: |
            The LLM's id for the call. In the reference gateway it may also be `slash_N`, for a slash
            name, or `PARENT_ID/CALL_ID`, for a call inside a delegation.
          type: string
        parent_task_id: {x-addition: true, type: string, description: The delegation that made the call.}
        agent: {type: string, description: "An agent's name, or a local tool's: `load_recipe`, `load` or `delegate`."}
        agent_did: {type: [string, "null"]}
        agent_did_source: {enum: [pinned, observed, null]}

    TaskStartedFrame:
      $ref: "#/components/schemas/Call"
      required: [skill, input]
      properties:
        skill: {type: string}
        input: {type: object, description: The LLM's arguments.}

    TaskArtifactFrame:
      $ref: "#/components/schemas/Call"
      required: [content]
      properties:
        content: {type: string, description: "The tool's result, as the LLM reads it."}
        title: {type: string}
        signatures: {$ref: "#/components/schemas/Signatures"}

    TaskFinishedFrame:
      $ref: "#/components/schemas/Call"
      required: [state]
      properties:
        state:
          anyOf:
            - enum: [completed, failed]
            - $ref: "#/components/schemas/PauseState"
        error: {type: string, description: Why it failed.}
        signatures: {$ref: "#/components/schemas/Signatures"}
        warning: {x-addition: true, type: string, description: Something amiss that did not fail the call.}
        a2a_state: {x-addition: true, type: string, description: The state that the agent reported.}
        remote_task_id: {x-addition: true, type: string, description: The agent's id for the task.}
        payment: {$ref: "#/components/schemas/Payment"}
        resume: {$ref: "#/components/schemas/Resume"}

    FinalFrame:
      type: object
      required: [session_id, stop_reason]
      properties:
        session_id: {type: string}
        stop_reason: {enum: [stop, length, tool-calls, content-filter, error]}
        usage: {$ref: "#/components/schemas/Usage"}
        paused: {$ref: "#/components/schemas/Paused"}

    ErrorFrame:
      description: The plan failed. A tool call that fails does not end a plan.
      type: object
      required: [message]
      properties:
        message: {type: string}
        code: {x-addition: true, type: integer, description: -32040 when the deadline has passed.}
        data:
          x-addition: true
          type: object
          properties:
            reason: {type: string, examples: [deadline]}
        paused: {$ref: "#/components/schemas/Paused"}
        usage:
          x-addition: true
          $ref: "#/components/schemas/Usage"

    DoneFrame:
      type: object
      properties: {}

    Usage:
      description: The tokens that the plan has used.
      type: object
      properties:
        inputTokens: {$ref: "#/components/schemas/Count"}
        outputTokens: {$ref: "#/components/schemas/Count"}
        totalTokens: {$ref: "#/components/schemas/Count"}
        cachedInputTokens: {$ref: "#/components/schemas/Count"}

    Count: {type: integer, minimum: 0}

    Signatures:
      description: What came of checking the artifacts' signatures; null if they were not checked.
      type: [object, "null"]
      properties:
        ok: {type: boolean, description: "False only if the check failed the call, so true for an unsigned answer too."}
        signed: {$ref: "#/components/schemas/Count"}
        verified: {$ref: "#/components/schemas/Count"}
        unsigned: {$ref: "#/components/schemas/Count"}

    # Pauses

    PauseState:
      x-addition: true
      enum: [payment-required, input-required, auth-required, trust-verification-required]

    Paused:
      x-addition: true
      description: The calls that wait to be resumed.
      type: array
      items:
        type: object
        required: [task_id, agent, state]
        properties:
          task_id: {type: string}
          agent: {type: string}
          state: {$ref: "#/components/schemas/PauseState"}

    Payment:
      x-addition: true
      description: What the agent asks for, or what became of a payment.
      type: object
      properties:
        form: {enum: [state, a2a-x402, http-402, unsupported]}
        prompt: {type: string}
        required: {description: "The agent's terms, unchanged."}
        outcome: {enum: [settled, accepted, refused, not-sent, unknown]}
        receipts: {type: array, description: "The agent's receipts, unchanged."}

    Resume:
      x-addition: true
      description: Send it back unchanged to continue the call. Its other members are private.
      type: object
      required: [version]
      properties:
        version: {type: integer, minimum: 1}
      additionalProperties: true

    # Refusals

    InvalidRequest:
      type: object
      required: [error]
      properties:
        error: {const: invalid_request}
        detail: {type: string}
        issues:
          type: array
          items:
            type: object
            required: [path, message]
            properties:
              path: {type: string, examples: [agents.0.endpoint]}
              message: {type: string}

    Unauthorized:
      type: object
      required: [error]
      properties:
        error: {const: unauthorized}

    TooLarge:
      x-addition: true
      type: object
      required: [error, detail]
      properties:
        error: {const: payload_too_large}
        detail: {type: string}

    TooManyPlans:
      x-addition: true
      type: object
      required: [error, detail]
      properties:
        error: {const: too_many_plans}
        detail: {type: string}

    Unavailable:
      x-addition: true
      type: object
      required: [error, detail]
      properties:
        error: {enum: [shutting_down, too_many_keys]}
        detail: {type: string}

    # Live catalogs

    LiveCatalog:
      x-addition: true
      type: object
      required: [available, connection, omitted]
      properties:
        available: {type: boolean, description: Whether any connection gave a usable index.}
        connection: {type: [integer, "null"], description: "Which of the enabled ones did, from 0."}
        omitted: {$ref: "#/components/schemas/Count"}
        error: {type: string, description: Why none is available.}

    SkillCatalog:
      x-addition: true
      $ref: "#/components/schemas/LiveCatalog"
      required: [skills]
      properties:
        skills:
          type: array
          items:
            type: object
            required: [name, description, url]
            properties:
              name: {type: string}
              description: {type: string}
              type: {const: skill-md}
              url: {type: string}
              title: {type: string}
              marketplaceName: {type: string}
              pluginName: {type: string}
              capability: {type: string}

    AutomationCatalog:
      x-addition: true
      $ref: "#/components/schemas/LiveCatalog"
      required: [fetchedAt, total, automations]
      properties:
        fetchedAt: {type: [integer, "null"], description: "The server's time, in epoch milliseconds."}
        total: {$ref: "#/components/schemas/Count"}
        automations:
          description: The entries as the server sent them.
          type: array
          items:
            type: object
            required: [id, name, state, schedule]

    # The gateway itself

    Health:
      type: object
      required: [version, health, runtime, application, system, status, ready, uptime_seconds]
      properties:
        version: {type: string}
        health: {enum: [healthy, degraded, unhealthy]}
        runtime:
          type: object
          required: [storage_backend, bus_backend, planner, recipe_count, did_signing_enabled, hydra_integrated]
          properties:
            storage_backend: {const: stateless}
            bus_backend: {type: string}
            planner:
              type: object
              required: [model, provider, model_id, temperature, top_p, max_steps]
              properties:
                model: {type: [string, "null"]}
                provider: {type: [string, "null"]}
                model_id: {type: [string, "null"]}
                temperature: {type: [number, "null"]}
                top_p: {type: [number, "null"]}
                max_steps: {type: [integer, "null"]}
            recipe_count: {$ref: "#/components/schemas/Count"}
            did_signing_enabled: {type: boolean}
            hydra_integrated: {type: boolean}
        application:
          type: object
          required: [name, session_mode, gateway_did, gateway_id, author]
          properties:
            name: {type: string}
            session_mode: {const: stateless}
            gateway_did: {type: [string, "null"]}
            gateway_id: {type: [string, "null"]}
            author: {type: [string, "null"]}
        system:
          type: object
          required: [node_version, platform, architecture, environment]
          properties:
            node_version: {type: [string, "null"], description: Null for a gateway that does not run on Node.}
            platform: {type: string}
            architecture: {type: string}
            environment: {type: string}
        status: {enum: [ok, error]}
        ready: {type: boolean, description: "False with no model to plan with, and while it stops."}
        uptime_seconds: {type: number, minimum: 0}

    DidDocument:
      type: object
      required: ["@context", id, authentication]
      properties:
        "@context": {type: array, items: {type: string}}
        id: {type: string, pattern: "^did:"}
        authentication:
          type: array
          minItems: 1
          items:
            type: object
            required: [id, type, controller, publicKeyBase58]
            properties:
              id: {type: string}
              type: {const: Ed25519VerificationKey2020}
              controller: {type: string}
              publicKeyBase58: {type: string}
