#!/bin/sh
# Certificates for tests. Source it after lib.sh.

HERE=subjectAltName=IP:127.0.0.1

# make_pair NAME [OPENSSL-OPTION...]: NAME.pem and NAME.key. With no options, they are a CA's.
make_pair() {
    pair=$1
    shift
    expect_status 0 openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 \
        -subj "/CN=$pair" -keyout "$pair.key" -out "$pair.pem" "$@"
}

# issue NAME [CA [EXTENSION]]: by default from `ca`, for 127.0.0.1. A missing CA is made first.
issue() {
    ca=${2:-ca}
    [ -f "$ca.pem" ] || make_pair "$ca"
    make_pair "$1" -CA "$ca.pem" -CAkey "$ca.key" -addext basicConstraints=CA:FALSE \
        -addext "${3:-$HERE}"
}
