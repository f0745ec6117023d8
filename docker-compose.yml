# God Mode on one machine. It has no default password, so make them first:
#
#   for name in POSTGRES_PASSWORD REDIS_PASSWORD GODMODE_ADMIN_KEY GODMODE_WORKER_KEY GODMODE_SECRET; do
#     echo "$name=$(openssl rand -hex 32)"
#   done >> .env
#   docker compose up --build --wait
name: godmode

x-godmode: &godmode
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

services:
  supervisor:
    <<: *godmode
    command: [serve]
    environment:
      GODMODE_DATABASE_URL: postgres://godmode:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/godmode
      GODMODE_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379
      GODMODE_ADMIN_KEY: ${GODMODE_ADMIN_KEY:?set it in .env}
      GODMODE_WORKER_KEY: ${GODMODE_WORKER_KEY:?set it in .env}
      GODMODE_SECRET: ${GODMODE_SECRET:?set it in .env}
      OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
    # For GODMODE_MODEL, providers' keys and other settings.
    env_file: [{ path: .env, required: false }]
    stop_grace_period: 40s
    ports: ['127.0.0.1:4700:4700']
    networks: [agents, data]
    healthcheck:
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:4700/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"
      interval: 5s
      timeout: 5s
      start_period: 60s
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  # It is not on the network `data`, so agents cannot reach Postgres or Redis.
  worker:
    <<: *godmode
    command: [worker, starter/agents]
    environment:
      GODMODE_URL: http://supervisor:4700
      GODMODE_KEY: ${GODMODE_WORKER_KEY:?set it in .env}
      GODMODE_DRAIN: 60s
      OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318
    stop_grace_period: 80s
    networks: [agents]
    healthcheck:
      # A worker has no port, so this asks the supervisor whether one on this host is online.
      test:
        - CMD
        - node
        - --eval
        - >-
          const { GODMODE_URL, GODMODE_KEY } = process.env;
          const isThis = ({ name, status }) => status === 'online' && name.startsWith(os.hostname() + ':');
          fetch(GODMODE_URL + '/v1/workers?limit=1000', { headers: { authorization: 'Bearer ' + GODMODE_KEY } })
          .then((answer) => answer.json())
          .then(({ items }) => process.exit(items.some(isThis) ? 0 : 1))
      interval: 10s
      timeout: 5s
      start_period: 60s
    depends_on:
      supervisor: { condition: service_healthy }

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: godmode
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    shm_size: 256mb
    volumes: ['postgres:/var/lib/postgresql/data']
    networks: [data]
    healthcheck:
      # Over TCP, which the server that sets up a new database does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=godmode]
      interval: 3s
      start_period: 60s

  redis:
    image: redis:7.4
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env}
      - --maxmemory-policy
      - noeviction
      - --appendonly
      - 'yes'
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes: ['redis:/data']
    networks: [data]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 3s
      start_period: 30s

  # It keeps traces in memory.
  jaeger:
    image: jaegertracing/jaeger:2.11.0
    restart: unless-stopped
    ports: ['127.0.0.1:16686:16686']
    networks: [agents]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:16686']
      interval: 5s
      start_period: 30s

networks:
  agents:
  data:
    internal: true

volumes:
  postgres:
  redis:
