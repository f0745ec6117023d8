name: word-count
description: Counts the words of a text, in Python.
capabilities: [text]
command: [python3, word_count.py]
input:
  type: object
  required: [text]
  properties:
    text: { type: string }
