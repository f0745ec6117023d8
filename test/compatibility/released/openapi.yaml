components:
  schemas:
    Activity:
      additionalProperties: false
      properties:
        intervalMs: {type: integer}
        now:
          additionalProperties: false
          properties: {queued: {type: integer}, running: {type: integer}, waiting: {type: integer}}
          required: [queued, running, waiting]
          type: object
        points:
          items:
            additionalProperties: false
            properties:
              at: {format: date-time, pattern: sha256:c76bd095, type: string}
              backlog: {type: integer}
              cancelled: {type: integer}
              failed: {type: integer}
              longestWaitMs: {nullable: true, type: number}
              meanWaitMs: {nullable: true, type: number}
              starts: {type: integer}
              succeeded: {type: integer}
              tokens: {type: integer}
              usd: {type: number}
            required: [at, succeeded, failed, cancelled, starts, meanWaitMs, longestWaitMs, backlog, tokens, usd]
            type: object
          type: array
      required: [intervalMs, points, now]
      type: object
    Agent:
      additionalProperties: false
      properties:
        backlog: {type: integer}
        capabilities: {items: {type: string}, type: array}
        description: {type: string}
        handlers:
          additionalProperties: false
          properties: {bid: {type: boolean}, lead: {type: boolean}, on: {items: {maxLength: 200, type: string}, maxItems: 100, type: array}, run: {type: boolean}}
          required: [run, on, bid, lead]
          type: object
        image: {nullable: true, type: string}
        input: {additionalProperties: {}, nullable: true, type: object}
        isolation: {enum: [none, process, namespaces, pod], nullable: true, type: string}
        mode: {enum: [persistent, dynamic], type: string}
        name: {type: string}
        output: {additionalProperties: {}, nullable: true, type: object}
        persona: {nullable: true, type: string}
        running: {type: integer}
        slots: {type: integer}
        status: {enum: [online, offline, paused], type: string}
        version: {type: integer}
        workers: {type: integer}
      required: [name, description, mode, capabilities, version, image, isolation, handlers, persona, status, input, output, workers, slots, running, backlog]
      type: object
    Approval:
      additionalProperties: false
      properties:
        agent: {type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        data: {}
        expiresAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        name: {type: string}
        rootId: {type: string}
        summary: {type: string}
        taskId: {type: string}
      required: [id, taskId, rootId, agent, name, summary, data, createdAt, expiresAt]
      type: object
    Artifact:
      additionalProperties: false
      properties: {contentType: {type: string}, createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}, name: {type: string}, size: {type: integer}}
      required: [name, size, contentType, createdAt]
      type: object
    Attempt:
      additionalProperties: false
      properties:
        attempt: {type: integer}
        cpuMs: {nullable: true, type: number}
        error: {allOf: [{$ref: "#/components/schemas/TaskError"}], nullable: true}
        finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        memoryBytes: {nullable: true, type: number}
        mode: {enum: [persistent, dynamic], type: string}
        outcome: {enum: [succeeded, parked, failed, cancelled, lost, released], nullable: true, type: string}
        routing: {type: string}
        startedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        version: {type: integer}
        workerId: {type: string}
        workerName: {type: string}
      required: [attempt, workerId, workerName, mode, version, routing, outcome, error, cpuMs, memoryBytes, startedAt, finishedAt]
      type: object
    AttemptResult:
      additionalProperties: false
      properties:
        error: {anyOf: [{type: string}, {additionalProperties: {}, properties: {message: {type: string}}, required: [message], type: object}]}
        output: {}
        retryable: {default: true, type: boolean}
      type: object
    Attention:
      additionalProperties: false
      properties:
        agents:
          items:
            additionalProperties: false
            properties: {backlog: {type: integer}, name: {type: string}, status: {enum: [offline, paused], type: string}}
            required: [name, status, backlog]
            type: object
          type: array
        approvals:
          additionalProperties: false
          properties: {count: {type: integer}, oldestAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}}
          required: [count, oldestAt]
          type: object
        budgets:
          items:
            additionalProperties: false
            properties:
              agent: {type: string}
              onExhausted: {enum: [pause, fail], type: string}
              paused: {type: integer}
              period: {enum: [day, month], type: string}
              reserved: {additionalProperties: false, properties: {tokens: {type: integer}, usd: {type: number}}, required: [usd, tokens], type: object}
              spent: {$ref: "#/components/schemas/ModelUsage"}
              taskId: {type: string}
              tokens: {nullable: true, type: integer}
              usd: {nullable: true, type: number}
            required: [usd, tokens, onExhausted, spent, reserved, paused]
            type: object
          type: array
        failures:
          items:
            additionalProperties: false
            properties:
              agent: {type: string}
              code:
                enum: [agent_error, invalid_input, invalid_output, too_large, timeout, deadline, out_of_memory, worker_lost, cancelled, child_failed, step_conflict, budget_exhausted, no_model, model_error, launch_failed]
                type: string
              count: {type: integer}
              failedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
              message: {type: string}
              taskId: {type: string}
            required: [agent, code, message, count, taskId, failedAt]
            type: object
          type: array
        moreFailures: {type: boolean}
      required: [approvals, budgets, agents, failures, moreFailures]
      type: object
    AuditEntry:
      additionalProperties: false
      properties:
        action: {type: string}
        actor: {type: string}
        at: {format: date-time, pattern: sha256:c76bd095, type: string}
        details: {additionalProperties: {}, type: object}
        id: {type: string}
        keyId: {nullable: true, type: string}
        target: {type: string}
        tenant: {nullable: true, type: string}
      required: [id, at, actor, keyId, action, target, tenant, details]
      type: object
    BatchRequest:
      additionalProperties: false
      properties:
        tasks:
          items:
            additionalProperties: false
            properties:
              agent: {maxLength: 200, minLength: 1, type: string}
              allocation: {enum: [auction], type: string}
              budget:
                additionalProperties: false
                properties:
                  depth: {maximum: 1000, minimum: 0, type: integer}
                  onExhausted: {enum: [pause, fail], type: string}
                  tasks: {maximum: 2147483647, minimum: 1, type: integer}
                  tokens: {minimum: 0, type: integer}
                  usd: {maximum: 1000000, minimum: 0, type: number}
                type: object
              cluster: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
              deadline: {anyOf: [{type: number}, {type: string}]}
              delay: {anyOf: [{type: number}, {type: string}]}
              goal: {pattern: \S, type: string}
              idempotencyKey: {maxLength: 255, minLength: 1, type: string}
              input: {}
              labels: {additionalProperties: {maxLength: 256, type: string}, type: object}
              limit:
                additionalProperties: false
                properties: {key: {maxLength: 200, minLength: 1, type: string}, max: {maximum: 100000, minimum: 1, type: integer}, per: {anyOf: [{type: number}, {type: string}]}}
                required: [key, max]
                type: object
              needs: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 32, minItems: 1, type: array}
              priority: {maximum: 10, minimum: -10, type: integer}
              retry: {additionalProperties: false, properties: {attempts: {maximum: 1000, minimum: 1, type: integer}, backoff: {anyOf: [{type: number}, {type: string}]}}, type: object}
              subject: {maxLength: 200, minLength: 1, type: string}
              tenant: {maxLength: 128, minLength: 1, type: string}
              thread: {maxLength: 200, minLength: 1, type: string}
              timeout: {anyOf: [{type: number}, {type: string}]}
              webhook: {format: uri, maxLength: 2048, type: string}
            type: object
          maxItems: 1000
          type: array
      required: [tasks]
      type: object
    BoardEntry:
      additionalProperties: false
      properties: {from: {type: string}, key: {type: string}, updatedAt: {format: date-time, pattern: sha256:c76bd095, type: string}, value: {}, version: {type: integer}}
      required: [key, value, version, from, updatedAt]
      type: object
    BoardRequest: {additionalProperties: false, properties: {tenant: {maxLength: 128, minLength: 1, type: string}, value: {}}, required: [value], type: object}
    BudgetChange:
      additionalProperties: false
      properties:
        onExhausted: {enum: [pause, fail], type: string}
        tokens: {minimum: 0, nullable: true, type: integer}
        usd: {maximum: 1000000, minimum: 0, nullable: true, type: number}
      type: object
    BudgetStatus:
      additionalProperties: false
      properties:
        onExhausted: {enum: [pause, fail], type: string}
        reserved: {additionalProperties: false, properties: {tokens: {type: integer}, usd: {type: number}}, required: [usd, tokens], type: object}
        spent: {$ref: "#/components/schemas/ModelUsage"}
        tokens: {nullable: true, type: integer}
        usd: {nullable: true, type: number}
      required: [usd, tokens, onExhausted, spent, reserved]
      type: object
    BulkRequest:
      additionalProperties: false
      properties:
        filter:
          additionalProperties: false
          properties:
            agent: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
            label: {items: {maxLength: 320, pattern: "^[^=:]+[=:]", type: string}, type: array}
            parentId: {format: uuid, pattern: sha256:e6585b2b, type: string}
            rootId: {format: uuid, pattern: sha256:e6585b2b, type: string}
            roots: {enum: [true, "true"]}
            state: {items: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}, type: array}
            tenant: {maxLength: 128, minLength: 1, type: string}
          type: object
      required: [filter]
      type: object
    Channel:
      additionalProperties: false
      properties:
        members: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 1000, nullable: true, type: array}
        name: {type: string}
        seq: {type: integer}
        subscribers: {items: {type: string}, type: array}
      required: [members, name, seq, subscribers]
      type: object
    ChannelMessage:
      additionalProperties: false
      properties:
        channel: {type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        data: {}
        from: {type: string}
        id: {type: string}
        seq: {type: integer}
      required: [id, channel, seq, from, data, createdAt]
      type: object
    ChannelRequest:
      additionalProperties: false
      properties: {members: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 1000, nullable: true, type: array}}
      required: [members]
      type: object
    ChatRequest:
      additionalProperties: false
      properties:
        maxTokens: {minimum: 1, type: integer}
        messages:
          items:
            oneOf:
              - {additionalProperties: false, properties: {content: {type: string}, role: {enum: [system, user], type: string}}, required: [role, content], type: object}
              - additionalProperties: false
                properties:
                  content: {type: string}
                  reasoning: {type: string}
                  role: {enum: [assistant], type: string}
                  toolCalls:
                    items: {additionalProperties: false, properties: {arguments: {type: string}, id: {type: string}, name: {type: string}}, required: [id, name, arguments], type: object}
                    type: array
                required: [role, content]
                type: object
              - additionalProperties: false
                properties: {content: {type: string}, isError: {type: boolean}, name: {type: string}, role: {enum: [tool], type: string}, toolCallId: {type: string}}
                required: [role, toolCallId, name, content]
                type: object
          minItems: 1
          type: array
        model: {maxLength: 200, minLength: 1, type: string}
        schema: {additionalProperties: {}, type: object}
        stream: {type: boolean}
        system: {type: string}
        temperature: {maximum: 2, minimum: 0, type: number}
        tools:
          items:
            additionalProperties: false
            properties: {description: {type: string}, input: {additionalProperties: {}, type: object}, name: {type: string}}
            required: [name, description, input]
            type: object
          type: array
      required: [messages]
      type: object
    Claim:
      additionalProperties: false
      properties: {agent: {type: string}, key: {type: string}, state: {enum: [held, done], type: string}, taskId: {type: string}}
      required: [key, taskId, agent, state]
      type: object
    CurrentAttempt:
      additionalProperties: false
      properties:
        input: {}
        inputs: {additionalProperties: {}, type: object}
        task:
          additionalProperties: false
          properties:
            agent: {type: string}
            attempt: {type: integer}
            id: {type: string}
            labels: {additionalProperties: {type: string}, type: object}
            mode: {enum: [persistent, dynamic], type: string}
            parentId: {nullable: true, type: string}
            rootId: {type: string}
            subject: {type: string}
            tenant: {type: string}
            thread: {type: string}
            traceId: {type: string}
          required: [id, attempt, agent, mode, tenant, labels, rootId, parentId, traceId]
          type: object
      required: [task, input]
      type: object
    Decision: {additionalProperties: false, properties: {approved: {type: boolean}, comment: {maxLength: 16384, type: string}, data: {}}, required: [approved], type: object}
    DocumentRequest:
      additionalProperties: false
      properties:
        importance: {default: 0.5, maximum: 1, minimum: 0, type: number}
        source: {maxLength: 500, minLength: 1, type: string}
        subject: {maxLength: 200, minLength: 1, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        text: {pattern: \S, type: string}
      required: [source, text]
      type: object
    Erasure:
      additionalProperties: false
      properties: {auditTarget: {type: string}, memories: {type: integer}, messages: {type: integer}, schedules: {type: integer}, tasks: {type: integer}}
      required: [tasks, messages, memories, schedules, auditTarget]
      type: object
    ForgetRequest:
      additionalProperties: false
      properties:
        id: {format: uuid, pattern: sha256:e6585b2b, type: string}
        ids: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, type: array}
        kind: {enum: [fact, observation, summary, message, document], type: string}
        source: {maxLength: 500, minLength: 1, type: string}
        subject: {maxLength: 200, minLength: 1, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        thread: {maxLength: 200, minLength: 1, type: string}
      type: object
    ForkRequest: {additionalProperties: false, properties: {fromStep: {maxLength: 200, minLength: 1, type: string}, input: {}}, type: object}
    GraphRequest:
      additionalProperties: false
      properties:
        budget:
          additionalProperties: false
          properties:
            depth: {maximum: 1000, minimum: 0, type: integer}
            onExhausted: {enum: [pause, fail], type: string}
            tasks: {maximum: 2147483647, minimum: 1, type: integer}
            tokens: {minimum: 0, type: integer}
            usd: {maximum: 1000000, minimum: 0, type: number}
          type: object
        cluster: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
        deadline: {anyOf: [{type: number}, {type: string}]}
        labels: {additionalProperties: {maxLength: 256, type: string}, type: object}
        priority: {maximum: 10, minimum: -10, type: integer}
        subject: {maxLength: 200, minLength: 1, type: string}
        tasks:
          additionalProperties:
            additionalProperties: false
            properties:
              after: {items: {maxLength: 200, minLength: 1, type: string}, type: array}
              agent: {maxLength: 200, minLength: 1, type: string}
              allocation: {enum: [auction], type: string}
              budget:
                additionalProperties: false
                properties:
                  depth: {maximum: 1000, minimum: 0, type: integer}
                  onExhausted: {enum: [pause, fail], type: string}
                  tasks: {maximum: 2147483647, minimum: 1, type: integer}
                  tokens: {minimum: 0, type: integer}
                  usd: {maximum: 1000000, minimum: 0, type: number}
                type: object
              cluster: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
              deadline: {anyOf: [{type: number}, {type: string}]}
              delay: {anyOf: [{type: number}, {type: string}]}
              goal: {pattern: \S, type: string}
              input: {}
              labels: {additionalProperties: {maxLength: 256, type: string}, type: object}
              limit:
                additionalProperties: false
                properties: {key: {maxLength: 200, minLength: 1, type: string}, max: {maximum: 100000, minimum: 1, type: integer}, per: {anyOf: [{type: number}, {type: string}]}}
                required: [key, max]
                type: object
              needs: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 32, minItems: 1, type: array}
              priority: {maximum: 10, minimum: -10, type: integer}
              retry: {additionalProperties: false, properties: {attempts: {maximum: 1000, minimum: 1, type: integer}, backoff: {anyOf: [{type: number}, {type: string}]}}, type: object}
              subject: {maxLength: 200, minLength: 1, type: string}
              tenant: {maxLength: 128, minLength: 1, type: string}
              thread: {maxLength: 200, minLength: 1, type: string}
              timeout: {anyOf: [{type: number}, {type: string}]}
              webhook: {not: {}}
            type: object
          type: object
        tenant: {maxLength: 128, minLength: 1, type: string}
        webhook: {format: uri, maxLength: 2048, type: string}
      required: [tasks]
      type: object
    Identity:
      additionalProperties: false
      properties:
        agents: {items: {type: string}, nullable: true, type: array}
        name: {type: string}
        room: {nullable: true, type: string}
        scopes: {items: {enum: [submit, read, approve, worker, metrics, admin], type: string}, type: array}
        task: {nullable: true, type: string}
        tenant: {nullable: true, type: string}
      required: [name, scopes, tenant, agents, task, room]
      type: object
    ImageAgent:
      additionalProperties: false
      properties:
        allow:
          additionalProperties: false
          properties:
            agents: {default: [], items: {anyOf: [{enum: ["*"], type: string}, {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}]}, maxItems: 1000, type: array}
            board: {default: [], items: {maxLength: 200, type: string}, maxItems: 1000, type: array}
            channels: {default: [], items: {maxLength: 200, type: string}, maxItems: 1000, type: array}
            knowledge: {default: false, type: boolean}
            models: {default: [], items: {maxLength: 200, minLength: 1, type: string}, maxItems: 1000, type: array}
          type: object
        capabilities: {default: [], items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 100, type: array}
        command: {items: {maxLength: 16384, type: string}, maxItems: 100, minItems: 1, type: array}
        concurrency: {default: 10, maximum: 10000, minimum: 1, type: integer}
        deadline: {anyOf: [{type: number}, {type: string}]}
        description: {default: "", maxLength: 4000, type: string}
        image: {pattern: "^[A-Za-z0-9][\\w.:/@+-]{0,511}$", type: string}
        input: {additionalProperties: {}, type: object}
        memory:
          additionalProperties: false
          properties:
            halfLife: {anyOf: [{type: number}, {type: string}]}
            knowledge: {default: true, type: boolean}
            max: {default: 200000, maximum: 1000000, minimum: 1, type: integer}
            model: {maxLength: 200, minLength: 1, type: string}
            recall: {default: 10, maximum: 100, minimum: 0, type: integer}
            summarizeEvery: {default: 5, maximum: 200, minimum: 0, type: integer}
            window: {default: 10, maximum: 200, minimum: 0, type: integer}
          type: object
        mode: {enum: [dynamic], type: string}
        name: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
        output: {additionalProperties: {}, type: object}
        retry: {additionalProperties: false, properties: {attempts: {maximum: 1000, minimum: 1, type: integer}, backoff: {anyOf: [{type: number}, {type: string}]}}, type: object}
        sandbox:
          additionalProperties: false
          properties:
            cpu: {exclusiveMinimum: true, minimum: 0, type: number}
            env: {items: {pattern: ^\w+$, type: string}, type: array}
            memory: {anyOf: [{type: number}, {pattern: "^[\\d.]+ *([kmg]i?b?)?$", type: string}]}
            network: {type: boolean}
            required: {type: boolean}
          type: object
        secret: {pattern: "^[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?$", type: string}
        timeout: {anyOf: [{type: number}, {type: string}]}
        version: {default: 1, maximum: 2147483647, minimum: 1, type: integer}
      required: [image]
      type: object
    Key:
      additionalProperties: false
      properties:
        agents: {items: {type: string}, nullable: true, type: array}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        expiresAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        name: {type: string}
        rate: {type: integer}
        room: {nullable: true, type: string}
        scopes: {items: {enum: [submit, read, approve, worker, metrics, admin], type: string}, type: array}
        task: {nullable: true, type: string}
        tenant: {nullable: true, type: string}
      required: [name, scopes, tenant, agents, task, room, id, rate, expiresAt, createdAt]
      type: object
    KeyRequest:
      additionalProperties: false
      properties:
        agents: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 1000, minItems: 1, type: array}
        expiresIn: {anyOf: [{type: number}, {type: string}]}
        name: {maxLength: 100, minLength: 1, type: string}
        rate: {default: 1000, maximum: 100000, minimum: 1, type: integer}
        room: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
        scopes: {items: {enum: [submit, read, approve, worker, metrics, admin], type: string}, maxItems: 6, minItems: 1, type: array}
        task: {format: uuid, pattern: sha256:e6585b2b, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
      required: [name, scopes]
      type: object
    Logs:
      additionalProperties: false
      properties:
        cursor: {type: string}
        items:
          items:
            additionalProperties: false
            properties:
              at: {format: date-time, pattern: sha256:c76bd095, type: string}
              attempt: {type: integer}
              data: {additionalProperties: {}, properties: {}, type: object}
              id: {type: string}
              taskId: {type: string}
              type: {enum: [log, text, reset, progress], type: string}
            required: [id, type, taskId, attempt, at, data]
            type: object
          type: array
        more: {type: boolean}
      required: [items, cursor, more]
      type: object
    Memory:
      additionalProperties: false
      properties:
        agent: {type: string}
        content: {type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        importance: {type: number}
        kind: {enum: [fact, observation, summary, message, document], type: string}
        madeFrom: {items: {type: string}, type: array}
        recalledAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        role: {enum: [user, assistant], nullable: true, type: string}
        source: {nullable: true, type: string}
        subject: {nullable: true, type: string}
        taskId: {nullable: true, type: string}
        thread: {nullable: true, type: string}
      required: [id, agent, kind, content, importance, subject, thread, role, source, taskId, madeFrom, createdAt, recalledAt]
      type: object
    MemoryBatchRequest:
      additionalProperties: false
      properties:
        memories:
          items:
            additionalProperties: false
            properties:
              agent: {type: string}
              content: {maxLength: 16384, pattern: \S, type: string}
              createdAt: {format: date-time, pattern: sha256:321baefb, type: string}
              id: {format: uuid, pattern: sha256:e6585b2b, type: string}
              importance: {default: 0.5, maximum: 1, minimum: 0, type: number}
              kind: {default: fact, enum: [fact, observation, summary, message, document], type: string}
              madeFrom: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 10000, type: array}
              recalledAt: {format: date-time, pattern: sha256:321baefb, type: string}
              role: {enum: [user, assistant], nullable: true, type: string}
              source: {maxLength: 500, minLength: 1, nullable: true, type: string}
              subject: {maxLength: 200, minLength: 1, nullable: true, type: string}
              taskId: {format: uuid, nullable: true, pattern: sha256:e6585b2b, type: string}
              thread: {maxLength: 200, minLength: 1, nullable: true, type: string}
            required: [content]
            type: object
          maxItems: 1000
          type: array
        tenant: {maxLength: 128, minLength: 1, type: string}
      required: [memories]
      type: object
    MemoryRequest:
      additionalProperties: false
      properties:
        content: {maxLength: 16384, pattern: \S, type: string}
        createdAt: {format: date-time, pattern: sha256:321baefb, type: string}
        importance: {default: 0.5, maximum: 1, minimum: 0, type: number}
        kind: {default: fact, enum: [fact, observation, summary, message, document], type: string}
        role: {enum: [user, assistant], nullable: true, type: string}
        source: {maxLength: 500, minLength: 1, nullable: true, type: string}
        subject: {maxLength: 200, minLength: 1, nullable: true, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        thread: {maxLength: 200, minLength: 1, nullable: true, type: string}
      required: [content]
      type: object
    Model:
      additionalProperties: false
      properties: {contextWindow: {type: integer}, maxTokens: {type: integer}, name: {type: string}, provider: {type: string}, type: {enum: [chat, embedding], type: string}}
      required: [name, provider, contextWindow, maxTokens]
      type: object
    ModelUsage:
      additionalProperties: false
      properties: {inputTokens: {type: integer}, outputTokens: {type: integer}, usd: {type: number}}
      required: [inputTokens, outputTokens, usd]
      type: object
    NewKey:
      additionalProperties: false
      properties:
        agents: {items: {type: string}, nullable: true, type: array}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        expiresAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        key: {type: string}
        name: {type: string}
        rate: {type: integer}
        room: {nullable: true, type: string}
        scopes: {items: {enum: [submit, read, approve, worker, metrics, admin], type: string}, type: array}
        task: {nullable: true, type: string}
        tenant: {nullable: true, type: string}
      required: [name, scopes, tenant, agents, task, room, id, rate, expiresAt, createdAt, key]
      type: object
    Problem:
      additionalProperties: false
      properties:
        code:
          enum: [invalid_request, unauthorized, forbidden, budget_exhausted, not_found, conflict, precondition_failed, too_large, unknown_agent, invalid_input, idempotency_mismatch, rate_limited, backlog_full, internal, unavailable]
          type: string
        detail: {type: string}
        issues: {items: {additionalProperties: false, properties: {message: {type: string}, path: {type: string}}, required: [path, message], type: object}, type: array}
        status: {type: integer}
        title: {type: string}
        type: {type: string}
      required: [type, title, status, detail, code]
      type: object
    PublishRequest:
      additionalProperties: false
      properties: {data: {default: null}, subject: {maxLength: 200, minLength: 1, type: string}, tenant: {maxLength: 128, minLength: 1, type: string}}
      type: object
    Readiness:
      additionalProperties: false
      properties: {database: {enum: [up, down], type: string}, queue: {enum: [up, down], type: string}, status: {enum: [ready, degraded, unavailable], type: string}}
      required: [status, database, queue]
      type: object
    Reason:
      additionalProperties: false
      properties:
        approvalId: {type: string}
        code:
          enum: [no_worker, no_slot, no_queue, no_sandbox, paused, backoff, delayed, starting, version, thread, limit, children, after, sleep, signal, approval, budget]
          type: string
        message: {type: string}
        period: {enum: [day, month], type: string}
        signal: {type: string}
        taskId: {type: string}
      required: [code, message]
      type: object
    RecalledMemory:
      additionalProperties: false
      properties:
        agent: {type: string}
        content: {type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        importance: {type: number}
        kind: {enum: [fact, observation, summary, message, document], type: string}
        madeFrom: {items: {type: string}, type: array}
        recalledAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        role: {enum: [user, assistant], nullable: true, type: string}
        score: {type: number}
        source: {nullable: true, type: string}
        subject: {nullable: true, type: string}
        taskId: {nullable: true, type: string}
        thread: {nullable: true, type: string}
      required: [id, agent, kind, content, importance, subject, thread, role, source, taskId, madeFrom, createdAt, recalledAt, score]
      type: object
    Room:
      additionalProperties: false
      properties:
        alone: {type: boolean}
        budget: {additionalProperties: false, properties: {tokens: {minimum: 0, type: integer}, usd: {maximum: 1000000, minimum: 0, type: number}}, type: object}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        maxDelay: {type: number}
        name: {type: string}
        paused: {type: boolean}
        peopleCount: {type: integer}
        personas: {items: {type: string}, type: array}
        roundEvery: {nullable: true, type: number}
        seq: {type: integer}
        tenant: {type: string}
        topic: {type: string}
        triggers: {items: {additionalProperties: {}, type: object}, type: array}
      required: [name, tenant, personas, topic, roundEvery, alone, maxDelay, budget, triggers, paused, seq, peopleCount, createdAt]
      type: object
    RoomMessage:
      additionalProperties: false
      properties:
        agent: {nullable: true, type: string}
        clientId: {nullable: true, type: string}
        content: {type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        id: {type: string}
        role: {enum: [user, assistant, system], type: string}
        room: {type: string}
        sender: {type: string}
        seq: {type: integer}
      required: [id, room, seq, role, sender, agent, content, clientId, createdAt]
      type: object
    RoomPost:
      additionalProperties: false
      properties:
        clientId: {maxLength: 200, minLength: 1, type: string}
        content: {maxLength: 8000, pattern: "[^\\s\\p{Default_Ignorable_Code_Point}]", type: string}
        subject: {maxLength: 200, minLength: 1, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        username: {type: string}
      required: [content]
      type: object
    RoomRequest:
      additionalProperties: false
      properties:
        alone: {default: false, type: boolean}
        budget:
          additionalProperties: false
          default: {tokens: 1000000}
          properties: {tokens: {minimum: 0, type: integer}, usd: {maximum: 1000000, minimum: 0, type: number}}
          type: object
        maxDelay: {anyOf: [{type: number}, {type: string}]}
        personas: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 20, type: array}
        roundEvery: {anyOf: [{type: number}, {type: string}], nullable: true}
        tenant: {maxLength: 128, minLength: 1, type: string}
        topic: {default: "", maxLength: 8000, type: string}
        triggers:
          items:
            additionalProperties: false
            properties:
              publish: {maxLength: 200, type: string}
              sender: {maxLength: 80, minLength: 1, type: string}
              task:
                additionalProperties: false
                properties:
                  agent: {maxLength: 200, minLength: 1, type: string}
                  allocation: {enum: [auction], type: string}
                  budget:
                    additionalProperties: false
                    properties:
                      depth: {maximum: 1000, minimum: 0, type: integer}
                      onExhausted: {enum: [pause, fail], type: string}
                      tasks: {maximum: 2147483647, minimum: 1, type: integer}
                      tokens: {minimum: 0, type: integer}
                      usd: {maximum: 1000000, minimum: 0, type: number}
                    type: object
                  cluster: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
                  deadline: {anyOf: [{type: number}, {type: string}]}
                  delay: {anyOf: [{type: number}, {type: string}]}
                  goal: {pattern: \S, type: string}
                  input: {}
                  labels: {additionalProperties: {maxLength: 256, type: string}, type: object}
                  limit:
                    additionalProperties: false
                    properties: {key: {maxLength: 200, minLength: 1, type: string}, max: {maximum: 100000, minimum: 1, type: integer}, per: {anyOf: [{type: number}, {type: string}]}}
                    required: [key, max]
                    type: object
                  needs: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 32, minItems: 1, type: array}
                  priority: {maximum: 10, minimum: -10, type: integer}
                  retry: {additionalProperties: false, properties: {attempts: {maximum: 1000, minimum: 1, type: integer}, backoff: {anyOf: [{type: number}, {type: string}]}}, type: object}
                  subject: {maxLength: 200, minLength: 1, type: string}
                  thread: {maxLength: 200, minLength: 1, type: string}
                  timeout: {anyOf: [{type: number}, {type: string}]}
                  webhook: {format: uri, maxLength: 2048, type: string}
                type: object
              words: {items: {maxLength: 200, minLength: 1, type: string}, maxItems: 100, minItems: 1, type: array}
            required: [words]
            type: object
          maxItems: 100
          type: array
      required: [personas]
      type: object
    RoomStatus:
      additionalProperties: false
      properties:
        budget:
          additionalProperties: false
          properties:
            resetsAt: {format: date-time, pattern: sha256:c76bd095, type: string}
            spentTokens: {type: integer}
            spentUsd: {type: number}
            tokens: {nullable: true, type: integer}
            usd: {nullable: true, type: number}
          required: [usd, tokens, spentUsd, spentTokens, resetsAt]
          type: object
        notice: {nullable: true, type: string}
        paused: {type: boolean}
        people: {items: {type: string}, type: array}
        peopleCount: {type: integer}
        personas:
          items:
            additionalProperties: false
            properties:
              agent: {type: string}
              description: {type: string}
              focus: {type: string}
              goals: {items: {type: string}, type: array}
              mood: {type: string}
              name: {type: string}
              online: {type: boolean}
            required: [agent, name, description, online, mood, goals, focus]
            type: object
          type: array
        room: {type: string}
        seq: {type: integer}
        topic: {type: string}
        typing: {items: {type: string}, type: array}
      required: [room, topic, paused, seq, people, peopleCount, personas, typing, budget, notice]
      type: object
    Schedule:
      additionalProperties: false
      properties:
        catchUp: {enum: [none, one, all], type: string}
        cron: {nullable: true, type: string}
        every: {nullable: true, type: number}
        lastError: {nullable: true, type: string}
        lastTaskId: {nullable: true, type: string}
        name: {type: string}
        next: {items: {format: date-time, pattern: sha256:c76bd095, type: string}, type: array}
        overlap: {enum: [skip, queue, allow], type: string}
        task: {additionalProperties: {}, properties: {agent: {type: string}, goal: {type: string}, needs: {items: {type: string}, type: array}}, type: object}
        tenant: {type: string}
        timezone: {type: string}
      required: [name, tenant, cron, timezone, every, task, overlap, catchUp, next, lastTaskId, lastError]
      type: object
    ScheduleRequest:
      additionalProperties: false
      properties:
        catchUp: {default: one, enum: [none, one, all], type: string}
        cron: {maxLength: 200, minLength: 1, type: string}
        every: {anyOf: [{type: number}, {type: string}]}
        overlap: {default: allow, enum: [skip, queue, allow], type: string}
        task: {$ref: "#/components/schemas/TaskRequest"}
        tenant: {maxLength: 128, minLength: 1, type: string}
        timezone: {default: UTC, maxLength: 100, type: string}
      required: [task]
      type: object
    SearchRequest:
      additionalProperties: false
      properties:
        kinds: {items: {enum: [fact, observation, summary, message, document], type: string}, minItems: 1, type: array}
        knowledge: {type: boolean}
        limit: {default: 10, maximum: 100, minimum: 1, type: integer}
        query: {maxLength: 4096, type: string}
        refresh: {default: true, type: boolean}
        subject: {maxLength: 200, minLength: 1, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
      required: [query]
      type: object
    SecretStatus:
      additionalProperties: false
      properties:
        keyId: {type: string}
        message: {type: string}
        oldKeyIds: {items: {type: string}, type: array}
        progress:
          additionalProperties: false
          nullable: true
          properties: {pass: {type: integer}, reencrypted: {type: integer}, scanned: {type: integer}, total: {type: number}}
          required: [pass, scanned, total, reencrypted]
          type: object
        state: {enum: [settled, waiting_for_replicas, reencrypting, waiting_for_attempts, stuck], type: string}
      required: [state, message, keyId, oldKeyIds, progress]
      type: object
    Step:
      additionalProperties: false
      properties:
        attempt: {type: integer}
        error: {additionalProperties: {}, nullable: true, properties: {message: {type: string}}, required: [message], type: object}
        finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        kind: {enum: [step, sleep, signal, approval, budget, call, map, detach, ask, graph], type: string}
        name: {type: string}
        output: {}
        startedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        state: {enum: [waiting, succeeded, failed, partial, timed_out, abandoned], type: string}
      required: [name, kind, state, attempt, output, error, startedAt, finishedAt]
      type: object
    SubjectExport:
      additionalProperties: false
      properties:
        exportedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        memories: {items: {$ref: "#/components/schemas/Memory"}, type: array}
        messages: {items: {$ref: "#/components/schemas/ChannelMessage"}, type: array}
        schedules: {items: {additionalProperties: {}, properties: {name: {type: string}}, required: [name], type: object}, type: array}
        subject: {type: string}
        tasks:
          items:
            additionalProperties: false
            properties:
              agent: {type: string}
              approvals: {items: {additionalProperties: false, properties: {data: {}, name: {type: string}, summary: {type: string}}, required: [name, summary], type: object}, type: array}
              artifacts:
                items:
                  additionalProperties: false
                  properties:
                    base64: {type: string}
                    contentType: {type: string}
                    createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
                    name: {type: string}
                    size: {type: integer}
                  required: [name, size, contentType, createdAt, base64]
                  type: object
                type: array
              attempt: {type: integer}
              attempts: {items: {$ref: "#/components/schemas/Attempt"}, type: array}
              cluster: {nullable: true, type: string}
              createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
              error: {allOf: [{$ref: "#/components/schemas/TaskError"}], nullable: true}
              events:
                items:
                  additionalProperties: false
                  properties: {at: {format: date-time, pattern: sha256:c76bd095, type: string}, attempt: {type: integer}, data: {}, type: {type: string}}
                  required: [type, attempt, at, data]
                  type: object
                type: array
              finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
              handler: {enum: [run, on, bid, lead], type: string}
              id: {type: string}
              input: {}
              labels: {additionalProperties: {type: string}, type: object}
              mode: {enum: [persistent, dynamic], type: string}
              output: {}
              parentId: {nullable: true, type: string}
              priority: {type: integer}
              reason: {allOf: [{$ref: "#/components/schemas/Reason"}], nullable: true}
              rootId: {type: string}
              routing: {type: string}
              signals: {items: {additionalProperties: false, properties: {name: {type: string}, value: {}}, required: [name, value], type: object}, type: array}
              startedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
              state: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}
              step: {nullable: true, type: string}
              steps: {items: {$ref: "#/components/schemas/Step"}, type: array}
              subject: {nullable: true, type: string}
              tenant: {type: string}
              traceId: {type: string}
              usage: {allOf: [{$ref: "#/components/schemas/ModelUsage"}]}
            required: [id, state, reason, agent, mode, handler, cluster, routing, input, output, error, attempt, priority, labels, subject, parentId, step, rootId, tenant, traceId, usage, createdAt, startedAt, finishedAt, attempts, steps, approvals, signals, events, artifacts]
            type: object
          type: array
        tenant: {type: string}
      required: [subject, tenant, exportedAt, tasks, messages, memories, schedules]
      type: object
    Task:
      additionalProperties: false
      properties:
        agent: {type: string}
        attempt: {type: integer}
        cluster: {nullable: true, type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        error: {allOf: [{$ref: "#/components/schemas/TaskError"}], nullable: true}
        finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        handler: {enum: [run, on, bid, lead], type: string}
        id: {type: string}
        input: {}
        labels: {additionalProperties: {type: string}, type: object}
        mode: {enum: [persistent, dynamic], type: string}
        output: {}
        parentId: {nullable: true, type: string}
        priority: {type: integer}
        reason: {allOf: [{$ref: "#/components/schemas/Reason"}], nullable: true}
        rootId: {type: string}
        routing: {type: string}
        startedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        state: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}
        step: {nullable: true, type: string}
        subject: {nullable: true, type: string}
        tenant: {type: string}
        traceId: {type: string}
        usage: {allOf: [{$ref: "#/components/schemas/ModelUsage"}]}
      required: [id, state, reason, agent, mode, handler, cluster, routing, input, output, error, attempt, priority, labels, subject, parentId, step, rootId, tenant, traceId, usage, createdAt, startedAt, finishedAt]
      type: object
    TaskError:
      additionalProperties: false
      properties:
        code:
          enum: [agent_error, invalid_input, invalid_output, too_large, timeout, deadline, out_of_memory, worker_lost, cancelled, child_failed, step_conflict, budget_exhausted, no_model, model_error, launch_failed]
          type: string
        message: {type: string}
        stack: {type: string}
      required: [code, message]
      type: object
    TaskRequest:
      additionalProperties: false
      properties:
        agent: {maxLength: 200, minLength: 1, type: string}
        allocation: {enum: [auction], type: string}
        budget:
          additionalProperties: false
          properties:
            depth: {maximum: 1000, minimum: 0, type: integer}
            onExhausted: {enum: [pause, fail], type: string}
            tasks: {maximum: 2147483647, minimum: 1, type: integer}
            tokens: {minimum: 0, type: integer}
            usd: {maximum: 1000000, minimum: 0, type: number}
          type: object
        cluster: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}
        deadline: {anyOf: [{type: number}, {type: string}]}
        delay: {anyOf: [{type: number}, {type: string}]}
        goal: {pattern: \S, type: string}
        input: {}
        labels: {additionalProperties: {maxLength: 256, type: string}, type: object}
        limit:
          additionalProperties: false
          properties: {key: {maxLength: 200, minLength: 1, type: string}, max: {maximum: 100000, minimum: 1, type: integer}, per: {anyOf: [{type: number}, {type: string}]}}
          required: [key, max]
          type: object
        needs: {items: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}, maxItems: 32, minItems: 1, type: array}
        priority: {maximum: 10, minimum: -10, type: integer}
        retry: {additionalProperties: false, properties: {attempts: {maximum: 1000, minimum: 1, type: integer}, backoff: {anyOf: [{type: number}, {type: string}]}}, type: object}
        subject: {maxLength: 200, minLength: 1, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        thread: {maxLength: 200, minLength: 1, type: string}
        timeout: {anyOf: [{type: number}, {type: string}]}
        webhook: {format: uri, maxLength: 2048, type: string}
      type: object
    TenantBudget:
      additionalProperties: false
      properties:
        onExhausted: {enum: [pause, fail], type: string}
        period: {enum: [day, month], type: string}
        reserved: {additionalProperties: false, properties: {tokens: {type: integer}, usd: {type: number}}, required: [usd, tokens], type: object}
        resetsAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        spent: {$ref: "#/components/schemas/ModelUsage"}
        tenant: {type: string}
        tokens: {nullable: true, type: integer}
        usd: {nullable: true, type: number}
      required: [usd, tokens, onExhausted, spent, reserved, tenant, period, resetsAt]
      type: object
    TenantBudgetRequest:
      additionalProperties: false
      properties:
        onExhausted: {enum: [pause, fail], type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        tokens: {minimum: 0, type: integer}
        usd: {maximum: 1000000, minimum: 0, type: number}
      type: object
    Timeline:
      additionalProperties: false
      properties:
        cursor: {type: string}
        more: {type: boolean}
        now: {format: date-time, pattern: sha256:c76bd095, type: string}
        tasks:
          items:
            additionalProperties: false
            properties:
              after: {items: {type: string}, type: array}
              agent: {type: string}
              id: {type: string}
              index: {nullable: true, type: integer}
              moves:
                items:
                  additionalProperties: false
                  properties: {at: {format: date-time, pattern: sha256:c76bd095, type: string}, type: {enum: [queued, started, waiting, retrying, succeeded, failed, cancelled], type: string}}
                  required: [type, at]
                  type: object
                type: array
              node: {type: string}
              parentId: {nullable: true, type: string}
              state: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}
              step: {nullable: true, type: string}
              steps:
                items:
                  additionalProperties: false
                  properties:
                    attempt: {type: integer}
                    call:
                      additionalProperties: false
                      properties: {inputTokens: {type: integer}, model: {type: string}, outputTokens: {type: integer}, usd: {type: number}}
                      required: [inputTokens, outputTokens, usd, model]
                      type: object
                    finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
                    kind: {enum: [step, sleep, signal, approval, budget, call, map, detach, ask, graph], type: string}
                    name: {type: string}
                    startedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
                    state: {enum: [waiting, succeeded, failed, partial, timed_out, abandoned], type: string}
                  required: [name, kind, state, attempt, startedAt, finishedAt]
                  type: object
                type: array
              usage: {allOf: [{$ref: "#/components/schemas/ModelUsage"}]}
            required: [id, parentId, agent, state, step, index, moves, steps]
            type: object
          type: array
        traceUrl: {nullable: true, type: string}
      required: [tasks, cursor, more, now, traceUrl]
      type: object
    TreeNode:
      additionalProperties: false
      properties:
        agent: {type: string}
        attempt: {type: integer}
        cluster: {nullable: true, type: string}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        error: {allOf: [{$ref: "#/components/schemas/TaskError"}], nullable: true}
        finishedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        handler: {enum: [run, on, bid, lead], type: string}
        id: {type: string}
        labels: {additionalProperties: {type: string}, type: object}
        mode: {enum: [persistent, dynamic], type: string}
        parentId: {nullable: true, type: string}
        priority: {type: integer}
        reason: {allOf: [{$ref: "#/components/schemas/Reason"}], nullable: true}
        rootId: {type: string}
        routing: {type: string}
        startedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        state: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}
        step: {nullable: true, type: string}
        subject: {nullable: true, type: string}
        tenant: {type: string}
        traceId: {type: string}
        usage: {allOf: [{$ref: "#/components/schemas/ModelUsage"}]}
      required: [id, state, reason, agent, mode, handler, cluster, routing, error, attempt, priority, labels, subject, parentId, step, rootId, tenant, traceId, usage, createdAt, startedAt, finishedAt]
      type: object
    UsageLine:
      additionalProperties: false
      properties:
        agent: {type: string}
        calls: {type: integer}
        day: {type: string}
        inputTokens: {type: integer}
        model: {type: string}
        outputTokens: {type: integer}
        tenant: {type: string}
        usd: {type: number}
      required: [inputTokens, outputTokens, usd, calls]
      type: object
    Webhook:
      additionalProperties: false
      properties:
        disabled: {type: boolean}
        events: {items: {enum: [task.succeeded, task.failed, task.cancelled, approval.requested, budget.exhausted, agent.offline, agent.online], type: string}, type: array}
        name: {type: string}
        secret: {type: string}
        tenant: {type: string}
        url: {type: string}
      required: [name, tenant, url, events, disabled]
      type: object
    WebhookDelivery:
      additionalProperties: false
      properties:
        body: {}
        createdAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        error: {nullable: true, type: string}
        id: {type: string}
        nextTryAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        rootId: {nullable: true, type: string}
        state: {enum: [pending, delivered, failed], type: string}
        status: {nullable: true, type: integer}
        taskId: {nullable: true, type: string}
        triedAt: {format: date-time, nullable: true, pattern: sha256:c76bd095, type: string}
        tries: {type: integer}
        type: {enum: [task.succeeded, task.failed, task.cancelled, approval.requested, budget.exhausted, agent.offline, agent.online], type: string}
        webhook: {nullable: true, type: string}
      required: [id, webhook, type, taskId, rootId, state, tries, status, error, createdAt, triedAt, nextTryAt]
      type: object
    WebhookRequest:
      additionalProperties: false
      properties:
        events:
          default: [task.succeeded, task.failed, task.cancelled, approval.requested, budget.exhausted, agent.offline, agent.online]
          items: {enum: [task.succeeded, task.failed, task.cancelled, approval.requested, budget.exhausted, agent.offline, agent.online], type: string}
          minItems: 1
          type: array
        secret: {pattern: sha256:05517e40, type: string}
        tenant: {maxLength: 128, minLength: 1, type: string}
        url: {format: uri, maxLength: 2048, type: string}
      required: [url]
      type: object
    WebhookSecret: {additionalProperties: false, properties: {secret: {pattern: sha256:05517e40, type: string}}, required: [secret], type: object}
    Worker:
      additionalProperties: false
      properties:
        agents:
          items:
            additionalProperties: false
            properties:
              detail: {maxLength: 16384, nullable: true, type: string}
              health: {enum: [starting, healthy, unhealthy, restarting, unsandboxed], type: string}
              isolation: {enum: [none, process, namespaces, pod], type: string}
              mode: {enum: [persistent, dynamic], type: string}
              name: {type: string}
              overflow: {type: integer}
              restarts: {type: integer}
              running: {type: integer}
              slots: {type: integer}
              version: {type: integer}
            required: [health, detail, restarts, isolation, name, version, mode, slots, overflow, running]
            type: object
          type: array
        cluster: {nullable: true, type: string}
        id: {type: string}
        name: {type: string}
        pid: {type: integer}
        running: {type: integer}
        seenAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        slots: {type: integer}
        startedAt: {format: date-time, pattern: sha256:c76bd095, type: string}
        status: {enum: [online, draining, disconnected, stopped, lost], type: string}
      required: [id, name, pid, cluster, status, slots, running, agents, startedAt, seenAt]
      type: object
  securitySchemes: {bearer: {bearerFormat: key, scheme: bearer, type: http}}
openapi: 3.0.0
paths:
  /healthz: {get: {operationId: HealthController_alive, parameters: [], responses: {"200": {}}, tags: [Operations]}}
  /metrics: {get: {operationId: MetricsController_scrape, parameters: [], responses: {"200": {}}, security: [{bearer: []}], tags: [Operations]}}
  /openai/v1/chat/completions:
    post:
      operationId: GatewayController_complete
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema:
              properties:
                audio: {anyOf: [{enum: [null], nullable: true, type: string}, {enum: [false], type: boolean}]}
                frequency_penalty: {maximum: 2, minimum: -2, nullable: true, type: number}
                functions: {anyOf: [{enum: [null], nullable: true, type: string}, {enum: [false], type: boolean}]}
                logprobs: {anyOf: [{enum: [null], nullable: true, type: string}, {enum: [false], type: boolean}]}
                max_completion_tokens: {minimum: 1, nullable: true, type: integer}
                max_tokens: {minimum: 1, nullable: true, type: integer}
                messages:
                  items:
                    oneOf:
                      - properties:
                          content: {anyOf: [{type: string}, {items: {properties: {text: {type: string}, type: {enum: [text], type: string}}, required: [type, text], type: object}, type: array}]}
                          role: {enum: [system, developer, user], type: string}
                        required: [role, content]
                        type: object
                      - properties:
                          content:
                            anyOf: [{type: string}, {items: {properties: {text: {type: string}, type: {enum: [text], type: string}}, required: [type, text], type: object}, type: array}]
                            nullable: true
                          reasoning_content: {nullable: true, type: string}
                          role: {enum: [assistant], type: string}
                          tool_calls:
                            items:
                              properties: {function: {properties: {arguments: {type: string}, name: {type: string}}, required: [name, arguments], type: object}, id: {type: string}}
                              required: [id, function]
                              type: object
                            nullable: true
                            type: array
                        required: [role]
                        type: object
                      - properties:
                          content: {anyOf: [{type: string}, {items: {properties: {text: {type: string}, type: {enum: [text], type: string}}, required: [type, text], type: object}, type: array}]}
                          role: {enum: [tool], type: string}
                          tool_call_id: {type: string}
                        required: [role, content, tool_call_id]
                        type: object
                  minItems: 1
                  type: array
                model: {maxLength: 200, type: string}
                n: {enum: [1], nullable: true, type: number}
                presence_penalty: {maximum: 2, minimum: -2, nullable: true, type: number}
                response_format:
                  nullable: true
                  oneOf:
                    - {properties: {type: {enum: [text, json_object], type: string}}, required: [type], type: object}
                    - properties: {json_schema: {properties: {schema: {additionalProperties: {}, type: object}}, required: [schema], type: object}, type: {enum: [json_schema], type: string}}
                      required: [type, json_schema]
                      type: object
                seed: {nullable: true, type: integer}
                stop: {anyOf: [{type: string}, {items: {type: string}, type: array}], nullable: true}
                stream: {nullable: true, type: boolean}
                stream_options: {nullable: true, properties: {include_usage: {nullable: true, type: boolean}}, type: object}
                temperature: {maximum: 2, minimum: 0, nullable: true, type: number}
                tool_choice:
                  anyOf:
                    - {enum: [auto, none, required], type: string}
                    - {properties: {function: {properties: {name: {type: string}}, required: [name], type: object}}, required: [function], type: object}
                  nullable: true
                tools:
                  items:
                    properties:
                      function:
                        properties: {description: {nullable: true, type: string}, name: {type: string}, parameters: {additionalProperties: {}, nullable: true, type: object}}
                        required: [name]
                        type: object
                      type: {enum: [function], type: string}
                    required: [type, function]
                    type: object
                  nullable: true
                  type: array
                top_p: {maximum: 1, minimum: 0, nullable: true, type: number}
                web_search_options: {anyOf: [{enum: [null], nullable: true, type: string}, {enum: [false], type: boolean}]}
              required: [messages]
              type: object
        required: true
      responses: {"201": {}}
      security: [{bearer: []}]
      tags: [OpenAI gateway]
  /openai/v1/embeddings:
    post:
      operationId: GatewayController_embed
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema:
              properties:
                dimensions: {minimum: 1, nullable: true, type: integer}
                encoding_format: {enum: [float, base64], nullable: true, type: string}
                input: {anyOf: [{type: string}, {items: {type: string}, maxItems: 2048, minItems: 1, type: array}]}
                model: {maxLength: 200, type: string}
              required: [input]
              type: object
        required: true
      responses: {"201": {}}
      security: [{bearer: []}]
      tags: [OpenAI gateway]
  /openai/v1/models: {get: {operationId: GatewayController_models, parameters: [], responses: {"200": {}}, security: [{bearer: []}], tags: [OpenAI gateway]}}
  /readyz:
    get:
      operationId: HealthController_ready
      parameters: []
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}}
        "503": {content: {application/json: {schema: {$ref: "#/components/schemas/Readiness"}}}}
      tags: [Operations]
  /v1/activity:
    get:
      operationId: OverviewController_activity
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: range, required: false, schema: {default: 1h, enum: [1h, 6h, 24h, 7d, 30d], type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Activity"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Overview]
  /v1/agents:
    get:
      operationId: AgentsController_list
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 128, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Agent"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
  /v1/agents/{name}:
    delete:
      operationId: AgentsController_remove
      parameters: [{in: path, name: name, required: true, schema: {type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Agents]
    get:
      operationId: AgentsController_read
      parameters: [{in: path, name: name, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
    put:
      operationId: AgentsController_put
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ImageAgent"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
  /v1/agents/{name}/memories:
    get:
      operationId: MemoriesController_list
      parameters:
        - {in: query, name: subject, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: thread, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: source, required: false, schema: {maxLength: 500, minLength: 1, type: string}}
        - {in: query, name: kind, required: false, schema: {enum: [fact, observation, summary, message, document], type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {type: number}}
        - {in: query, name: order, required: false, schema: {default: newest, enum: [newest, oldest], type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: path, name: name, required: true, schema: {}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Memory"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
    post:
      operationId: MemoriesController_remember
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/MemoryRequest"}}}, required: true}
      responses:
        "201": {content: {application/json: {schema: {$ref: "#/components/schemas/Memory"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/batch:
    post:
      operationId: MemoriesController_rememberAll
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/MemoryBatchRequest"}}}, required: true}
      responses:
        "201":
          content:
            application/json: {schema: {additionalProperties: false, properties: {items: {items: {$ref: "#/components/schemas/Memory"}, type: array}}, required: [items], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/context:
    post:
      operationId: ThreadsController_context
      parameters: [{in: path, name: name, required: true, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {additionalProperties: false, properties: {query: {maxLength: 4096, type: string}}, type: object}}}, required: true}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties:
                  memories: {items: {$ref: "#/components/schemas/RecalledMemory"}, type: array}
                  messages: {items: {$ref: "#/components/schemas/Memory"}, type: array}
                  summary: {allOf: [{$ref: "#/components/schemas/Memory"}], nullable: true}
                required: [summary, messages, memories]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/documents:
    post:
      operationId: MemoriesController_load
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/DocumentRequest"}}}, required: true}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {added: {type: integer}, chunks: {type: integer}, removed: {type: integer}}
                required: [chunks, added, removed]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/forget:
    post:
      operationId: MemoriesController_forget
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ForgetRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {count: {type: integer}}, required: [count], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/lookup:
    post:
      operationId: MemoriesController_lookUp
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties: {ids: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, type: array}, tenant: {maxLength: 128, minLength: 1, type: string}}
              required: [ids]
              type: object
        required: true
      responses:
        "200":
          content:
            application/json: {schema: {additionalProperties: false, properties: {items: {items: {$ref: "#/components/schemas/Memory"}, type: array}}, required: [items], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/messages:
    post:
      operationId: ThreadsController_append
      parameters: [{in: path, name: name, required: true, schema: {type: string}}]
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                messages:
                  items:
                    additionalProperties: false
                    properties: {content: {maxLength: 16384, pattern: \S, type: string}, role: {enum: [user, assistant], type: string}}
                    required: [role, content]
                    type: object
                  maxItems: 200
                  type: array
                model: {maxLength: 200, minLength: 1, type: string}
                step: {type: string}
              required: [messages, step]
              type: object
        required: true
      responses:
        "201":
          content:
            application/json: {schema: {additionalProperties: false, properties: {items: {items: {$ref: "#/components/schemas/Memory"}, type: array}}, required: [items], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/search:
    post:
      operationId: MemoriesController_search
      parameters: [{in: path, name: name, required: true, schema: {}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/SearchRequest"}}}, required: true}
      responses:
        "200":
          content:
            application/json: {schema: {additionalProperties: false, properties: {items: {items: {$ref: "#/components/schemas/RecalledMemory"}, type: array}}, required: [items], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/memories/{id}:
    delete:
      operationId: MemoriesController_delete
      parameters: [{in: path, name: id, required: true, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}, {in: path, name: name, required: true, schema: {}}]
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {count: {type: integer}}, required: [count], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
    get:
      operationId: MemoriesController_get
      parameters: [{in: path, name: id, required: true, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}, {in: path, name: name, required: true, schema: {}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Memory"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/agents/{name}/messages:
    post:
      operationId: MessagesController_send
      parameters:
        - {in: path, name: name, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PublishRequest"}}}, required: true}
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/ChannelMessage"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
  /v1/agents/{name}/pause:
    post:
      operationId: AgentsController_pause
      parameters: [{in: path, name: name, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
  /v1/agents/{name}/resume:
    post:
      operationId: AgentsController_resume
      parameters: [{in: path, name: name, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Agent"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
  /v1/approvals:
    get:
      operationId: ApprovalsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Approval"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Approvals]
  /v1/approvals/{id}:
    get:
      operationId: ApprovalsController_read
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Approvals]
    post:
      operationId: ApprovalsController_decide
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Decision"}}}, required: true}
      responses:
        "200":
          content:
            application/json: {schema: {additionalProperties: {}, properties: {approved: {type: boolean}, comment: {maxLength: 16384, type: string}, data: {}}, required: [approved], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Approvals]
  /v1/attempt:
    get:
      operationId: AttemptController_read
      parameters: []
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/CurrentAttempt"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Attempts]
  /v1/attempt/result:
    post:
      operationId: AttemptController_end
      parameters: []
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/AttemptResult"}}}, required: true}
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Attempts]
  /v1/attention:
    get:
      operationId: OverviewController_attention
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: range, required: false, schema: {default: 1h, enum: [1h, 6h, 24h, 7d, 30d], type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Attention"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Overview]
  /v1/audit:
    get:
      operationId: AuditController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: action, required: false, schema: {maxLength: 100, type: string}}
        - {in: query, name: actor, required: false, schema: {maxLength: 100, type: string}}
        - {in: query, name: target, required: false, schema: {maxLength: 500, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/AuditEntry"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Keys]
  /v1/board:
    get:
      operationId: BoardController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/BoardEntry"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Board]
  /v1/board/{key}:
    delete:
      operationId: BoardController_erase
      parameters:
        - {in: path, name: key, required: true, schema: {maxLength: 194, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: If-Match, required: false, schema: {type: string}}
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Board]
    get:
      operationId: BoardController_read
      parameters: [{in: path, name: key, required: true, schema: {maxLength: 194, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/BoardEntry"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Board]
    put:
      operationId: BoardController_write
      parameters:
        - {in: path, name: key, required: true, schema: {maxLength: 194, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
        - {in: header, name: If-None-Match, required: false, schema: {type: string}}
        - {in: header, name: If-Match, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BoardRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/BoardEntry"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Board]
  /v1/budgets:
    get:
      operationId: BudgetsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {enum: [day, month], type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/TenantBudget"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
  /v1/budgets/{period}:
    delete:
      operationId: BudgetsController_remove
      parameters: [{in: path, name: period, required: true, schema: {enum: [day, month], type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Budgets]
    get:
      operationId: BudgetsController_read
      parameters: [{in: path, name: period, required: true, schema: {enum: [day, month], type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/TenantBudget"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
    put:
      operationId: BudgetsController_put
      parameters: [{in: path, name: period, required: true, schema: {enum: [day, month], type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/TenantBudgetRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/TenantBudget"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
  /v1/changes:
    get:
      operationId: ChangesController_ofTenant
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"200": {}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/channels:
    get:
      operationId: ChannelsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Channel"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
  /v1/channels/rooms.{name}/messages:
    post:
      operationId: RoomMessagesController_publish
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                data:
                  additionalProperties: false
                  properties: {content: {maxLength: 8000, pattern: "[^\\s\\p{Default_Ignorable_Code_Point}]", type: string}}
                  required: [content]
                  type: object
                subject: {maxLength: 200, minLength: 1, type: string}
                tenant: {maxLength: 128, minLength: 1, type: string}
              required: [data]
              type: object
        required: true
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/ChannelMessage"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/channels/{channel}:
    delete:
      operationId: ChannelsController_remove
      parameters: [{in: path, name: channel, required: true, schema: {maxLength: 200, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Channels]
    get:
      operationId: ChannelsController_read
      parameters: [{in: path, name: channel, required: true, schema: {maxLength: 200, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Channel"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
    put:
      operationId: ChannelsController_put
      parameters: [{in: path, name: channel, required: true, schema: {maxLength: 200, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ChannelRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Channel"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
  /v1/channels/{channel}/messages:
    get:
      operationId: MessagesController_read
      parameters:
        - {in: path, name: channel, required: true, schema: {maxLength: 200, type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {type: number}}
        - {in: query, name: follow, required: false, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/ChannelMessage"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
            text/event-stream:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/ChannelMessage"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}, text/event-stream: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
    post:
      operationId: MessagesController_publish
      parameters:
        - {in: path, name: channel, required: true, schema: {maxLength: 200, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PublishRequest"}}}, required: true}
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/ChannelMessage"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Channels]
  /v1/claims:
    get:
      operationId: ClaimsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Claim"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Claims]
  /v1/claims/{key}:
    delete:
      operationId: ClaimsController_free
      parameters: [{in: path, name: key, required: true, schema: {maxLength: 200, minLength: 1, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Claims]
    get:
      operationId: ClaimsController_read
      parameters: [{in: path, name: key, required: true, schema: {maxLength: 200, minLength: 1, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Claim"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Claims]
    put:
      operationId: ClaimsController_take
      parameters: [{in: path, name: key, required: true, schema: {maxLength: 200, minLength: 1, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {won: {type: boolean}}, required: [won], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Claims]
  /v1/consolidations/{id}:
    get:
      operationId: ThreadsController_work
      parameters:
        - {in: path, name: id, required: true, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties:
                  facts: {items: {$ref: "#/components/schemas/Memory"}, type: array}
                  messages: {items: {$ref: "#/components/schemas/Memory"}, type: array}
                  model: {type: string}
                  summary: {allOf: [{$ref: "#/components/schemas/Memory"}], nullable: true}
                required: [summary, messages, facts]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
    put:
      operationId: ThreadsController_conclude
      parameters:
        - {in: path, name: id, required: true, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                consulted: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, type: array}
                facts:
                  items:
                    additionalProperties: false
                    properties:
                      content: {maxLength: 16384, pattern: \S, type: string}
                      importance: {maximum: 1, minimum: 0, type: number}
                      madeFrom: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, type: array}
                      repeats: {format: uuid, pattern: sha256:e6585b2b, type: string}
                      replaces: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, type: array}
                    required: [content, importance, madeFrom, replaces]
                    type: object
                  maxItems: 100
                  type: array
                messages: {items: {format: uuid, pattern: sha256:e6585b2b, type: string}, maxItems: 1000, minItems: 1, type: array}
                summary: {maxLength: 16384, pattern: \S, type: string}
              required: [messages, consulted, summary, facts]
              type: object
        required: true
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/graphs:
    post:
      operationId: GraphsController_submit
      parameters:
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
        - {in: header, name: Prefer, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/GraphRequest"}}}, required: true}
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/keys:
    get:
      operationId: KeysController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Key"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Keys]
    post:
      operationId: KeysController_create
      parameters: [{in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/KeyRequest"}}}, required: true}
      responses:
        "201": {content: {application/json: {schema: {$ref: "#/components/schemas/NewKey"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Keys]
  /v1/keys/{id}:
    delete:
      operationId: KeysController_revoke
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Keys]
  /v1/me:
    get:
      operationId: KeysController_me
      parameters: []
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Identity"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Keys]
  /v1/memories:
    delete:
      operationId: ErasureController_erase
      parameters:
        - {in: query, name: subject, required: true, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {count: {type: integer}}, required: [count], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Memory]
  /v1/models:
    get:
      operationId: ModelsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Model"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Models]
  /v1/models/chat:
    post:
      operationId: ModelsController_chat
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ChatRequest"}}}, required: true}
      responses: {"200": {}}
      security: [{bearer: []}]
      tags: [Models]
  /v1/rooms:
    get:
      operationId: RoomsController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Room"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}:
    delete:
      operationId: RoomsController_remove
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Rooms]
    get:
      operationId: RoomsController_read
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
    put:
      operationId: RoomsController_put
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/RoomRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/export:
    get:
      operationId: RoomMessagesController_export
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses: {"200": {}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/messages:
    get:
      operationId: RoomMessagesController_list
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {type: number}}
        - {in: query, name: order, required: false, schema: {default: oldest, enum: [oldest, newest], type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/RoomMessage"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
    post:
      operationId: RoomMessagesController_post
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/RoomPost"}}}, required: true}
      responses:
        "201": {content: {application/json: {schema: {$ref: "#/components/schemas/RoomMessage"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/pause:
    post:
      operationId: RoomsController_pause
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/resume:
    post:
      operationId: RoomsController_resume
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/scene:
    get:
      operationId: ScenesController_show
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: duty, required: true, schema: {enum: [speak, summarise], type: string}}
        - {in: query, name: upTo, required: true, schema: {type: number}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties:
                  board: {items: {additionalProperties: false, properties: {content: {type: string}, key: {type: string}}, required: [key, content], type: object}, type: array}
                  lines:
                    items: {additionalProperties: false, properties: {content: {type: string}, sender: {type: string}, seq: {type: integer}}, required: [seq, sender, content], type: object}
                    type: array
                  mind:
                    additionalProperties: false
                    properties: {focus: {maxLength: 200, type: string}, goals: {items: {maxLength: 200, type: string}, maxItems: 10, type: array}, mood: {maxLength: 200, type: string}}
                    required: [mood, goals, focus]
                    type: object
                  personas: {items: {type: string}, type: array}
                  summary: {type: string}
                  topic: {type: string}
                required: [topic, personas, mind, board, summary, lines]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/status:
    get:
      operationId: RoomsController_status
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/RoomStatus"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/rooms/{name}/summary:
    put:
      operationId: ScenesController_summarise
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema:
              additionalProperties: false
              properties:
                facts:
                  items:
                    additionalProperties: false
                    properties: {content: {maxLength: 1000, pattern: \S, type: string}, importance: {maximum: 1, minimum: 0, type: number}, seq: {type: integer}}
                    required: [content, importance, seq]
                    type: object
                  maxItems: 20
                  type: array
                summary: {maxLength: 4000, type: string}
              required: [summary, facts]
              type: object
        required: true
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Rooms]
  /v1/schedules:
    get:
      operationId: SchedulesController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Schedule"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Schedules]
  /v1/schedules/{name}:
    delete:
      operationId: SchedulesController_remove
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Schedules]
    get:
      operationId: SchedulesController_read
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Schedule"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Schedules]
    put:
      operationId: SchedulesController_put
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ScheduleRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Schedule"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Schedules]
  /v1/secret:
    get:
      operationId: SecretsController_status
      parameters: []
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/SecretStatus"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Privacy]
  /v1/subjects/{subject}:
    delete:
      operationId: PrivacyController_erase
      parameters: [{in: path, name: subject, required: true, schema: {maxLength: 200, minLength: 1, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Erasure"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Privacy]
    get:
      operationId: PrivacyController_export
      parameters: [{in: path, name: subject, required: true, schema: {maxLength: 200, minLength: 1, type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/SubjectExport"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Privacy]
  /v1/tasks:
    get:
      operationId: TasksController_list
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: state, required: false, schema: {items: {enum: [queued, running, waiting, succeeded, failed, cancelled], type: string}, type: array}}
        - {in: query, name: agent, required: false, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: rootId, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: parentId, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: roots, required: false, schema: {enum: [true, "true"]}}
        - {in: query, name: label, required: false, schema: {items: {maxLength: 320, pattern: "^[^=:]+[=:]", type: string}, type: array}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: payloads, required: false, schema: {type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Task"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
    post:
      operationId: TasksController_submit
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
        - {in: header, name: Prefer, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/TaskRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/batch:
    post:
      operationId: TasksController_submitBatch
      parameters:
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BatchRequest"}}}, required: true}
      responses:
        "202":
          content:
            application/json: {schema: {additionalProperties: false, properties: {items: {items: {$ref: "#/components/schemas/Task"}, type: array}}, required: [items], type: object}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/cancel:
    post:
      operationId: InterventionsController_cancelAll
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BulkRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {count: {type: integer}}, required: [count], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/retry:
    post:
      operationId: InterventionsController_retryAll
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BulkRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {additionalProperties: false, properties: {count: {type: integer}}, required: [count], type: object}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}:
    delete:
      operationId: PrivacyController_deleteTask
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Privacy]
    get:
      operationId: TasksController_read
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: header, name: Prefer, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/artifacts:
    get:
      operationId: ArtifactsController_list
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Artifact"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Artifacts]
  /v1/tasks/{id}/artifacts/{name}:
    get:
      operationId: ArtifactsController_download
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: path, name: name, required: true, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses: {"200": {}}
      security: [{bearer: []}]
      tags: [Artifacts]
    put:
      operationId: ArtifactsController_upload
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: path, name: name, required: true, schema: {maxLength: 200, minLength: 1, type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Artifact"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Artifacts]
  /v1/tasks/{id}/attempts:
    get:
      operationId: TasksController_attempts
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {type: number}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Attempt"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/budget:
    get:
      operationId: BudgetsController_readOfTask
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/BudgetStatus"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
    patch:
      operationId: BudgetsController_changeOfTask
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/BudgetChange"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/BudgetStatus"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
  /v1/tasks/{id}/cancel:
    post:
      operationId: InterventionsController_cancel
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/changes:
    get:
      operationId: ChangesController_ofTree
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses: {"200": {}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/events:
    get:
      operationId: EventsController_follow
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: cursor, required: false, schema: {pattern: "^\\d{1,9}$", type: string}}
        - {in: query, name: follow, required: false, schema: {type: string}}
        - {in: header, name: Last-Event-ID, required: false, schema: {type: string}}
      responses: {"200": {}, "204": {}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/fork:
    post:
      operationId: ForksController_fork
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
        - {in: header, name: Idempotency-Key, required: false, schema: {type: string}}
        - {in: header, name: Prefer, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/ForkRequest"}}}, required: true}
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/logs:
    get:
      operationId: TimelinesController_logs
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: cursor, required: false, schema: {pattern: "^\\d{1,9}$", type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Logs"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/retry:
    post:
      operationId: InterventionsController_retry
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Task"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/signals/{name}:
    post:
      operationId: StepsController_signal
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: path, name: name, required: true, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {}}}, required: false}
      responses:
        "202":
          content: {application/json: {schema: {additionalProperties: false, properties: {name: {type: string}, taskId: {type: string}}, required: [taskId, name], type: object}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/steps:
    get:
      operationId: StepsController_list
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Step"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/steps/{name}:
    get:
      operationId: StepsController_get
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: path, name: name, required: true, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Step"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/timeline:
    get:
      operationId: TimelinesController_timeline
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: cursor, required: false, schema: {pattern: "^\\d{1,9}$", type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Timeline"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/tasks/{id}/tree:
    get:
      operationId: TasksController_tree
      parameters:
        - {in: path, name: id, required: true, schema: {type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/TreeNode"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Tasks]
  /v1/usage:
    get:
      operationId: UsageController_list
      parameters:
        - {in: query, name: groupBy, required: false, schema: {items: {enum: [day, tenant, agent, model], type: string}, type: array}}
        - {in: query, name: from, required: false, schema: {format: date, pattern: sha256:0a8fafe8, type: string}}
        - {in: query, name: to, required: false, schema: {format: date, pattern: sha256:0a8fafe8, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: agent, required: false, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: model, required: false, schema: {maxLength: 300, type: string}}
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {type: number}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/UsageLine"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Budgets]
  /v1/webhook-deliveries:
    get:
      operationId: DeliveriesController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {minimum: 0, type: integer}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
        - {in: query, name: webhook, required: false, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: rootId, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
        - {in: query, name: state, required: false, schema: {enum: [pending, delivered, failed], type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/WebhookDelivery"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/webhook-deliveries/{id}:
    get:
      operationId: DeliveriesController_read
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookDelivery"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/webhook-deliveries/{id}/resend:
    post:
      operationId: DeliveriesController_resend
      parameters: [{in: path, name: id, required: true, schema: {type: string}}, {in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "202": {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookDelivery"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/webhook-secret:
    get:
      operationId: WebhooksController_readSecret
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookSecret"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
    put:
      operationId: WebhooksController_putSecret
      parameters: [{in: query, name: tenant, required: false, schema: {type: string}}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookSecret"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookSecret"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/webhooks:
    get:
      operationId: WebhooksController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {maxLength: 200, minLength: 1, type: string}}
        - {in: query, name: tenant, required: false, schema: {maxLength: 128, minLength: 1, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Webhook"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/webhooks/{name}:
    delete:
      operationId: WebhooksController_remove
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses: {"204": {}}
      security: [{bearer: []}]
      tags: [Webhooks]
    get:
      operationId: WebhooksController_read
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
    put:
      operationId: WebhooksController_put
      parameters:
        - {in: path, name: name, required: true, schema: {pattern: "^[A-Za-z0-9][\\w.-]{0,62}$", type: string}}
        - {in: query, name: tenant, required: false, schema: {type: string}}
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/WebhookRequest"}}}, required: true}
      responses:
        "200": {content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}}
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Webhooks]
  /v1/workers:
    get:
      operationId: WorkersController_list
      parameters:
        - {in: query, name: limit, required: false, schema: {default: 100, maximum: 1000, minimum: 1, type: integer}}
        - {in: query, name: cursor, required: false, schema: {format: uuid, pattern: sha256:e6585b2b, type: string}}
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: false
                properties: {items: {items: {$ref: "#/components/schemas/Worker"}, type: array}, next: {nullable: true, type: string}}
                required: [items, next]
                type: object
        default: {content: {application/json: {schema: {$ref: "#/components/schemas/Problem"}}}}
      security: [{bearer: []}]
      tags: [Agents]
servers: []
