{{- $name := include "godmode.name" . }}
{{- range list "supervisor" "worker" }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}-{{ . }}
  labels: {{- include "godmode.labels" (list $ .) | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
{{- if .Values.jobs.enabled }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-jobs
  namespace: {{ include "godmode.jobNamespace" . | quote }}
  labels: {{- include "godmode.labels" (list . "supervisor") | nindent 4 }}
rules:
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, get, list, watch, delete]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, delete]
  # For the last lines of a container that exits with 0 and has given no result.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # For an attempt's token. The Secret belongs to the Job, and goes with it.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  # They say why a Job has no pod: a quota, or admission.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}-jobs
  namespace: {{ include "godmode.jobNamespace" . | quote }}
  labels: {{- include "godmode.labels" (list . "supervisor") | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}-jobs
subjects:
  - kind: ServiceAccount
    name: {{ $name }}-supervisor
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
