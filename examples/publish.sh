#!/bin/sh
# Records a step, calls a child and waits for an approval. It runs from the top after each wait or crash.
# It needs curl, jq and the agent word-count. To try it, save these two lines beside it as publish.yaml:
#   name: publish
#   command: [sh, publish.sh]
# Then: npx godmode run publish '{"text": "To be or not to be"}'
set -eu

# api METHOD PATH JSON: leaves the answer in $answer, and asks again while no supervisor answers.
api() {
  while :; do
    status=$(printf %s "$3" | curl -s -o "$TMPDIR/answer" -w '%{http_code}' -X "$1" --data-binary @- \
      -H "Authorization: Bearer $GODMODE_KEY" "$GODMODE_URL/v1/attempt/$2") || status=000
    case $status in
      2*) answer=$(cat "$TMPDIR/answer") && return ;;
      000 | 429 | 5*) sleep 1 ;;
      *) cat "$TMPDIR/answer" >&2 && exit 1 ;;
    esac
  done
}

from() { printf %s "$1" | jq -c "$2"; }

# Leaves the result of the step in $answer in $result. If the step is open, the task parks. If it has failed, so does the attempt.
take() {
  case $(from "$answer" .state) in
    '"waiting"') api POST result '{"parked": true}' && exit ;;
    '"failed"') api POST result "$(from "$answer" '{error: .error.message, step: .name}')" && exit ;;
  esac
  result=$(from "$answer" .result)
}

# step NAME COMMAND...: runs the command, which prints JSON, unless the step is recorded.
step() {
  name=$1 && shift
  api POST "steps/$name/begin" '{}'
  key=$(printf %s "$answer" | jq -r '.idempotencyKey // empty')
  if [ -n "$key" ]; then
    value=$(IDEMPOTENCY_KEY=$key "$@")
    api PUT "steps/$name" "{\"result\": $value}"
  fi
  take
}

# await NAME KIND REQUEST
await() {
  api PUT "waits/$1" "{\"kind\": \"$2\", \"request\": $3}"
  take
}

input=$(cat)

step date jq -n 'now | todate'
date=$result

await count call "$(from "$input" '{agent: "word-count", input: {text}}')"
words=$(from "$result" .words)

await review approval "$(from "$input" "{summary: \"Publish these $words words?\", data: {text}}")"
from "$result" "{published: .approved, text: .data.text, date: $date, words: $words}"
