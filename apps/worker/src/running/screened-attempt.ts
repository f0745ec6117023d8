import type { AgentMessage } from '#protocol';
import { StepInbox } from '#sdk/step-inbox';
import type { AttemptControl, Ending } from '#sdk/worker/index';
import { AttemptScreen, type CredentialRedactor } from '#telemetry/redaction/index';

/**
 * Runs an attempt in a child whose SDK does not keep credentials out of its reports. `redactor` must know only the values
 * that may fail this attempt, as that of `AttemptCredentials` does, and never those of another tenant.
 */
export async function screened(
  run: (control: AttemptControl) => Promise<Ending | undefined>,
  control: AttemptControl,
  redactor: () => CredentialRedactor | undefined,
): Promise<Ending | undefined> {
  const screen = new AttemptScreen(redactor);
  /** The results that are stored in place of the child's, which its handler must be given too. */
  const replaced = new Map<string, string>();
  const controller = new AbortController();
  const passAbort = () => controller.abort(control.signal.reason);
  if (control.signal.aborted) passAbort();
  else control.signal.addEventListener('abort', passAbort);

  const inbox = new StepInbox();
  control.inbox.listen((step) => {
    const result = step.position === null ? undefined : replaced.get(step.name);
    if (result !== undefined) replaced.delete(step.name);
    // The supervisor sends a result only at times, and may have redacted it further.
    inbox.put(result === undefined ? step : { ...step, result: step.result ?? result });
  });

  function onMessage(given: AgentMessage): void {
    for (const message of screen.pass(given)) {
      if (message.type === 'step' && message !== given) replaced.set(message.name, message.result);
      control.onMessage(message);
    }
    if (screen.violation) controller.abort(new DOMException('The attempt has failed.', 'AbortError'));
  }

  const ending = await run({ ...control, signal: controller.signal, inbox, onMessage });
  if (!ending) return screen.violation && { outcome: screen.violation };
  const { messages, outcome } = screen.end(ending.outcome);
  for (const message of messages) control.onMessage(message);
  return { ...ending, outcome };
}
