{{- /* Selects the pods that run agents' code. */ -}}
{{- define "godmode.agentPods" -}}
matchLabels: {{- include "godmode.releaseLabels" . | nindent 2 }}
matchExpressions:
  - { key: app.kubernetes.io/component, operator: In, values: [worker, register, job, test] }
{{- end }}

{{- /* The peers where tracing.endpoint is, as far as its host tells. */ -}}
{{- define "godmode.collectorPeers" -}}
{{- $host := (urlParse .Values.tracing.endpoint).hostname -}}
{{- if not (kindIs "invalid" .Values.networkPolicy.collector) -}}
{{ toYaml .Values.networkPolicy.collector }}
{{- else if regexMatch "^[0-9.]+$" $host -}}
- ipBlock: { cidr: {{ $host }}/32 }
{{- else if regexMatch "^[^.:]+(\\.[^.]+(\\.svc(\\..*)?)?)?$" $host -}}
{{- $namespace := splitList "." $host | rest | first | default .Release.Namespace -}}
- namespaceSelector:
    matchLabels: { kubernetes.io/metadata.name: {{ quote $namespace }} }
{{- else -}}
{{- fail "tracing.endpoint is not a Service or an IPv4 address, so say where it is in networkPolicy.collector. If networkPolicy.internetPorts lets agents reach it, give []." -}}
{{- end -}}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $name := include "godmode.name" . }}
{{- $policy := .Values.networkPolicy }}
{{- $namespaces := list .Release.Namespace (include "godmode.jobNamespace" .) | uniq }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-supervisor
  labels: {{- include "godmode.labels" (list . "supervisor") | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "godmode.selector" (list . "supervisor") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 4700 }]
      {{- with $policy.apiFrom }}
      from:
        {{- toYaml . | nindent 8 }}
        {{- range $namespaces }}
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote . }} }
          podSelector: {{- include "godmode.agentPods" $ | nindent 12 }}
        {{- end }}
      {{- end }}
{{- range $namespaces }}
---
# What every agent needs. Nothing may call one.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-agents
  namespace: {{ quote . }}
  labels: {{- include "godmode.labels" (list $ "worker") | nindent 4 }}
spec:
  podSelector: {{- include "godmode.agentPods" $ | nindent 4 }}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since some clusters answer DNS on the node.
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports: [{ port: 4700 }]
      to:
        - namespaceSelector:
            matchLabels: { kubernetes.io/metadata.name: {{ quote $.Release.Namespace }} }
          podSelector:
            matchLabels: {{- include "godmode.selector" (list $ "supervisor") | nindent 14 }}
    {{- with and $.Values.tracing.endpoint (include "godmode.collectorPeers" $ | fromYamlArray) }}
    {{- $url := urlParse $.Values.tracing.endpoint }}
    {{- $port := regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (ternary 443 80 (eq $url.scheme "https")) }}
    - ports: [{ port: {{ $port }} }]
      to: {{- toYaml . | nindent 8 }}
    {{- end }}
{{- if or $policy.internetPorts $policy.agentEgress }}
---
# What an agent may reach besides, unless its sandbox has no network.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-agents-outside
  namespace: {{ quote . }}
  labels: {{- include "godmode.labels" (list $ "worker") | nindent 4 }}
spec:
  podSelector:
    {{- include "godmode.agentPods" $ | nindent 4 }}
      - { key: godmode/network, operator: NotIn, values: ["false"] }
  policyTypes: [Egress]
  egress:
    {{- with $policy.internetPorts }}
    - ports:
        {{- range . }}
        - port: {{ . }}
        {{- end }}
      # Not private or link-local addresses: the cluster, your databases and the cloud's own services are there.
      to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 100.64.0.0/10, 169.254.0.0/16]
        - ipBlock:
            cidr: 2000::/3
    {{- end }}
    {{- with $policy.agentEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
{{- end }}
{{- if .Values.trial.enabled }}
{{- range $server, $port := dict "postgres" 5432 "redis" 6379 }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ $name }}-{{ $server }}
  labels: {{- include "godmode.labels" (list $ $server) | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "godmode.selector" (list $ $server) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: {{ $port }} }]
      from:
        - podSelector:
            matchLabels: {{- include "godmode.selector" (list $ "supervisor") | nindent 14 }}
{{- end }}
{{- end }}
{{- end }}
