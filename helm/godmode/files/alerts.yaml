# A rule file for Prometheus. The chart puts the release's own labels in place of job="godmode".
# Counters are each replica's own, and are summed. Gauges describe the whole fleet, so their maximum is taken.
groups:
  - name: godmode
    rules:
      - alert: GodModeSupervisorDown
        expr: absent(up{job="godmode"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No supervisor can be scraped.

      - alert: GodModeDependencyDown
        expr: min by (namespace, job, dependency) (godmode_dependency_up{job="godmode"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A supervisor cannot use its {{ $labels.dependency }}.

      - alert: GodModeHighFailureRate
        expr: |
          sum by (namespace, job, agent) (increase(godmode_tasks_finished_total{job="godmode", state="failed"}[15m])) >= 5
          and
          sum by (namespace, job, agent) (rate(godmode_tasks_finished_total{job="godmode", state="failed"}[15m]))
            / sum by (namespace, job, agent) (rate(godmode_tasks_finished_total{job="godmode", state!="cancelled"}[15m]))
            > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: More than a tenth of the tasks of {{ $labels.agent }} fail.

      - alert: GodModeBacklogStuck
        expr: |
          max by (namespace, job, agent) (godmode_oldest_wait_seconds{job="godmode"}) > 600
          unless max by (namespace, job, agent) (godmode_agent_paused{job="godmode"}) == 1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A task of {{ $labels.agent }} has been due for more than ten minutes.

      # An agent with no worker and nothing to do may have been scaled to zero, or retired.
      - alert: GodModeAgentOffline
        expr: |
          max by (namespace, job, agent) (godmode_workers{job="godmode"}) == 0
          and (
            max by (namespace, job, agent) (godmode_tasks_due{job="godmode"}) > 0
            or max by (namespace, job, agent) (godmode_agent_instances{job="godmode"}) > 0
          )
          unless max by (namespace, job, agent) (godmode_agent_paused{job="godmode"}) == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No healthy worker runs {{ $labels.agent }}.

      # Long enough for the last worker of a version to restart.
      - alert: GodModeTasksStranded
        expr: max by (namespace, job, agent) (godmode_tasks_stranded{job="godmode"}) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Tasks of {{ $labels.agent }} are bound to a version that no worker runs.

      - alert: GodModeTasksDiverged
        expr: max by (namespace, job, agent) (godmode_tasks_diverged{job="godmode"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The code of {{ $labels.agent }} does not fit the steps that its tasks have recorded.

      - alert: GodModeUndoStuck
        expr: max by (namespace, job, agent) (godmode_undos_stuck{job="godmode"}) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: An undo of {{ $labels.agent }} has failed, was cancelled, is stranded or has diverged.

      - alert: GodModeAgentCrashLoop
        expr: sum by (namespace, job, agent) (increase(godmode_agent_restarts_total{job="godmode"}[10m])) >= 5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The agent {{ $labels.agent }} keeps restarting.

      - alert: GodModeWorkersLost
        expr: sum by (namespace, job) (increase(godmode_workers_lost_total{job="godmode"}[15m])) >= 3
        labels: { severity: warning }
        annotations:
          summary: Workers keep dying without a drain.

      # Against the six hours that ended half an hour ago, so that a flood does not raise its own bar.
      - alert: GodModeUnusualTaskRate
        expr: |
          sum by (namespace, job, agent) (rate(godmode_tasks_submitted_total{job="godmode"}[10m])) > 1
          and
          sum by (namespace, job, agent) (rate(godmode_tasks_submitted_total{job="godmode"}[10m]))
            > 5 * sum by (namespace, job, agent) (rate(godmode_tasks_submitted_total{job="godmode"}[6h] offset 30m))
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The agent {{ $labels.agent }} gets more than five times its usual tasks.
