name: command-ai
command: [node, programs/main.mjs, ai]
---
name: command-openai-agents
command: [node, programs/main.mjs, openai-agents]
---
name: command-langchain
command: [node, programs/main.mjs, langchain]
---
name: command-openai
command: [node, programs/main.mjs, openai]
---
name: command-anthropic
command: [node, programs/main.mjs, anthropic]
