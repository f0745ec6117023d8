{{- /* A Secret of random values that keeps those it already has. Takes the root, its name and its keys. */ -}}
{{- define "godmode.generatedSecret" -}}
{{- $ := first . -}}
{{- $name := index . 1 -}}
{{- $existing := (lookup "v1" "Secret" $.Release.Namespace $name).data | default dict -}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" (list $ "supervisor") | nindent 4 }}
  annotations:
    # The database outlives an uninstall, and cannot be read without this.
    helm.sh/resource-policy: keep
data:
  {{- range index . 2 }}
  {{ . }}: {{ get $existing . | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
{{- end }}

{{- $name := include "godmode.name" . }}
{{- if not .Values.existingSecret }}
{{- $keys := list "GODMODE_ADMIN_KEY" "GODMODE_WORKER_KEY" "GODMODE_METRICS_KEY" "GODMODE_SECRET" }}
---
{{ include "godmode.generatedSecret" (list . (include "godmode.keysSecret" .) $keys) }}
{{- end }}
{{- if .Values.trial.enabled }}
---
{{ include "godmode.generatedSecret" (list . (printf "%s-trial" $name) (list "POSTGRES_PASSWORD" "REDIS_PASSWORD")) }}
{{- end }}
{{- with include "godmode.urlData" . }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-urls
  labels: {{- include "godmode.labels" (list $ "supervisor") | nindent 4 }}
data: {{- . | indent 2 }}
{{- end }}
