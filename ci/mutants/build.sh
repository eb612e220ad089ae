#!/usr/bin/env bash
# Sourced by the scripts that build mutants. ci/mutants/mutants.mk sets the variables.

read -ra compile <<<"${COMPILE:?} -Werror=implicit-function-declaration -Werror=int-conversion"
read -ra link <<<"${LINK:?}"
read -ra objects <<<"${OBJECTS:?}"
read -ra libs <<<"${LIBS?}"

# build STEM FILE: makes the gateway STEM, with STEM.c in place of FILE.
build() {
    local object others=()
    for object in "${objects[@]}"; do
        [ "$object" = "$BUILD/obj/${2%.c}.o" ] || others+=("$object")
    done
    if [ ${#others[@]} = ${#objects[@]} ]; then
        echo "$2 is no part of the gateway"
        return 1
    fi
    "${compile[@]}" -c "$1.c" -o "$1.o" && "${link[@]}" "$1.o" "${others[@]}" "${libs[@]}" -o "$1"
}
