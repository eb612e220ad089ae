#!/usr/bin/env bash
# Checks what a page says outside its blocks.

prose_of() {
    awk '/^ *```/ { fenced = !fenced; next } !fenced' "$1"
}

# The anchors that GitHub gives to a page's headings.
anchors_of() {
    prose_of "$1" | sed -n 's/^#\{1,\} //p' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

# check_link PAGE LINK
check_link() {
    local file=$1
    case $2 in
    http://* | https://*) return ;;
    [!#]*) file=$(dirname "$1")/${2%%#*} ;;
    esac
    [ -e "$file" ] || fail "the link $2 leads nowhere"
    [[ $2 != *#* ]] || grep -qxF -- "${2#*#}" <(anchors_of "$file") || fail "the link $2 has no heading"
}

# check_usage WORD...: the command is one of Assay's, and its help has each option.
check_usage() {
    local verb=() help word
    while [[ ${1:-} =~ ^[a-z][a-z-]*$ ]] && [ ${#verb[@]} -lt 3 ]; do
        verb+=("$1")
        shift
    done
    help=$(command "${verb[@]}" --help) || fail "${verb[*]} is no command"
    for word; do
        [[ $word != --* ]] || grep -qw -- "${word%%=*}" <<<"$help" || fail "${verb[*]} has no $word"
    done
}

# Holds `make TARGET`, `assay COMMAND --OPTION` and `src/PATH` to what there is.
check_span() {
    local words
    IFS=' ' read -ra words <<<"$1"
    case $1 in
    *\'* | *\"* | *[A-Z][A-Z]*/* | */*[A-Z*…]* | */x_*) ;;
    make\ *) make "${words[@]:1}" ;;
    assay\ [A-Z]* | assay\ mock\ [A-Z]*) ;;
    assay\ * | assay-gateway\ *) check_usage "${words[@]}" ;;
    src/* | harness/* | mocks/* | ci/*) [ -e "$ROOT/${words[0]}" ] || fail "there is no ${words[0]}" ;;
    esac
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
check_prose() {
    local text item
    text=$(prose_of "$ROOT/$1" | tr '\n' ' ')
    while read -r item; do
        check_link "$ROOT/$1" "$item"
    done < <(grep -oE '\]\([^)]+\)' <<<"$text" | sed 's/^..//; s/.$//')
    while read -r item; do
        check_span "$item"
    done < <(grep -oE '`[^`]+`' <<<"$text" | tr -d '`' | sort -u)
    [ "$1" = README.md ] || grep -qF "]($1)" "$ROOT/README.md" || fail "README.md does not list this page"
}
