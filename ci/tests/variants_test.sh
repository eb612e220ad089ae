#!/bin/sh
# Files as people really save them give the same result as clean ones, or a message with the cause.
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_PORT=0 GATEWAY_API_KEY=the-token
export OPENROUTER_API_KEY=the-llm-key

# Each is a filter from a clean file to the same file from another editor.
UTF8_FORMS='bom crlf cr no_last_newline notepad'
FORMS="$UTF8_FORMS utf16"
bom() { printf '\357\273\277' && cat; }
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
no_last_newline() { printf %s "$(cat)"; }
notepad() { crlf | bom | head -c -2; }
utf16() { crlf | bom | iconv -f UTF-8 -t UTF-16LE; }

# same_in FORMS FILE COMMAND...: the command prints the same whichever form the file has.
# What it printed is left in `clean.out`.
same_in() {
    forms=$1 file=$2
    shift 2
    cp "$file" clean
    "$@" >clean.out 2>&1
    for form in $forms; do
        "$form" <clean >"$file"
        "$@" >form.out 2>&1 || fail "$file as $form: $(cat form.out)"
        diff clean.out form.out || fail "$file as $form gives another result"
    done
    cp clean "$file"
}

# write_scenario FILE ANSWER: the LLM says Grüezi, and the scenario expects ANSWER.
write_scenario() {
    cat >"$1" <<END
# A comment
name:	Café
steps:
  - plan:
      question: |
        Héllo
        there
    llm:
      - expect: {user: {contains: "Héllo\nthere"}}
        reply: Grüezi
    answer: $2
END
}

# verdict ARGUMENT...: the exit code, the count, and the line that a failure quotes.
verdict() {
    status=0
    assay run "$@" >run.out 2>&1 || status=$?
    echo "exit $status"
    grep -E ' passed, |^ *[0-9]* \|' run.out
}

sources() {
    GATEWAY_CONFIG=config.json assay-gateway sources --json
}

test_a_scenario_passes_and_fails_alike_in_every_form() {
    write_scenario a.yaml Grüezi
    same_in "$FORMS" a.yaml verdict a.yaml
    expect_text '1 passed' clean.out
    write_scenario a.yaml Tschüss
    same_in "$FORMS" a.yaml verdict a.yaml
    expect_text '11 |     answer: Tschüss' clean.out
}

test_a_profile_excuses_and_is_rewritten_alike_in_every_form() {
    write_scenario a.yaml Tschüss
    write_scenario b.yaml Tschüss
    printf '# Für uns\nfeatures: []\nknown_failures:\n  a: Später\n' >profile.yaml
    rebase() {
        verdict a.yaml b.yaml --profile profile.yaml --write-baseline new.yaml
        cat new.yaml && rm new.yaml # or the next run would start from it
    }
    same_in "$FORMS" profile.yaml rebase
    expect_text '# Für uns' clean.out
    expect_text '  b:' clean.out
}

test_a_config_file_and_a_dotenv_are_read_alike_in_every_form() {
    mkdir -p 'mön dossier/skills/knots'
    printf -- '---\ndescription: Ties knots\n---\nTie.\n' >'mön dossier/skills/knots/SKILL.md'
    printf '# Für uns\nexport\tFOLDER = "%s/mön dossier"\n' "$PWD" >.env
    # shellcheck disable=SC2016 # the gateway expands it
    printf '// Für uns\n{\n\t"sources": {"global_dirs": [\n\t\t"$FOLDER",\n\t]},\n}\n' >config.json
    same_in "$FORMS" config.json sources
    same_in "$FORMS" .env sources
    expect_text 'Ties knots' clean.out
}

test_the_recorder_reads_every_config_file_that_the_gateway_does() {
    start_server llm.log assay mock llm --say Hello
    llm=$URL
    printf '// Für uns\n{\n\t"agent": {"planner": {"temperature": 0.375}},\n}\n' >clean
    for form in $FORMS; do
        "$form" <clean >gateway.config.jsonc
        start_server record.log assay record --listen 0 --no-replay --llm "$llm" --out "$form"
        curl -sSN "$URL/plan" -H 'Authorization: Bearer the-token' -d '{"question":"Hi"}' >stream
        kill "$PID"
        expect_status 0 wait "$PID"
        grep -rqF 0.375 "$form" || fail "the setting is lost from $form"
    done
}

