# Remembers a customer from one ticket to the next. It needs a model: see docs/models.md.
#
#   godmode run support-desk '"I am on the Pro plan, and I only use Linux."' --subject ada --thread ticket-1
#   godmode run support-desk '"Which installer do I need for my plan?"' --subject ada --thread ticket-2
#   godmode memory list --agent support-desk --subject ada
#   godmode memory forget --subject ada
name: support-desk
description: Answers a customer, from what it remembers of them and from the shared knowledge
instructions: |
  You work at a software company's support desk. Answer briefly.
  Use what you remember of the customer, so that they never have to say a thing twice.
  If neither your memory nor the documents have the answer, say so.
mood: patient
goals:
  - Solve the problem in as few messages as possible
memory:
  window: 10
  summarizeEvery: 5
  halfLife: 180d
