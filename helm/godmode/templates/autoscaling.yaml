{{- $name := include "godmode.name" . }}
{{- with .Values.supervisor.autoscaling }}
{{- if .enabled }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}-supervisor
  labels: {{- include "godmode.labels" (list $ "supervisor") | nindent 4 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $name }}-supervisor }
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .cpuPercent }} }
{{- end }}
{{- end }}

{{- $series := include "godmode.series" . }}
{{- range $pool := include "godmode.pools" . | fromJson }}
{{- if $pool.autoscaling.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $name }}-worker-{{ $pool.name }}
  labels: {{- include "godmode.labels" (list $ "worker" $pool.name) | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ $name }}-worker-{{ $pool.name }}
  minReplicaCount: {{ $pool.autoscaling.minReplicas }}
  maxReplicaCount: {{ $pool.autoscaling.maxReplicas }}
  pollingInterval: 10
  cooldownPeriod: {{ int $pool.autoscaling.cooldownSeconds }}
  # Without figures, tasks must still run.
  fallback:
    failureThreshold: 3
    replicas: {{ max 1 $pool.autoscaling.minReplicas }}
    behavior: currentReplicasIfHigher
  triggers:
    - type: prometheus
      {{- with $.Values.keda.authenticationRef }}
      authenticationRef: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- /*
      Every replica reports the whole fleet, hence the maximum. A pool with no agents of its own gives 0, and a
      supervisor that cannot be scraped gives nothing, which must not pass for an idle pool.
      */}}
      {{- $query := printf "max(godmode_pool_tasks{%s, pool=%q}) or 0 * max(godmode_agents{%s})" $series $pool.name $series }}
      {{- $threshold := int $pool.autoscaling.tasksPerPod | toString }}
      {{- $own := dict "serverAddress" $.Values.keda.prometheusUrl "query" $query "ignoreNullValues" "false" "threshold" $threshold }}
      metadata: {{- mergeOverwrite $own ($.Values.keda.metadata | default dict) | toYaml | nindent 8 }}
{{- end }}
{{- end }}
