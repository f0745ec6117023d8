{{- $name := include "godmode.name" . }}
{{- $component := list . "supervisor" }}
{{- $values := deepCopy .Values.supervisor }}
{{- $_ := set $values "secret" .Values.providerKeysSecret }}
{{- $scheme := include "godmode.scheme" . }}
{{- with .Values.tls.secretName }}
{{- $_ := set $values "volumes" (append ($values.volumes | default list) (dict "name" "tls" "secret" (dict "secretName" .))) }}
{{- $_ := set $values "volumeMounts" (append ($values.volumeMounts | default list) (dict "name" "tls" "mountPath" "/etc/godmode-tls")) }}
{{- end }}
{{- if .Values.config }}
{{- $_ := set $values "volumes" (append ($values.volumes | default list) (dict "name" "config" "configMap" (dict "name" $name))) }}
{{- $_ := set $values "volumeMounts" (append ($values.volumeMounts | default list) (dict "name" "config" "mountPath" "/etc/godmode")) }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
data:
  godmode.yaml: {{ toJson .Values.config }}
{{- end }}
{{- $container := include "godmode.container" (list . $values (include "godmode.supervisorEnv" .)) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-supervisor
  labels: {{- include "godmode.labels" $component | nindent 4 }}
spec:
  {{- if not $values.autoscaling.enabled }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: {{- include "godmode.selector" $component | nindent 6 }}
  template:
    metadata:
      labels: {{- include "godmode.podLabels" (prepend $component $values) | nindent 8 }}
      annotations:
        # These are read at the start, so a change has to replace the pods.
        checksum/settings: {{ print .Values.config (include "godmode.urlData" .) | sha256sum }}
        {{- with $values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ $name }}-supervisor
      automountServiceAccountToken: {{ .Values.jobs.enabled }}
      # After the preStop hook, model calls in flight get 20 s to finish, and other requests 5 s.
      terminationGracePeriodSeconds: 45
      {{- include "godmode.pod" (list . $values) | nindent 6 }}
      {{- include "godmode.spread" $component | nindent 6 }}
      initContainers:
        # Replicas take turns under a lock. No probe can cut a long migration short here.
        - name: migrate
          args: [migrate]
          {{- $container | nindent 10 }}
      containers:
        - name: supervisor
          args: [serve, --no-migrate]
          {{- $container | nindent 10 }}
          ports:
            - { name: http, containerPort: 4700 }
          startupProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ upper $scheme }} }
            periodSeconds: 2
            failureThreshold: 60
          # It asks nothing of Postgres, whose outage a restart would not fix.
          livenessProbe:
            httpGet: { path: /healthz, port: http, scheme: {{ upper $scheme }} }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http, scheme: {{ upper $scheme }} }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming until every node has learnt that the pod is going.
            preStop:
              sleep: { seconds: 5 }
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "godmode.labels" $component | nindent 4 }}
  annotations: {{- toYaml .Values.service.annotations | nindent 4 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "godmode.selector" $component | nindent 4 }}
  ports:
    - { name: {{ $scheme }}, port: {{ .Values.service.port }}, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $name }}-supervisor
  labels: {{- include "godmode.labels" $component | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "godmode.selector" $component | nindent 6 }}
