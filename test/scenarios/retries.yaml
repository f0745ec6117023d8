- name: a retry runs the step that failed again, under the same key, and no other
  handler: [{ step: quote }, { step: pay }]
  fails: { pay: 1 }
  attempts: 2
  expect: { state: succeeded, output: [quote 1, pay 2], effects: [quote, pay, pay], keys: { pay: 1 } }

- name: attempts count only since a step last succeeded
  handler: [{ step: a }, { step: b }, { step: c }]
  fails: { a: 1, b: 1, c: 1 }
  attempts: 2
  expect: { state: succeeded, effects: [a, a, b, b, c, c] }

- name: a manual retry runs the step that failed again
  handler: [{ step: quote }, { step: pay }]
  fails: { pay: 1 }
  script: [{ ends: failed }, { retry: {} }]
  expect: { state: succeeded, effects: [quote, pay, pay] }

- name: a failure that was caught is the same failure in a replay
  handler: [{ try: [{ step: card }], catch: [{ step: invoice }] }, { signal: go }]
  fails: { card: 1 }
  script: [{ waits: signal }, { signal: [go, 7] }]
  expect:
    state: succeeded
    output: [[invoice 1], 7]
    steps: [card failed, invoice succeeded, go succeeded]
    effects: [card, invoice]

- name: a failure that was acted on stands through the retry of a later error
  handler: [{ try: [{ step: card }], catch: [{ step: invoice }] }, { check: later }]
  fails: { card: 1, later: 1 }
  attempts: 2
  expect: { state: succeeded, effects: [card, invoice] }

- name: a failure that was acted on and then thrown is not retried
  handler: [{ try: [{ step: card }], catch: [{ step: apologize }], rethrow: true }]
  fails: { card: 1 }
  attempts: 3
  expect: { state: failed, error: agent_error, effects: [card, apologize] }
