- name: a task that fails undoes its steps, last first, and the one that failed too
  handler: [{ step: hold, undo: true }, { step: note }, { step: pay, undo: true }]
  fails: { pay: 1 }
  expect:
    state: failed
    undo: succeeded
    effects: [hold, note, pay, undo pay, undo hold 1]

- name: a cancel undoes a step that was in flight
  handler: [{ step: hold, undo: true }, { step: pay, undo: true }]
  hangs: [pay]
  script: [{ reaches: pay }, { cancel: {} }]
  expect: { state: cancelled, undo: succeeded, effects: [hold, pay, undo pay, undo hold 1] }

- name: an undo goes on after a killed worker and a failure, under the same key
  handler: [{ step: a, undo: true }, { step: b, undo: true }, { step: c, undo: true }, { check: end }]
  fails: { end: 1, undo a: 1 }
  hangs: [undo b]
  script: [{ reaches: undo b }, { kill: worker }]
  expect:
    state: failed
    undo: succeeded
    effects: [a, b, c, undo c 1, undo b 1, undo b 1, undo a 1, undo a 1]
    keys: { undo a: 1, undo b: 1 }

- name: a child is undone in the place of its call
  handler: [{ step: a, undo: true }, { call: one, path: child }, { step: c, undo: true }, { check: end }]
  handlers: { child: [{ step: b, undo: true }] }
  fails: { end: 1 }
  expect: { state: failed, undo: succeeded, effects: [a, b, c, undo c 1, undo b 1, undo a 1] }

- name: the children of a task that has no undo of its own are undone
  handler: [{ call: one, path: child }, { check: end }]
  handlers: { child: [{ step: b, undo: true }] }
  fails: { end: 1 }
  expect: { state: failed, undo: succeeded, effects: [b, undo b 1] }

- name: an undo whose attempts are spent stops at that step
  handler: [{ step: a, undo: true }, { step: b, undo: true }, { check: end }]
  fails: { end: 1, undo b: 3 }
  expect: { state: failed, undo: failed, effects: [a, b, undo b 1, undo b 1, undo b 1] }

- name: a retry after an undo runs the undone steps again, under new keys
  handler: [{ step: quote }, { step: pay, undo: true }, { check: end }]
  fails: { end: 1 }
  script: [{ ends: failed }, { retry: {} }]
  expect: { state: succeeded, effects: [quote, pay, undo pay 1, pay], keys: { pay: 2 } }
