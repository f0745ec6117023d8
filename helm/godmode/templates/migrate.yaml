{{- /*
Before an upgrade, so that a migration which fails stops it with every old pod still in place. An install has no old
pods, and a trial's database may not exist yet: there the supervisor's init container is enough.
*/ -}}
{{- if not .Values.trial.enabled }}
{{- $name := printf "%s-migrate" (include "godmode.name" .) }}
{{- $component := list . "migrate" }}
{{- with include "godmode.urlData" . }}
# The release's own Secret still has the URLs of before the upgrade.
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
data: {{- . | indent 2 }}
{{- end }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {{- include "godmode.podLabels" (prepend $component .Values.supervisor) | nindent 8 }}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      {{- include "godmode.pod" (list . .Values.supervisor) | nindent 6 }}
      containers:
        - name: migrate
          args: [migrate]
          {{- include "godmode.container" (list . .Values.supervisor (include "godmode.databaseEnv" (list . $name))) | nindent 10 }}
{{- end }}
