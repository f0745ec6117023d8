name: python-over-http
command: [python, -m, godmode, interpreter.py]
sandbox:
  env: [PYTHONPATH]
