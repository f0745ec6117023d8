name: gossip
memory: { summarizeEvery: 2 }
persona: { name: Gossip, speakChance: 1 }
