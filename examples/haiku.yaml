# An agent with no code. It needs a model: see docs/models.md.
#   npx godmode run haiku '"a queue at night"'
name: haiku
description: Writes a haiku about its input.
instructions: Write one haiku about what you are given, and nothing else.
temperature: 0.9
maxTokens: 500
