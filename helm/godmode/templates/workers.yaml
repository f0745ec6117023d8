{{- $name := include "godmode.name" . }}
{{- range $pool := include "godmode.pools" . | fromJson }}
{{- $component := list $ "worker" $pool.name }}
{{- $args := concat (list "worker" $pool.folder) (ternary (list) (list "--no-builtins") $pool.builtins) }}
{{- $account := $pool.serviceAccountName | default (printf "%s-worker" $name) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-worker-{{ $pool.name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
spec:
  {{- if not $pool.autoscaling.enabled }}
  replicas: {{ $pool.replicas }}
  {{- end }}
  minReadySeconds: {{ $pool.minReadySeconds }}
  strategy:
    rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 }
  selector:
    matchLabels: {{- include "godmode.selector" $component | nindent 6 }}
  template:
    metadata:
      labels: {{- include "godmode.podLabels" (prepend $component $pool) | nindent 8 }}
      annotations: {{- toYaml $pool.podAnnotations | nindent 8 }}
    spec:
      serviceAccountName: {{ quote $account }}
      automountServiceAccountToken: false
      # After the drain it hands back what is left, and calls its agents' stop().
      terminationGracePeriodSeconds: {{ add $pool.drainSeconds 20 }}
      {{- include "godmode.pod" (list $ $pool) | nindent 6 }}
      {{- include "godmode.spread" $component | nindent 6 }}
      containers:
        - name: worker
          args: {{ toJson $args }}
          {{- include "godmode.container" (list $ $pool (include "godmode.poolEnv" (list $ $pool "GODMODE_WORKER_KEY"))) | nindent 10 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}-worker-{{ $pool.name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
spec:
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "godmode.selector" $component | nindent 6 }}
{{- $component = list $ "register" $pool.name }}
{{- $key := ternary "GODMODE_ADMIN_KEY" "GODMODE_WORKER_KEY" $.Values.jobs.enabled }}
---
# Registers the pool's agents, so that they get tasks while it has no pod. Only an admin may register an image to
# run Jobs from, so this holds a key that the pool's own pods do not. No pod's readiness waits for it.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}-register-{{ $pool.name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
  annotations:
    helm.sh/hook: post-install,post-upgrade,post-rollback
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  # It waits for a supervisor, and must not do so for ever after an install that failed.
  activeDeadlineSeconds: 1800
  template:
    metadata:
      labels: {{- include "godmode.podLabels" (prepend $component $pool) | nindent 8 }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ quote $account }}
      automountServiceAccountToken: false
      {{- include "godmode.pod" (list $ $pool) | nindent 6 }}
      containers:
        - name: register
          args: {{ append $args "--register-only" | toJson }}
          {{- include "godmode.container" (list $ $pool (include "godmode.poolEnv" (list $ $pool $key))) | nindent 10 }}
{{- end }}
