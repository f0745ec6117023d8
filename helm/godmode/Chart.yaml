apiVersion: v2
name: godmode
description: A self-hosted job platform for fleets of AI agents
type: application
version: 0.1.0
appVersion: 0.1.0
# For the `sleep` action of a preStop hook.
kubeVersion: '>=1.30.0-0'
