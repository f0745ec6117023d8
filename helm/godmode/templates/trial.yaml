{{- /* The user `postgres` and the user `redis` are both 999 in their official images. */ -}}
{{- define "godmode.trialPod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
{{- with .Values.imagePullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
securityContext:
  runAsNonRoot: true
  runAsUser: 999
  runAsGroup: 999
  fsGroup: 999
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- if .Values.trial.enabled }}
{{- $name := include "godmode.name" . }}
{{- $secret := printf "%s-trial" $name }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}-postgres
  labels: {{- include "godmode.labels" (list . "postgres") | nindent 4 }}
spec:
  serviceName: {{ $name }}-postgres
  selector:
    matchLabels: {{- include "godmode.selector" (list . "postgres") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "godmode.selector" (list . "postgres") | nindent 8 }}
    spec:
      {{- include "godmode.trialPod" . | nindent 6 }}
      containers:
        - name: postgres
          image: {{ quote .Values.trial.postgresImage }}
          # A supervisor opens up to 30, and an upgrade runs old and new ones together.
          args: [postgres, -c, max_connections=250]
          env:
            - { name: POSTGRES_USER, value: godmode }
            - { name: PGDATA, value: /var/lib/postgresql/data/godmode }
            - { name: PGPORT, value: "5432" }
            {{- include "godmode.fromSecret" (list "POSTGRES_PASSWORD" $secret "POSTGRES_PASSWORD") | nindent 12 }}
          ports:
            - { name: postgres, containerPort: 5432 }
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=godmode]
            periodSeconds: 3
            timeoutSeconds: 3
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          {{- include "godmode.restricted" . | nindent 10 }}
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: run, mountPath: /var/run/postgresql }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: run, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .Values.trial.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ .Values.trial.storage }} }
---
# It has no volume: whatever the queue loses is queued again from Postgres.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}-redis
  labels: {{- include "godmode.labels" (list . "redis") | nindent 4 }}
spec:
  # Two at once would each hold half of the queue.
  strategy: { type: Recreate }
  selector:
    matchLabels: {{- include "godmode.selector" (list . "redis") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "godmode.selector" (list . "redis") | nindent 8 }}
    spec:
      {{- include "godmode.trialPod" . | nindent 6 }}
      containers:
        - name: redis
          image: {{ quote .Values.trial.redisImage }}
          args:
            - redis-server
            - --port
            - "6379"
            - --requirepass
            - $(REDIS_PASSWORD)
            - --maxmemory
            - 384mb
            - --maxmemory-policy
            - noeviction
            - --save
            - ""
          env: {{- include "godmode.fromSecret" (list "REDIS_PASSWORD" $secret "REDIS_PASSWORD") | nindent 12 }}
          ports:
            - { name: redis, containerPort: 6379 }
          readinessProbe:
            tcpSocket: { port: redis }
            periodSeconds: 3
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          {{- include "godmode.restricted" . | nindent 10 }}
{{- range $server, $port := dict "postgres" 5432 "redis" 6379 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-{{ $server }}
  labels: {{- include "godmode.labels" (list $ $server) | nindent 4 }}
spec:
  selector: {{- include "godmode.selector" (list $ $server) | nindent 4 }}
  ports:
    - { name: {{ $server }}, port: {{ $port }}, targetPort: {{ $server }} }
{{- end }}
{{- end }}
