name: clerk
instructions: Use your tools.
memory: {}
tools:
  - { agent: echo, approve: true }
