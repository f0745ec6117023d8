{{/* At most 26 characters, so that the longest name made from it, KEDA's HPA for a pool, has at most 63. */}}
{{- define "godmode.name" -}}
{{- $name := .Release.Name | replace "." "-" -}}
{{- if not (regexMatch "^[a-z]" $name) -}}
{{- $name = printf "godmode-%s" $name -}}
{{- else if not (contains "godmode" $name) -}}
{{- $name = printf "%s-godmode" $name -}}
{{- end -}}
{{- if gt (len $name) 26 -}}
{{- $name = printf "%s-%s" (trunc 19 $name | trimSuffix "-") (sha256sum .Release.Name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "godmode.releaseLabels" -}}
app.kubernetes.io/name: godmode
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes the root, a component and, for what belongs to a pool, its name. */}}
{{- define "godmode.selector" -}}
{{ include "godmode.releaseLabels" (first .) }}
app.kubernetes.io/component: {{ index . 1 }}
{{- if gt (len .) 2 }}
godmode/pool: {{ index . 2 | quote }}
{{- end }}
{{- end }}

{{/* Takes what godmode.selector takes. */}}
{{- define "godmode.labels" -}}
{{- $ := first . -}}
{{ include "godmode.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "godmode.image" -}}
{{- with .Values.image -}}
{{- if .digest -}}
{{ .repository }}@{{ .digest }}
{{- else -}}
{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}
{{- end -}}
{{- end -}}
{{- end }}

{{- define "godmode.keysSecret" -}}
{{ .Values.existingSecret | default (printf "%s-keys" (include "godmode.name" .)) }}
{{- end }}

{{/* Also the name of the Service's port, by which some Ingress controllers and meshes know what it speaks. */}}
{{- define "godmode.scheme" -}}
{{ if .Values.tls.secretName }}https{{ else }}http{{ end }}
{{- end }}

{{- define "godmode.host" -}}
{{ include "godmode.name" . }}.{{ .Release.Namespace }}.svc
{{- end }}

{{- define "godmode.url" -}}
{{ include "godmode.scheme" . }}://{{ include "godmode.host" . }}:{{ .Values.service.port }}
{{- end }}

{{- define "godmode.jobNamespace" -}}
{{ .Values.jobs.namespace | default .Release.Namespace }}
{{- end }}

{{/* Picks this release's series, by the labels that the ServiceMonitor gives them. */}}
{{- define "godmode.series" -}}
namespace="{{ .Release.Namespace }}", job="{{ include "godmode.name" . }}"
{{- end }}

{{/* The pools by name, as JSON, with the defaults filled in. */}}
{{- define "godmode.pools" -}}
{{- $given := .Values.workers -}}
{{- if and (not $given) .Values.starterPool -}}
{{- $given = dict "starter" (dict "folder" "starter/agents") -}}
{{- end -}}
{{- $pools := dict -}}
{{- range $name, $fields := $given -}}
{{- $pool := mergeOverwrite (deepCopy $.Values.workerDefaults) (deepCopy $fields) (dict "name" $name) -}}
{{- $_ := set $pool "image" ($pool.image | default (include "godmode.image" $)) -}}
{{- $_ := set $pools $name $pool -}}
{{- end -}}
{{- toJson $pools -}}
{{- end }}
