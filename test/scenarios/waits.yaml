- name: a task parks for a sleep, a signal and an approval, and repeats no step
  handler:
    - { step: quote }
    - { sleep: rest, duration: 300ms }
    - { signal: paid }
    - { approval: review, data: { cents: 5 } }
  script:
    - { waits: signal }
    - { signal: [paid, { by: card }] }
    - { waits: approval }
    - { decide: { approved: true, data: { cents: 4 } } }
  expect:
    state: succeeded
    output: [quote 1, null, { by: card }, { approved: true, data: { cents: 4 } }]
    effects: [quote]

- name: a signal that comes early is kept
  handler: [{ step: slow }, { signal: paid }]
  hangs: [slow]
  script: [{ reaches: slow }, { signal: [paid, 1] }, { release: slow }]
  expect: { state: succeeded, output: [slow 1, 1] }

- name: one approval does not serve two turns of a loop
  handler: [{ approval: review, data: 1 }, { step: a }, { approval: review, data: 1 }, { step: b }]
  script: [{ waits: approval }, { decide: { approved: true } }]
  expect: { state: failed, error: step_conflict, effects: [a] }

- name: a wait times out
  handler: [{ signal: paid, timeout: 200ms }]
  expect: { state: succeeded, output: [null], steps: [paid timed_out] }

- name: a race keeps its winner, though the loser ends before the replay
  handler: [{ race: [cancel, confirm] }, { approval: review, data: 1 }]
  script:
    - { waits: signal }
    - { signal: [confirm, 1] }
    - { waits: approval }
    - { signal: [cancel, 1] }
    - { decide: { approved: true } }
  expect: { state: succeeded, output: [confirm, { approved: true, data: 1 }] }

- name: a race keeps its winner in a fork
  handler: [{ race: [cancel, confirm] }, { approval: review, data: 1 }, { step: publish }]
  script:
    - { waits: signal }
    - { signal: [confirm, 1] }
    - { waits: approval }
    - { signal: [cancel, 1] }
    - { decide: { approved: true } }
    - { ends: succeeded }
    - { fork: { fromStep: publish } }
  expect: { state: succeeded, output: [confirm, { approved: true, data: 1 }, publish 2] }

- name: waits in two branches may end in either order
  handler: [{ all: [[{ signal: first }, { step: a }], [{ signal: second }, { step: b }]] }]
  script:
    [{ waits: signal }, { signal: [second, 2] }, { reaches: b }, { waits: signal }, { signal: [first, 1] }]
  expect: { state: succeeded, output: [[[1, a 1], [2, b 1]]], effects: [b, a] }

- name: a branch goes on when its wait ends, though another has gone further and still waits
  handler: [{ all: [[{ signal: first }, { step: a }], [{ signal: second }, { step: b }, { signal: third }]] }]
  script:
    - { waits: signal }
    - { signal: [second, 2] }
    - { reaches: b }
    - { waits: signal }
    - { signal: [first, 1] }
    - { reaches: a }
    - { signal: [third, 3] }
  expect: { state: succeeded, output: [[[1, a 1], [2, b 1, 3]]], effects: [b, a] }

- name: children run once each, and a map reports one that fails
  handler: [{ call: one, path: good }, { map: many, paths: [good, bad] }, { detach: later, path: last }]
  handlers: { good: [{ step: work }], bad: [{ step: break }], last: [{ step: tidy }] }
  fails: { break: 1 }
  script: [{ reaches: tidy }]
  expect:
    state: succeeded
    output: [[work 1], [succeeded, failed], null]
    steps: [one succeeded, many partial, later succeeded]
    keys: { work: 2, break: 1, tidy: 1 }

- name: a child that fails fails its parent, and a manual retry reopens it
  handler: [{ step: quote }, { call: one, path: child }]
  handlers: { child: [{ step: work }] }
  fails: { work: 1 }
  attempts: 3
  script: [{ ends: failed }, { retry: {} }]
  expect: { state: succeeded, output: [quote 1, [work 2]], effects: [quote, work, work], keys: { work: 1 } }