test_recipes_are_read_alike_in_every_form_of_utf8() {
    echo '{}' >config.json
    mkdir -p recipes .goose/recipes
    printf -- '---\ndescription:\tCafé: a plan\n---\nOne\n\n\tTwo\n' >recipes/a.md
    printf 'title: B\ndescription: Zürich\nprompt: |-\n  One\n  Two\n' >.goose/recipes/b.yaml
    printf '{\n\t"title": "C",\n\t"description": "Genève",\n\t"prompt": "One"\n}\n' >.goose/recipes/c.json
    for recipe in recipes/a.md .goose/recipes/*; do
        same_in "$UTF8_FORMS" "$recipe" sources
    done
    jq -e '[.sources[].description] == ["Café: a plan", "Zürich", "Genève"]' clean.out >/dev/null
    utf16 <clean >.goose/recipes/c.json
    expect_status 0 sources
    expect_text 'save the file as UTF-8'
}

# make_locale LANGUAGE CHARSET: compiles it here, and sees that another program takes it up.
make_locale() {
    export LOCPATH="$PWD/locales"
    mkdir -p locales
    localedef -i "$1" -f "$2" "$LOCPATH/$1.$2" || fail "$1 cannot be compiled: run 'make setup'"
    [ "$(env LC_ALL="$1.$2" printf %.1f 1)" = 1,0 ] || fail "$1.$2 is not in effect"
}

# Both locales write a half as 0,5. In Turkish, the small form of I is not i.
test_spaces_and_accents_in_paths_and_any_locale_make_no_difference() {
    make_locale de_DE ISO-8859-1
    make_locale tr_TR UTF-8
    mkdir -p "l'été à Zürich/tmp"
    cd "l'été à Zürich"
    cat >'un café.yaml' <<'END'
name: Café
config: {agent: {planner: {temperature: 0.5}}}
steps:
  - plan: &plan {question: Héllo}
    headers: &headers {IDEMPOTENCY-KEY: one}
    llm: [{expect: {body: {matches: '"temperature":0\.5[,}]'}}, reply: Grüezi}]
    answer: Grüezi
  - {plan: *plan, headers: *headers, events: [duplicate]}
END
    for locale in C C.UTF-8 de_DE.ISO-8859-1 tr_TR.UTF-8; do
        expect_status 0 env LC_ALL=$locale TMPDIR="$PWD/tmp" assay run "$PWD" --report 'junit=mön b.xml'
        expect_text Café 'mön b.xml'
        grep -qE 'time="[0-9]+\.[0-9]+"' 'mön b.xml' || fail "$locale changes a number: $(cat 'mön b.xml')"
    done
}

# refused_for CAUSE FILTER...: a good scenario, passed through the filter, is refused with CAUSE.
refused_for() {
    cause=$1
    shift
    write_scenario clean Grüezi
    "$@" <clean >a.yaml
    expect_status 2 assay lint a.yaml
    expect_text a.yaml
    expect_text "$cause"
}

test_what_cannot_be_read_is_refused_with_its_cause() {
    refused_for 'save the file as UTF-8' iconv -f UTF-8 -t ISO-8859-1
    refused_for 'save it as UTF-8' iconv -f UTF-8 -t UTF-16LE
    refused_for 'a tab character' sed 's/^    answer/\tanswer/'
    refused_for 'indent with spaces' sed 's/^  - plan/\t- plan/'
    refused_for 'line 2 has a no-break space' sed 's/^name:\t/name:\xC2\xA0/'
    refused_for 'line 4 has a no-break space' sed 's/^  - plan/\xC2\xA0\xC2\xA0- plan/'
    refused_for 'the file is empty' true
}

test_anchors_aliases_and_merge_keys_are_expanded() {
    cat >a.yaml <<'END'
name: Twice
steps:
  - &greeting
    plan: {question: Hello}
    llm: [reply: &hi Hi]
    answer: *hi
  - <<: *greeting
    answer: Bye
END
    expect_status 1 assay run a.yaml
    expect_text 'step 2'
    expect_text 'answer was: "Hi"'

    echo '{}' >config.json
    mkdir -p .goose/recipes
    printf 'base: &b {title: &t Tides, prompt: Go}\n<<: *b\ndescription: *t\n' >.goose/recipes/a.yaml
    sources | jq -e '.sources[0] | .description == "Tides" and .body == "Go"' >/dev/null
}

test_aliases_that_multiply_are_refused_in_bounded_memory() {
    mkdir -p .goose/recipes
    echo 'a0: &a0 x' >.goose/recipes/a.yaml
    for n in $(seq 40); do
        echo "a$n: &a$n [*a$((n - 1)), *a$((n - 1))]"
    done >>.goose/recipes/a.yaml
    # shellcheck disable=SC3045 # dash, bash and BusyBox all have it
    ulimit -v 1048576
    expect_status 2 assay lint .goose/recipes/a.yaml
    expect_text 'aliases expanded'
    echo '{}' >config.json
    expect_status 0 sources
    expect_text 'aliases expanded'
}

run_tests
