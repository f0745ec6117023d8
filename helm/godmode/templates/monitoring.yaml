{{- $name := include "godmode.name" . }}
{{- $labels := include "godmode.labels" (list . "monitoring") | fromYaml }}
{{- with .Values.monitoring.serviceMonitor }}
{{- if .enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  labels: {{- merge dict $labels .labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "godmode.selector" (list $ "supervisor") | nindent 6 }}
  endpoints:
    - port: {{ include "godmode.scheme" $ }}
      {{- if $.Values.tls.secretName }}
      scheme: https
      tlsConfig:
        # Prometheus dials each pod by its address.
        serverName: {{ include "godmode.host" $ }}
        {{- with $.Values.tls.caSecret }}
        ca:
          secret: { name: {{ quote . }}, key: {{ quote $.Values.tls.caSecretKey }} }
        {{- end }}
      {{- end }}
      path: /metrics
      interval: {{ .interval }}
      authorization:
        type: Bearer
        credentials: { name: {{ include "godmode.keysSecret" $ | quote }}, key: GODMODE_METRICS_KEY }
{{- end }}
{{- end }}

{{- with .Values.monitoring.alerts }}
{{- if .enabled }}
{{- $text := $.Files.Get "files/alerts.yaml" | replace `job="godmode"` (include "godmode.series" $) }}
{{- $alerts := . }}
{{- $rules := list }}
{{- range (first (fromYaml $text).groups).rules }}
{{- $_ := set .annotations "runbook_url" (printf "%s#%s" $alerts.runbookUrl (lower .alert)) }}
{{- if not (has .alert $alerts.disabled) }}{{ $rules = append $rules . }}{{ end }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  labels: {{- merge dict $labels .labels | toYaml | nindent 4 }}
spec:
  groups:
    - name: godmode
      rules: {{- toYaml $rules | nindent 8 }}
{{- end }}
{{- end }}

{{- with .Values.monitoring.dashboard }}
{{- if .enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  labels: {{- merge dict $labels .labels | toYaml | nindent 4 }}
data:
  godmode.json: {{ $.Files.Get "files/dashboard.json" | toJson }}
{{- end }}
{{- end }}
