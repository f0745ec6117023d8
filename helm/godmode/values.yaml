# No image is published: build the Dockerfile and push it to a registry of your own.
image:
  repository: godmode
  tag: '' # The chart's appVersion
  digest: '' # In place of the tag
imagePullPolicy: IfNotPresent
imagePullSecrets: [] # As { name: … }. They must also exist in jobs.namespace

# A Secret with GODMODE_ADMIN_KEY, GODMODE_WORKER_KEY, GODMODE_METRICS_KEY and GODMODE_SECRET.
# It may also have GODMODE_OLD_SECRETS, while GODMODE_SECRET is being changed.
# Unset, the chart generates one and keeps it. Set it if anything but Helm itself renders the chart.
existingSecret: ''

# Give each a `url`, or a Secret that holds one. Without Redis the queues live in Postgres.
postgres:
  url: ''
  existingSecret: ''
  existingSecretKey: GODMODE_DATABASE_URL
redis:
  url: ''
  existingSecret: ''
  existingSecretKey: GODMODE_REDIS_URL

tls:
  secretName: '' # A kubernetes.io/tls Secret for SERVICE.NAMESPACE.svc. With it, supervisors speak only HTTPS
  caSecret: '' # A Secret with a private authority that every pod trusts, for supervisors, Postgres and Redis
  caSecretKey: ca.crt

api:
  hosts: [] # Its names besides the Service's and ingress.host. With none and no Ingress, any name is answered
  corsOrigins: [] # Sites whose pages may call it, such as https://app.example.com
  proxies: null # How many stand before it. Unset: 1 with an Ingress, and otherwise 0

# One Postgres and one Redis in the release, with no replica and no backup.
trial:
  enabled: false
  postgresImage: postgres:17
  redisImage: redis:7.4
  storage: 8Gi
  storageClassName: ''

# For the supervisor alone.
config: '' # The text of godmode.yaml: --set-file config=godmode.yaml
model: '' # The default model with no config, such as zai/glm-4.7-flash
providerKeysSecret: '' # A Secret whose keys become variables, such as OPENAI_API_KEY

webhooks:
  allow: [] # What they may reach besides public addresses: private, 10.1.0.0/16, '*.shop.svc.cluster.local'

tracing:
  endpoint: '' # An OTLP collector, such as http://collector.observability:4318
  protocol: http/protobuf

supervisor:
  replicas: 2
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 6
    cpuPercent: 70
  resources:
    requests: { cpu: 500m, memory: 512Mi }
    limits: { memory: 1Gi }
  env: [] # An entry replaces the chart's own of that name
  envFrom: []
  volumes: []
  volumeMounts: []
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ''

# Pools of workers, by name. Each takes any field of workerDefaults:
#   workers:
#     support: { image: registry.example.com/support-agents:3, replicas: 4 }
workers: {}
# While `workers` is empty, one pool runs the built-in agents and the agent `hello`.
starterPool: true

workerDefaults:
  image: '' # Built FROM the supervisor's. Unset: that image itself
  folder: agents # In the image, from /app
  replicas: 2
  builtins: true
  jobs: true # Its dynamic agents run as Jobs from its image, and not inside its pods
  secret: '' # A Secret whose keys become its agents' variables. Jobs read the one of that name in jobs.namespace
  drainSeconds: 300 # How long a stopping pod lets attempts finish before it hands them back
  minReadySeconds: 10 # A worker that cannot load its agents exits within this, which halts the rollout
  autoscaling: # Needs KEDA
    enabled: false
    minReplicas: 0
    maxReplicas: 10
    tasksPerPod: 10
    cooldownSeconds: 300
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }
  serviceAccountName: '' # For a cloud identity. Unset: one with no rights
  runtimeClassName: ''
  env: []
  envFrom: []
  volumes: []
  volumeMounts: []
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ''

keda:
  prometheusUrl: '' # One that scrapes this release
  authenticationRef: {} # { name: … } of a TriggerAuthentication
  metadata: {} # More for the trigger, such as authModes. An entry replaces the chart's own of that name

# A Kubernetes Job for each attempt of a dynamic agent.
jobs:
  enabled: true
  namespace: '' # One that exists. Unset: the release's
  limit: 100
  startTimeout: 5m
  pod: {} # runtimeClassName, nodeSelector, tolerations, affinity, priorityClassName, labels, annotations, env, runAsUser, tmpSize

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }

service:
  type: ClusterIP
  port: 4700
  annotations: {}

ingress:
  enabled: false
  className: ''
  host: ''
  annotations: {}
  tls:
    enabled: true
    secretName: '' # Unset: the Service's name, then -tls

networkPolicy:
  enabled: true
  apiFrom: [] # Peers that may call the API, besides agents. Empty: all
  internetPorts: [80, 443] # Agents may reach these on public addresses
  agentEgress: [] # More egress rules for agents, such as to a service of your own
  collector: null # Peers where tracing.endpoint is. Unset: the namespace of its Service, or its address

monitoring:
  serviceMonitor:
    enabled: false
    interval: 15s
    labels: {} # What your Prometheus selects by
  alerts:
    enabled: false
    labels: {}
    disabled: [] # Names of alerts
    runbookUrl: docs/runbook.md # Where your team reads that page
  dashboard:
    enabled: false
    labels: { grafana_dashboard: '1' }
