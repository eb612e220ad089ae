#!/bin/sh
# The examples in docs/contributing.md are true.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# Writes each fenced block to the file block.N, and the last path named before it to source.N.
split_page() {
    awk -F '`' '
        /^```./ { n++; inside = 1; print path >("source." n); next }
        /^```/ { inside = 0; next }
        inside { print >("block." n); next }
        { for (i = 2; i <= NF; i += 2) if ($i ~ /\//) path = $i }
    ' "$ROOT/docs/contributing.md"
}

test_the_scenario_passes() {
    split_page
    cp block.1 example.yaml
    expect_status 0 assay run example.yaml
}

test_the_other_examples_are_quoted_from_their_files() {
    split_page
    rm block.1
    for block in block.*; do
        path=$(cat "source.${block#block.}")
        tr -d ' \n' <"$ROOT/$path" >text
        grep -qF -- "$(tr -d ' \n' <"$block")" text || fail "$path no longer has: $(cat "$block")"
    done
}

run_tests
