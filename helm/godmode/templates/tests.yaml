{{- $name := include "godmode.name" . }}
{{- $resources := dict "requests" (dict "cpu" "50m" "memory" "128Mi") "limits" (dict "memory" "512Mi") }}
{{- $values := merge (dict "resources" $resources) (pick .Values.supervisor "nodeSelector" "tolerations") }}
{{- $commands := dict "doctor" (list "doctor") }}
{{- if and .Values.starterPool (not .Values.workers) }}
{{- $_ := set $commands "hello" (list "run" "hello" `{"name": "Helm"}`) }}
{{- end }}
{{- range $test, $args := $commands }}
---
# It has a worker's key and a worker's network, so it passes only if workers can get through.
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}-test-{{ $test }}
  labels: {{- include "godmode.labels" (list $ "test") | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 240
  serviceAccountName: {{ $name }}-worker
  automountServiceAccountToken: false
  {{- include "godmode.pod" (list $ $values) | nindent 2 }}
  containers:
    - name: {{ $test }}
      args: {{ toJson $args }}
      {{- include "godmode.container" (list $ $values (include "godmode.clientEnv" (list $ "GODMODE_WORKER_KEY"))) | nindent 6 }}
{{- end }}
