name: own-command
command: [node, programs/variables.mjs]
sandbox: { env: [OPENAI_API_KEY] }
---
name: plain-command
command: [node, programs/variables.mjs]
