#!/bin/sh
# Every command's --help, and the man pages and completion that `make manuals` makes from the same tables.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

link_manuals() {
    ln -s "${BUILD:-$ROOT/build}/share" share
}

# Prints each command, such as "assay mock llm", by the synopsis of its page.
commands() {
    sed -n '/^\.SH SYNOPSIS/{n;s/^\\fB\([^[]*\)\\fR.*/\1/;s/\\-/-/g;p;}' share/man/man1/*.1
}

flags_in() {
    sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' "$1"
}

# press_tabs SHELL: types each line of `lines` and a tab at a real prompt. The results go to `typed`.
press_tabs() {
    cat >bashrc <<'END'
. share/bash-completion/completions/assay
. share/bash-completion/completions/assay-gateway
bind -x '"\C-t": echo "$READLINE_LINE" >>typed; READLINE_LINE='
bind 'set enable-bracketed-paste on'
END
    cat >.zshrc <<'END'
fpath=($PWD/share/zsh/site-functions $fpath)
autoload -U compinit && compinit -u -D
show() { print -r -- $BUFFER >>typed; BUFFER= }
zle -N show && bindkey -e && bindkey '^T' show
END
    : >typed
    : >screen
    type_lines | HOME=$PWD ZDOTDIR=$PWD TERM=xterm script -qfc "$1" /dev/null >screen 2>&1
}

has_lines() {
    [ "$(wc -l <typed)" -ge "$1" ]
}

type_lines() {
    wait_until grep -qF '[?2004h' screen # the line editor has taken the terminal
    count=0
    while read -r line; do
        printf '%s\t\024' "$line"
        count=$((count + 1))
        wait_until has_lines "$count"
    done <lines
    echo exit
}

expect_completions() {
    link_manuals
    mkdir plans
    : >mine.yaml
    : >plain.txt
    cat >table <<'END'
assay sch|assay schema
assay mock pay|assay mock payment
assay run --fail|assay run --fail-fast
assay run --quiet min|assay run --quiet mine.yaml
assay run --jobs min|assay run --jobs min
assay run --results pla|assay run --results plans
assay run --profile con|assay run --profile contract
assay run --profile min|assay run --profile mine.yaml
assay run --report json=min|assay run --report json=mine.yaml
assay check --second-b|assay check --second-bearer-env
assay mock payment --form=ht|assay mock payment --form=http-402
assay-gateway sources --str|assay-gateway sources --strict
END
    cut -d '|' -f 1 table >lines
    cut -d '|' -f 2 table >wanted
    press_tabs "$1"
    sed 's|[ /=]$||' typed | diff wanted -
}

test_every_command_has_help_with_examples_a_version_and_suggestions() {
    link_manuals
    commands >all
    expect_text 'assay mock catalog' all
    expect_text 'assay-gateway sources' all
    while read -r command; do
        expect_status 0 sh -c "$command --help"
        expect_text "Usage: $command"
        sed '1,/^Examples:$/d' out >examples
        if [ ! -s examples ] || grep -vF -- "$command" examples; then
            fail "$command --help does not end with examples of it"
        fi
        expect_status 0 sh -c "$command --version"
        grep -qxE "${command%% *} [0-9]+\.[0-9]+\.[0-9]+" out
        [ "$(wc -l <out)" = 1 ]
        expect_status 2 sh -c "$command --verison"
        expect_text 'did you mean --version?'
    done <all
}

test_examples_use_only_options_that_exist() {
    link_manuals
    commands >all
    while read -r command; do
        sh -c "$command --help" >help
        sed '1,/^Examples:$/d; s/ [>|].*//' help >examples
        sed -n '/^Commands:$/q; /^Options:$/q; /^  assay /p' help >>examples
        while read -r example; do
            # With --help after it, the example does nothing but show which command it is of.
            KEY=none sh -c "$example --help" >usage
            for flag in $(echo "$example" | grep -oE ' --[a-z0-9-]+'); do
                flags_in usage | grep -qxF -- "$flag" || fail "$flag is no option in: $example"
            done
        done <examples
    done <all
}

test_a_mistyped_command_gets_a_suggestion() {
    expect_status 2 assay shcema
    expect_text 'did you mean "schema"?'
    expect_status 2 assay mock paymnet
    expect_text 'did you mean "payment"?'
    expect_status 2 assay-gateway source
    expect_text 'did you mean "sources"?'
    expect_status 2 assay mock zebra
    expect_text 'expected one of: llm, echo'
    expect_status 0 assay help mock llm
    expect_text 'Usage: assay mock llm'
}

test_each_man_page_is_clean_and_has_every_word_of_the_help() {
    link_manuals
    expect_status 0 mandoc -T lint -W warning share/man/man1/*.1
    commands >all
    while read -r command; do
        mandoc -T ascii -O width=1000 "share/man/man1/$(echo "$command" | tr ' ' -).1" |
            sed "s/.$(printf '\b')//g" | tr -d ' :\n' | tr '[:upper:]' '[:lower:]' >page
        sh -c "$command --help" | sed 's/^Usage://' | tr -d ' :\n`' |
            tr '[:upper:]' '[:lower:]' >usage
        sed 's/description//' page | grep -qFf usage || fail "$command: $(cat page usage)"
    done <all
}

test_bash_completes() {
    expect_completions 'bash --noprofile --rcfile bashrc'
}

test_zsh_completes() {
    expect_completions 'zsh -d'
}

run_tests
