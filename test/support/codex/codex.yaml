name: codex
command: [sh, codex.sh]
stdout: text
sandbox: { network: false }
