#!/usr/bin/env bash
# Sourced by the refusals: inputs past a limit, and programs that are capped while they meet them.
# shellcheck source=ci/measure/soak/lib.sh
. "$(dirname "$0")/lib.sh"

# shellcheck disable=SC2034 # for the scripts that source this
readonly MIB=$((1024 * 1024))
CAP_CPU_S=5

# For a limit of 256 MiB, on what is kept both as bytes and as values.
double_the_caps() {
    CAP_MEMORY_KIB=$((2 * CAP_MEMORY_KIB)) CAP_CPU_S=$((2 * CAP_CPU_S))
}

# start_gateway [LLM-OPTION...]
start_gateway() {
    [ $# -gt 0 ] || set -- --say Hello
    start_llm "$@"
    start_configured_gateway
}

start_configured_gateway() {
    start_server gateway.log capped $CAP_CPU_S assay-gateway
    echo '{"question": "Hi"}' >plain.json
}

# refused STATUS TEXT [CURL-OPTION...]: posts its input. The gateway must live on.
refused() {
    local status
    cat >body.json
    status=$(post body.json "$RANDOM$RANDOM" -o out -w '%{http_code}' "${@:3}")
    [ "$status" = "$1" ] || fail "HTTP $status, not $1 with \"$2\": $(head -c 500 out)"
    grep -qF -- "$2" out || fail "\"$2\" is not in: $(tail -n 20 out | cut -c -300)"
    curl -fsS "$URL/health" >/dev/null
}

# with_agent JQ: a plan whose one agent has those members too. The mock LLM never calls it.
with_agent() {
    jq -nc --arg url "$LLM" "{question: \"Hi\", agents: [{name: \"a\", endpoint: \$url} + ($1)]}"
}

# stops STATUS TEXT COMMAND...
stops() {
    local status=0
    { (capped $CAP_CPU_S "${@:3}") >out 2>&1; } 2>/dev/null || status=$?
    [ $status = "$1" ] || fail "${*:3} exited $status, not $1: $(head -c 500 out)"
    grep -qF -- "$2" out || fail "\"$2\" is not in: $(tail -n 20 out | cut -c -300)"
}

# objects BYTES: a JSON list of about that size, of the value that takes the most memory for its text.
objects() {
    printf '['
    yes '{},' | tr -d '\n' | head -c $(($1 / 3 * 3))
    printf '{}]'
}

# laughs LEAF: YAML with ten to the ninth of it.
laughs() {
    echo "a0: &a0 $1"
    for i in {1..9}; do
        echo "a$i: &a$i [$(repeat 10 "*a$((i - 1)),")]"
    done
}

# Serves the folder `www` to any method, and sets FILES to its URL. A sparse file is a reply with
# no end in sight. Those named `sse`, `plan` and `completions` are streams, and all others JSON.
# The file `index` answers for the root.
serve_files() {
    mkdir -p www
    free_port
    start_nginx <<END
master_process off; pid nginx.pid; error_log stderr emerg;
events {}
http {
    access_log off; client_max_body_size 0; types {} default_type application/json;
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp;
    uwsgi_temp_path tmp; scgi_temp_path tmp;
    server {
        listen 127.0.0.1:$PORT; root ../www; error_page 405 =200 \$uri;
        location = / { rewrite ^ /index; }
        location = /health { return 200; }
        location ~ /(sse|plan|completions)$ { default_type text/event-stream; }
    }
}
END
    export FILES=$URL
}
