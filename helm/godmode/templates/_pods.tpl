{{/* What the spec of every pod from God Mode's image has. Takes the root, and the supervisor's values or a pool's. */}}
{{- define "godmode.pod" -}}
{{- $ := first . -}}
{{- $values := index . 1 -}}
# A link to a Service named godmode would set GODMODE_PORT to a URL.
enableServiceLinks: false
securityContext: {{- toYaml $.Values.podSecurityContext | nindent 2 }}
{{- with $.Values.imagePullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
{{- range $field := list "nodeSelector" "tolerations" "affinity" "priorityClassName" "runtimeClassName" }}
{{- with get $values $field }}
{{ $field }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- with $.Values.tls.caSecret }}
  # Only that one key, since the Secret may also hold the supervisors' private one.
  - name: ca
    secret:
      secretName: {{ quote . }}
      items: [{ key: {{ quote $.Values.tls.caSecretKey }}, path: ca.crt }]
  {{- end }}
  {{- with $values.volumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "godmode.restricted" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
terminationMessagePolicy: FallbackToLogsOnError
{{- end }}

{{/* What every container of such a pod has. Takes what godmode.pod takes, and the chart's own variables as YAML. */}}
{{- define "godmode.container" -}}
{{- $ := first . -}}
{{- $values := index . 1 -}}
{{- $replaced := dict -}}
{{- range $values.env }}{{ $_ := set $replaced .name true }}{{ end -}}
{{- $env := list -}}
{{- $common := list (dict "name" "HOME" "value" "/tmp") -}}
{{- if $.Values.tls.caSecret -}}
{{- $common = append $common (dict "name" "NODE_EXTRA_CA_CERTS" "value" "/etc/godmode-ca/ca.crt") -}}
{{- end -}}
{{- range concat $common (index . 2 | fromYamlArray) -}}
{{- if not (hasKey $replaced .name) }}{{ $env = append $env . }}{{ end -}}
{{- end -}}
image: {{ $values.image | default (include "godmode.image" $) | quote }}
imagePullPolicy: {{ $.Values.imagePullPolicy }}
env: {{- concat $env ($values.env | default list) | toYaml | nindent 2 }}
{{- if or $values.secret $values.envFrom }}
envFrom:
  {{- with $values.secret }}
  - secretRef: { name: {{ quote . }} }
  {{- end }}
  {{- with $values.envFrom }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
resources: {{- toYaml $values.resources | nindent 2 }}
{{ include "godmode.restricted" . }}
volumeMounts:
  - name: tmp
    mountPath: /tmp
  {{- if $.Values.tls.caSecret }}
  - name: ca
    mountPath: /etc/godmode-ca
  {{- end }}
  {{- with $values.volumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* A pod's labels: the user's, and the chart's over them. Takes the values, and what godmode.selector takes. */}}
{{- define "godmode.podLabels" -}}
{{- merge (include "godmode.selector" (rest .) | fromYaml) (first .).podLabels | toYaml -}}
{{- end }}

{{/* Over zones and nodes, where there are several. Takes what godmode.selector takes. */}}
{{- define "godmode.spread" -}}
topologySpreadConstraints:
  {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
  - topologyKey: {{ . }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    matchLabelKeys: [pod-template-hash]
    labelSelector:
      matchLabels: {{- include "godmode.selector" $ | nindent 8 }}
  {{- end }}
{{- end }}
