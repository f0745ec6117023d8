name: noop-http
command: [../.venv/bin/python, over_http.py]
# Each is a process, so fewer than the other agents' slots.
concurrency: 16
