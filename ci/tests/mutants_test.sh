#!/bin/sh
# The mutants still fit the source, and their runner gives the right verdicts.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# A project of two topics, whose gateway is a launcher for the real one.
small_project() {
    mkdir -p build scenarios/near scenarios/far
    ln -s "$(command -v assay)" build/assay
    cat >launcher.c <<'END'
#include <stdlib.h>
#include <unistd.h>
int main(void)
{
    int unused = 0;
    setenv("SPARE", "1", 1);
    return execlp("assay-gateway", "assay-gateway", (char *)0);
}
END
    echo '{name: Is up, steps: [{request: {method: GET, path: /health}}]}' >scenarios/near/up.yaml
    echo '{name: Plans, steps: [{plan: {question: Hi}, llm: [{reply: Hi}]}]}' >scenarios/far/plans.yaml
}

# mutant OLD NEW: adds the mutant near/it.
mutant() {
    printf 'mutant: it\ndefect: It is wrong.\nfile: launcher.c\n- %s\n+ %s\n' "$1" "$2" >>near.txt
}

run_mutants() {
    BUILD=build COMPILE=${CC:-cc} LINK=${CC:-cc} OBJECTS=build/obj/launcher.o LIBS='' \
        ONLY=${1:-} "$ROOT/ci/mutants/run" [nh]*.txt
}

test_every_mutant_still_applies_and_every_topic_has_some() {
    (cd "$ROOT" && awk -v out="$OLDPWD" -f ci/mutants/apply.awk ci/mutants/*.txt) >list
    for topic in "$ROOT"/scenarios/*/; do
        topic=$(basename "$topic")
        # The client's cases judge no gateway, so their mutants are flaws of a client.
        grep -q "^$topic/" list || [ -s "$ROOT/ci/mutants/$topic/flaws.tsv" ] ||
            fail "scenarios/$topic has no ci/mutants/$topic.txt"
    done
}

test_every_mutant_of_the_soak_still_applies() {
    (cd "$ROOT" && awk -v out="$OLDPWD" -f ci/mutants/apply.awk ci/measure/soak/mutants.txt) >list
    expect_text mutants/plans-once-payment list
}

test_a_mutant_that_its_topic_misses_meets_the_whole_suite() {
    small_project
    mutant '"SPARE", "1"' '"OPENROUTER_API_KEY", ""'
    expect_status 0 run_mutants near/it
    expect_text 'by far/plans'
    expect_text '1 killed, 0 survived, 0 broken'
}

test_a_survivor_fails_the_run() {
    small_project
    mutant 'unused = 0' 'unused = 1'
    expect_status 1 run_mutants
    expect_text 'SURVIVED  near/it (near.txt:1): It is wrong.'
}

test_a_harmless_mutant_must_pass_the_contract() {
    small_project
    mutant 'unused = 0' 'unused = 1'
    sed 's/^defect/change/' near.txt >harmless.txt
    expect_status 0 run_mutants harmless
    expect_text '1 passed, 0 false alarms'
    rm near.txt
    mutant '"SPARE", "1"' '"OPENROUTER_API_KEY", ""'
    cp near.txt harmless.txt
    expect_status 1 run_mutants harmless
    expect_text 'ALARM     harmless/it fails far/plans'
}

test_a_gateway_that_cannot_start_is_no_kill() {
    small_project
    mutant 'int unused = 0;' 'return 1;'
    expect_status 2 run_mutants
    expect_text 'assay exited 3 with no verdict'
}

test_a_mutant_that_does_not_compile_is_no_kill() {
    small_project
    mutant 'setenv(' 'set_env('
    expect_status 2 run_mutants
    expect_text 'near/it (near.txt:1) does not compile'
}

test_the_unmutated_gateway_must_pass_first() {
    small_project
    mutant 'unused = 0' 'unused = 1'
    echo '{name: Fails, steps: [{request: {method: GET, path: /none}}]}' >scenarios/far/fails.yaml
    expect_status 2 run_mutants
    expect_text 'the unmutated gateway does not pass'
    expect_no_text killed
}

test_each_mistake_in_a_mutant_is_named() {
    small_project
    mutant 'gone' 'x'
    expect_status 2 run_mutants
    expect_text 'near.txt:1: near/it: the old text occurs 0 times in launcher.c, not once'
    rm near.txt
    mutant '#include' 'x'
    mutant 'unused = 0' 'unused = 1'
    echo 'fiel: launcher.c' >>near.txt
    expect_status 2 run_mutants
    expect_text 'occurs 2 times'
    expect_text 'near.txt:6: near/it: the name is taken'
    expect_text 'near.txt:11: expected'
}

test_a_selection_of_nothing_is_an_error() {
    small_project
    mutant 'unused = 0' 'unused = 1'
    expect_status 2 run_mutants nea
    expect_text 'no mutant or topic is named "nea"'
}

run_tests
