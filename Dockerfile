# The supervisor, the worker and the command line, in one image. Build a pool's image on it:
#
#   FROM registry.example.com/godmode:0.1.0
#   COPY agents agents
ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /src
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY tsconfig.json ./
COPY bin bin
COPY libs libs
COPY apps apps
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund
RUN node bin/godmode.js init starter

FROM ${NODE_IMAGE}
# As process 1, tini passes signals on and reaps what agents' commands leave behind.
# bubblewrap is used only where the container may make user namespaces: see docs/sandbox.md.
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap ca-certificates tini && rm -rf /var/lib/apt/lists/*

# Owned by root, so that an agent cannot change the code that runs it.
WORKDIR /opt/godmode
COPY LICENSE package.json ./
COPY bin bin
COPY personas personas
# A worker runs its own copy of the Python package. docs/python-deploying.md shows how to add an interpreter.
COPY sdks/python/LICENSE sdks/python/README.md sdks/python/pyproject.toml sdks/python/
COPY sdks/python/src sdks/python/src
COPY --from=build /src/node_modules node_modules
COPY --from=build /src/dist dist
RUN chmod 755 bin/godmode.js && ln -s /opt/godmode/bin/godmode.js /usr/local/bin/godmode

WORKDIR /app
COPY --from=build /src/starter/agents starter/agents
RUN mkdir agents .godmode && chown 1000:1000 . agents .godmode

# A number, so that Kubernetes can tell that it is not root.
USER 1000:1000
ENV NODE_ENV=production GODMODE_HOST=0.0.0.0
EXPOSE 4700
ENTRYPOINT ["tini", "--", "godmode"]
CMD ["serve"]
