#!/usr/bin/env bash
# Sourced by `ci/mutants/run --replay`, whose way of judging it replaces. Here the replay is what is
# tested: that of one session (session.sh) must fail under just those mutants that change the
# session's traffic. Which do is seen in a live run of it, by ci/mutants/traffic.
# shellcheck disable=SC2154 # ci/mutants/run sets them

readonly CLEAN_REPLAYS=100
here=$(cd "$(dirname "$0")" && pwd)
BUILD_PATH=$(dirname "$work")

# traffic GATEWAY FOLDER: leaves FOLDER.txt.
traffic() {
    mkdir "$2"
    (cd "$2" && BUILD=$BUILD_PATH "$here/traffic" "$1") >"$2.txt" 2>"$2.log" && rm -r "$2" "$2.log"
}

# replay GATEWAY [OPTION...]: leaves GATEWAY.log. A busy machine must not pass for a kill.
replay() {
    "$BUILD/assay" run "$work/session/recording" --gateway-cmd "exec ${1@Q}" --quiet \
        --timeout-scale 4 --results "$1.results" "${@:2}" >"$1.log" 2>&1
}

judge() {
    local stem=$work/${1/\//.} status=0 changes=yes
    if ! build "$stem" "$2" >"$stem.log" 2>&1 || ! traffic "$stem" "$stem.traffic"; then
        echo "BROKEN    $1 ($3) does not compile, or has no traffic: see $stem.*"
        return
    fi
    ! cmp -s "$work/unmutated.traffic.txt" "$stem.traffic.txt" || changes=no
    replay "$stem" || status=$?
    case $changes,$status in
    yes,[13]) echo "killed    $1" && rm "$stem" "$stem.o" ;;
    no,0) echo "same      $1" && rm "$stem" "$stem.o" "$stem.traffic.txt" ;;
    yes,0) echo "SURVIVED  $1 ($3): $4" ;;
    no,1) echo "ALARM     $1 ($3) has the same traffic, but fails: see $stem.log" ;;
    *) echo "BROKEN    $1 ($3): assay exited $status with no verdict: see $stem.log" ;;
    esac
}

record() {
    mkdir "$work/session"
    cd "$work/session" || return
    # shellcheck disable=SC2016 # for that shell
    BUILD=$BUILD_PATH sh -euc '. "$1/../tests/lib.sh"; . "$1/session.sh"; trap stop_servers EXIT
        record_session recording --gateway-cmd "$2"' "$here/run" "$here" "exec ${1@Q}"
}

give_up() {
    cat "$work"/unmutated*.log >&2
    echo "mutants: $1" >&2
    exit 2
}

check_unmutated() {
    local stem=$work/unmutated
    cp "$1" "$stem.c"
    build "$stem" "$1" >"$stem.log" 2>&1 || give_up "the unmutated gateway does not compile"
    (record "$stem") || give_up "the session cannot be recorded"
    { traffic "$stem" "$stem.traffic" && traffic "$stem" "$stem.again" &&
        cmp "$stem.traffic.txt" "$stem.again.txt"; } || give_up "two live runs differ"
    replay "$stem" --repeat $CLEAN_REPLAYS --isolate || give_up "the unmutated gateway does not pass"
    echo "mutants: the unmutated gateway passes $CLEAN_REPLAYS replays"
}

summarise() {
    local killed same survived alarms broken
    killed=$(count killed)
    same=$(count same)
    survived=$(count SURVIVED)
    alarms=$(count ALARM)
    broken=$((total - killed - same - survived - alarms))
    echo "mutants: $((killed + survived)) change the traffic: $killed killed, $survived survived"
    echo "mutants: $((same + alarms)) do not: $same pass, $alarms false alarms; $broken broken"
    [ $broken = 0 ] || exit 2
    [ $((survived + alarms)) = 0 ]
}
