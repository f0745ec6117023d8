"""Refuses what a worker would, so that a test finds a credential on its way into a record."""

import json
from typing import cast

from .._journal.codec import encode_error
from .._journal.outcomes import failure
from .._values.plain import to_text
from .._wire import Outcome, Report
from ..errors import AttemptError

_DISTINCT_CHARS = 8
"""A shorter value may be a common word, and so counts only as a whole string."""


def holds_credential(what: str) -> str:
    remedy = "Pass the credential's name, and call ctx.credential where its value is needed."
    return f"{what} holds the value of a credential, and so is not stored. {remedy}"


class ReadCredentials:
    """The values that one task has read. It knows each only as it is, and not in base64 or another spelling."""

    def __init__(self) -> None:
        self._in_json: set[str] = set()

    def add(self, value: str) -> None:
        self._in_json.add(to_text(value)[1:-1] if len(value) >= _DISTINCT_CHARS else to_text(value))

    def are_in(self, json_text: object) -> bool:
        return any(value in str(json_text) for value in self._in_json)

    def screen_report(self, report: Report) -> Report:
        if report["type"] != "step":
            return self._redact(report) if report["type"] in ("log", "progress", "text") else report
        if report["failed"] and self.are_in(report["result"]):
            return {**report, "result": to_text(self._redact(json.loads(str(report["result"]))))}
        if report.get("isModelCall") or not self.are_in(report["result"]):
            return report
        refusal = AttemptError("invalid_output", holds_credential(f'The result of the step "{report["name"]}"'))
        return {**report, "failed": True, "result": encode_error(refusal)}

    def screen_outcome(self, outcome: Outcome) -> Outcome:
        if outcome["kind"] != "succeeded":
            return self._redact(outcome)
        if self.are_in(cast("dict[str, str]", outcome.get("successor", {})).get("input", "")):
            return failure("invalid_input", holds_credential("The input of ctx.continue_with"))
        return failure("invalid_output", holds_credential("The output")) if self.are_in(outcome["output"]) else outcome

    def _redact(self, fields: dict[str, object]) -> dict[str, object]:
        def redact(value: object) -> object:
            if isinstance(value, dict):
                return {key: redact(item) for key, item in value.items()}
            if isinstance(value, list):
                return [redact(item) for item in value]
            if not isinstance(value, str):
                return value
            text = to_text(value)
            for each in self._in_json:
                text = '"[credential]"' if text == each else text.replace(each, "[credential]")
            return json.loads(text)

        return cast("dict[str, object]", redact(fields)) if self._in_json else fields
