#!/bin/sh
# The coverage report counts what ran, and only that.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# Three lines of used/main.c run and one does not. No program holds the two lines of idle/idle.c.
small_project() {
    mkdir -p used idle build/obj/used build/obj/idle
    cat >used/main.c <<'END'
int main(int argc, char **argv) {
    if (argc > 1)
        return argv[1][0] ? 1 : 2;
    return 0; }
END
    printf 'int idle(void) {\n    return 0; }\n' >idle/idle.c
    gcc --coverage -c used/main.c -o build/obj/used/main.o
    gcc --coverage -c idle/idle.c -o build/obj/idle/idle.o
    gcc --coverage build/obj/used/main.o -o build/program
    build/program
}

coverage() {
    BUILD=build GCOV=gcov "$ROOT/ci/tests/coverage" "$@"
}

test_lines_are_counted_by_folder_and_those_that_never_ran_are_listed() {
    small_project
    expect_status 0 coverage 50 idle/idle.c used/main.c
    tr -s ' ' <out >table
    expect_text 'idle 0 of 2 lines 0.0%' table
    expect_text 'used 3 of 4 lines 75.0%' table
    expect_text 'all 3 of 6 lines 50.0%' table
    expect_text 'used/main.c:3: return argv[1][0] ? 1 : 2;' build/uncovered.txt
    expect_no_text 'used/main.c:4' build/uncovered.txt
}

test_too_few_lines_or_a_source_that_was_not_built_fails() {
    small_project
    expect_status 1 coverage 51 idle/idle.c used/main.c
    expect_text 'below 51%'
    expect_status 2 coverage 0 used/main.c used/absent.c
    expect_text absent
}

run_tests
