- name: a renamed step stops the task before anything new runs, and the old code mends it
  handler: [{ step: email }, { signal: paid }, { step: ship }]
  script:
    - { waits: signal }
    - { deploy: [{ step: upload }, { signal: paid }, { step: ship }] }
    - { signal: [paid, 1] }
    - { waits: diverged }
    - { deploy: [{ step: email }, { signal: paid }, { step: ship }] }
    - { resume: {} }
  expect: { state: succeeded, effects: [email, ship] }

- name: a handler that returns without a recorded step does not succeed
  handler: [{ step: email }, { signal: paid }]
  script:
    - { waits: signal }
    - { deploy: [] }
    - { signal: [paid, 1] }
    - { waits: diverged }
    - { cancel: {} }
  expect: { state: cancelled, effects: [email] }

- name: a skipped step lets one new step run in its place
  handler: [{ step: email }, { signal: paid }]
  script:
    - { waits: signal }
    - { deploy: [{ step: upload }, { signal: paid }] }
    - { signal: [paid, 1] }
    - { waits: diverged }
    - { resume: { skip: [email] } }
  expect: { state: succeeded, output: [upload 1, 1], effects: [email, upload] }

- name: a patch applies only where the task has not been yet
  handler: [{ step: email }, { signal: paid }]
  script:
    - { waits: signal }
    - deploy:
        - { patch: portal, then: [{ step: upload }], else: [{ step: email }] }
        - { signal: paid }
        - { patch: thanks, then: [{ step: thank }], else: [] }
    - { signal: [paid, 1] }
  expect: { state: succeeded, output: [[email 1], 1, [thank 1]], effects: [email, thank] }

- name: a map whose list has changed stops the task
  handler: [{ map: many, paths: [child] }, { signal: go }]
  handlers: { child: [] }
  script:
    - { waits: signal }
    - { deploy: [{ map: many, paths: [child, child] }, { signal: go }] }
    - { signal: [go, 1] }
    - { waits: diverged }
    - { cancel: {} }
  expect: { state: cancelled }
