- name: steps are recorded in order, and their results come back as they went in
  handler: [{ step: quote }, { step: pay }]
  expect:
    state: succeeded
    output: [quote 1, pay 1]
    steps: [quote succeeded, pay succeeded]
    effects: [quote, pay]

- name: a killed worker repeats only the step that was in flight, under the same key
  handler: [{ step: quote }, { step: pay }, { step: ship }]
  hangs: [pay]
  script: [{ reaches: pay }, { kill: worker }]
  expect:
    state: succeeded
    output: [quote 1, pay 2, ship 1]
    effects: [quote, pay, pay, ship]
    keys: { pay: 1 }

- name: a killed supervisor repeats nothing
  handler: [{ step: quote }, { step: pay }, { step: ship }]
  hangs: [pay]
  script: [{ reaches: pay }, { kill: supervisor }, { release: pay }]
  expect: { state: succeeded, output: [quote 1, pay 1, ship 1], effects: [quote, pay, ship] }

- name: branches that run at the same time each go on from their own steps
  handler: [{ all: [[{ step: a }, { step: b }], [{ check: b began }, { step: c }, { step: d }]] }]
  hangs: [b, b began, d]
  script: [{ reaches: b }, { release: b began }, { reaches: d }, { kill: worker }]
  expect:
    state: succeeded
    output: [[[a 1, b 2], [null, c 1, d 2]]]
    keys: { b: 1, d: 1 }

- name: a name that is used twice fails the task, and skips no work silently
  handler: [{ step: pay }, { step: pay }]
  attempts: 3
  expect: { state: failed, error: step_conflict, effects: [pay] }

- name: text is not sent again in a replay
  handler: [{ emit: 'One, ' }, { step: a }, { emit: 'two, ' }, { signal: go }, { emit: three }]
  script: [{ waits: signal }, { signal: [go, 1] }]
  expect: { state: succeeded, text: 'One, two, three' }

- name: a successor has an empty record and keys of its own
  handler: [{ step: check }, { continueWith: next }]
  handlers: { next: [{ step: check }] }
  expect: { state: succeeded, output: [check 2], keys: { check: 2 } }

- name: a fork keeps the steps before its own, and runs the rest under new keys
  handler: [{ step: quote }, { step: pay }]
  script: [{ ends: succeeded }, { fork: { fromStep: pay } }]
  expect: { state: succeeded, output: [quote 1, pay 2], effects: [quote, pay, pay], keys: { pay: 2 } }
