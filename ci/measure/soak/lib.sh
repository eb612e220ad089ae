#!/usr/bin/env bash
# Sourced by the scripts of the soak, which are tests in the manner of ci/tests.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/../../tests/lib.sh"

export GATEWAY_API_KEY=soak-token OPENROUTER_API_KEY=unused GATEWAY_CONFIG=config.json
export GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_PORT=0

CAP_MEMORY_KIB=$((512 * 1024))

# capped CPU-SECONDS COMMAND...: becomes the command, so run it in a subshell or the background.
capped() {
    ulimit -c 0 -v "$CAP_MEMORY_KIB" -t "$1"
    exec "${@:2}"
}

# start_llm OPTION...: sets LLM and LLM_PID, and points the gateway's config at it. LIMITS holds
# gateway.limits.
start_llm() {
    start_server llm.log assay mock llm "$@"
    export LLM=$URL LLM_PID=$PID
    jq -n --arg url "$LLM" --argjson limits "${LIMITS:-null}" \
        '{provider: {openrouter: {baseURL: $url}}, gateway: {limits: ($limits // {})}}' >config.json
}

# post FILE KEY [CURL-OPTION...]: prints the reply to that plan.
post() {
    curl -sSN --max-time 120 "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" \
        -H "Idempotency-Key: $2" --data-binary "@$1" "${@:3}"
}

# repeat COUNT TEXT
repeat() {
    head -c "$1" /dev/zero | tr '\0' '\n' | text=$2 awk '{ printf "%s", ENVIRON["text"] }'
}

# filler BYTES
filler() {
    head -c "$1" /dev/zero | tr '\0' x
}

# Frees the port of the server that was started last, and sets PORT to it.
take_port() {
    PORT=${URL##*:} PORT=${PORT%%/*}
    kill "$PID"
    wait "$PID" || true
    servers=${servers% *}
}

# Sets PORT to one that is free.
free_port() {
    start_server port.log assay mock sink
    take_port
}

nginx_answers() {
    kill -0 "$PID" && curl -fsS --max-time 5 "$URL/health"
}

# Starts nginx on the configuration that is its input, which listens on PORT. Sets PID and URL.
start_nginx() {
    local nginx=/usr/sbin/nginx unprivileged=()
    [ -x $nginx ] || fail "nginx is missing: run 'make setup-dev'"
    mkdir nginx
    cat >nginx/nginx.conf
    if [ "$(id -u)" = 0 ]; then
        chmod 711 .
        chown nobody nginx
        unprivileged=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    fi
    "${unprivileged[@]}" $nginx -p "$PWD/nginx" -c nginx.conf -e stderr -g 'daemon off;' &
    PID=$! URL=http://127.0.0.1:$PORT
    servers="$servers $PID"
    wait_until nginx_answers
}
