# A durable agent in shell. It needs curl and jq: see docs/attempts.md.
#   npx godmode run publish '{"text": "To be or not to be"}'
name: publish
description: Dates a text, has its words counted, and asks a person before it publishes.
command: [sh, publish.sh]
input:
  type: object
  required: [text]
  properties:
    text: { type: string }
