# This /tmp is the sandbox's own. Codex reads the gateway's address only from its settings.
export CODEX_HOME=/tmp/codex
mkdir $CODEX_HOME
cat >$CODEX_HOME/config.toml <<EOF
model_provider = "godmode"
model_providers.godmode = { name = "God Mode", base_url = "$OPENAI_BASE_URL", env_key = "OPENAI_API_KEY" }
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
EOF
exec codex exec --skip-git-repo-check
