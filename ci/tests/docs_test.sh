#!/usr/bin/env bash
# The manual, followed as a reader would. Each page is one test: its fenced blocks are taken in order,
# in one shell and one empty folder, with Assay installed. ONLY=NAME selects pages.
#
#   docs/shell.sh      runs commands, with stand-ins for what a reader would bring
#   docs/examples.sh   says what each block is, and fails one that it does not know
#   docs/prose.sh      checks links, and the commands and paths that sentences name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=ci/tests/certificates.sh
. "$ROOT/ci/tests/certificates.sh"
# shellcheck source=ci/tests/docs/shell.sh
. "$ROOT/ci/tests/docs/shell.sh"
# shellcheck source=ci/tests/docs/examples.sh
. "$ROOT/ci/tests/docs/examples.sh"
# shellcheck source=ci/tests/docs/prose.sh
. "$ROOT/ci/tests/docs/prose.sh"

BUILD=${BUILD:-$ROOT/build}

# Many examples run the bundled suite, which `make test` judges whole. Here it has only the
# scenarios that the pages name, and a few more.
install_assay() {
    (cd "$ROOT" && BUILD=$BUILD PREFIX=$1 DESTDIR='' ci/package/install add >/dev/null) || exit
    find "$1/share/assay/scenarios" -type f \
        ! -path '*/plan/unknown-keys.yaml' ! -path '*/replay/completed.yaml' \
        ! -path '*/recipes/body-*' ! -path '*/sse/session-*' ! -path '*/laws/answer-whole.yaml' \
        ! -path '*/client/first-exchange.yaml' ! -path '*/client/rules/*' \
        ! -path '*/client/task/*' -delete
    PATH=$1/bin:$PATH
}

# split_page FILE: writes each block to NOTES/LINE, and prints its LINE and language.
split_page() {
    awk -v notes="$NOTES" '
        /^ *```/ && !block { block = notes "/" NR; print NR, substr($1, 4); indent = index($0, "`"); next }
        /^ *```/ { close(block); block = ""; next }
        block { print substr($0, indent) >block }
        END { if (block) print "0 unclosed" }' "$1"
}

follow_page() {
    local line language
    PAGE=$(basename "$1" .md) NOTES=$PWD/notes WHERE=$1
    mkdir notes work
    cd work || exit
    exec 4>&2
    trap '[ $? = 0 ] || { show_unfinished; echo "at $WHERE"; } >&4; stop_servers' EXIT
    check_prose "$1"
    split_page "$ROOT/$1" >"$NOTES/blocks"
    [ -s "$NOTES/blocks" ] || return 0
    open_shell
    prepare_page
    while read -r line language <&3; do
        WHERE=$1:$line BLOCK=$NOTES/$line
        try_block "$language"
    done 3<"$NOTES/blocks"
    close_shell
}

prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
install_assay "$prefix"
TARGETS=$(MAKEFLAGS='' command make -C "$ROOT" -qp | sed -n 's/^\([a-z][a-z-]*\):\( .*\)\{0,1\}$/\1/p')

result=0
for page in $(cd "$ROOT" && printf '%s\n' README.md CHANGELOG.md docs/*.md docs/*/*.md | grep -F -- "${ONLY:-}"); do
    run_test "$page" follow_page "$page"
done
[ "$result" = 0 ]
