import { delimiter } from 'node:path';
import { programs } from '../programs.mjs';

const NOBODY = 65534;

// From the same variables as the official image: a superuser with a password, and a database of that name.
const POSTGRES = `
  set -e
  if [ ! -d "$PGDATA" ]; then
    printf %s "$POSTGRES_PASSWORD" > "$TMPDIR/password"
    initdb --username "$POSTGRES_USER" --pwfile "$TMPDIR/password" --auth scram-sha-256 --encoding UTF8 --no-locale --no-sync
    echo "CREATE DATABASE $POSTGRES_USER" | postgres --single -F postgres
  fi
  exec "$@" -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off`;

const REDIS = 'shift; exec "$REDIS" "$@" --bind 127.0.0.1';

/** Stand-ins for the official images, made of this machine's servers. */
export const postgresImage = () => ({
  entrypoint: ['sh', '-c', POSTGRES, 'sh'],
  env: { PATH: programs.postgres + delimiter + process.env.PATH },
  // Postgres refuses to run as root.
  uid: process.getuid() === 0 ? NOBODY : undefined,
});

export const redisImage = () => ({ entrypoint: ['sh', '-c', REDIS, 'sh'], env: { REDIS: programs.redis } });
