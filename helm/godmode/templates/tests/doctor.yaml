{{- $name := include "godmode.name" . }}
{{- $resources := dict "requests" (dict "cpu" "50m" "memory" "128Mi") "limits" (dict "memory" "512Mi") }}
{{- $values := merge (dict "resources" $resources) (pick .Values.supervisor "nodeSelector" "tolerations") }}
{{- $container := include "godmode.container" (list . $values (include "godmode.clientEnv" (list . "GODMODE_WORKER_KEY"))) -}}
# It has a worker's key and a worker's network, so it passes only if workers can get through.
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}-test
  labels: {{- include "godmode.labels" (list . "test") | nindent 4 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  restartPolicy: Never
  serviceAccountName: {{ $name }}-worker
  automountServiceAccountToken: false
  {{- include "godmode.pod" (list . $values) | nindent 2 }}
  containers:
    - name: doctor
      args: [doctor]
      {{- $container | nindent 6 }}
    {{- if and .Values.starterPool (not .Values.workers) }}
    - name: hello
      args: [run, hello, '{"name": "Helm"}']
      {{- $container | nindent 6 }}
    {{- end }}
