name: http
command: [node, http/main.mjs]
