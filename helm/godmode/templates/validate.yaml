{{- /* The rules that span fields. values.schema.json has those of single ones. */ -}}
{{- range $field := list "postgres" "redis" }}
{{- $server := get $.Values $field }}
{{- if and $server.url $server.existingSecret }}
{{- fail (printf "Set %s.url or %s.existingSecret, not both." $field $field) }}
{{- end }}
{{- if and $.Values.trial.enabled (or $server.url $server.existingSecret) }}
{{- fail (printf "trial.enabled starts its own databases. Turn it off, or unset %s.url and %s.existingSecret." $field $field) }}
{{- end }}
{{- end }}

{{- if not (or .Values.trial.enabled .Values.postgres.url .Values.postgres.existingSecret) }}
{{- fail "God Mode needs Postgres. Set postgres.url or postgres.existingSecret, or try it with trial.enabled=true." }}
{{- end }}

{{- if and .Values.ingress.enabled (not .Values.ingress.host) }}
{{- fail "ingress.enabled needs ingress.host." }}
{{- end }}

{{- with (fromYaml .Values.config).Error }}
{{- fail (printf "config must be the text of godmode.yaml: %s" .) }}
{{- end }}

{{- /* A supervisor would refuse these, and so never start. */}}
{{- if .Values.jobs.enabled }}
{{- $timeout := .Values.jobs.startTimeout }}
{{- $unitSeconds := get (dict "s" 1 "m" 60 "h" 3600) (trunc -1 $timeout) }}
{{- if gt (mul (regexFind "[0-9]+" $timeout | atoi) $unitSeconds) 86400 }}
{{- fail "jobs.startTimeout may be at most 24h." }}
{{- end }}
{{- if and (eq (toString .Values.podSecurityContext.runAsUser) "0") (not .Values.jobs.pod.runAsUser) }}
{{- fail "Jobs never run as root. With podSecurityContext.runAsUser=0, set jobs.pod.runAsUser." }}
{{- end }}
{{- end }}

{{- with .Values.supervisor }}
{{- if gt (int .autoscaling.minReplicas) (int .autoscaling.maxReplicas) }}
{{- fail "supervisor.autoscaling.minReplicas is above its maxReplicas." }}
{{- end }}
{{- if and .autoscaling.enabled (not (dig "requests" "cpu" "" (.resources | default dict))) }}
{{- fail "supervisor.autoscaling needs supervisor.resources.requests.cpu, of which its target is a share." }}
{{- end }}
{{- end }}

{{- range $name, $pool := include "godmode.pools" . | fromJson }}
{{- if gt (int $pool.autoscaling.minReplicas) (int $pool.autoscaling.maxReplicas) }}
{{- fail (printf "workers.%s.autoscaling.minReplicas is above its maxReplicas." $name) }}
{{- end }}
{{- if and $pool.autoscaling.enabled (not $.Values.keda.prometheusUrl) }}
{{- fail (printf "workers.%s.autoscaling needs keda.prometheusUrl." $name) }}
{{- end }}
{{- end }}
