#!/bin/sh
# Each way of installing, used as a newcomer would: with the sources gone, from an empty folder, and
# not as root. `make test-install` runs it.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

OBJECTS=${BUILD:-$ROOT/build}/obj
unset BUILD DESTDIR MAKEFLAGS MAKELEVEL PREFIX

# The objects in the build that is under test spare a compilation. Their lists of sources and headers
# come along, so a file that is missing from ./source still breaks the build.
reuse_objects() {
    mkdir source/build
    cp -R "$OBJECTS" source/build
}

unpack_tarball() {
    expect_status 0 make -C "$ROOT" dist BUILD="$PWD"
    tar -xzf assay-*.tar.gz
    mv assay-*/ source
    reuse_objects
}

# Goes through a repository of the working tree, so that a change is tested before its commit.
clone() {
    git init -q --bare origin.git
    set -- git --git-dir "$PWD/origin.git" --work-tree "$ROOT" -c user.name=test -c user.email=
    "$@" add --all
    "$@" -c commit.gpgsign=false commit -q --no-verify -m Snapshot
    git clone -q "file://$PWD/origin.git" source
    reuse_objects
}

# use PREFIX: enters an empty folder, and sets $assay to a script that runs the installed program.
use() {
    rm -rf source origin.git
    drop=
    [ "$(id -u)" != 0 ] || drop='setpriv --reuid 65534 --regid 65534 --clear-groups'
    assay=$PWD/as-user
    printf '#!/bin/sh\nexec %s env -i PATH="%s/bin:/usr/bin:/bin" assay "$@"\n' "$drop" "$1" >"$assay"
    chmod 755 . "$assay"
    mkdir -m 777 empty
    cd empty || exit
}

# expect_manual FOLDER: every page is there, and every link to a file leads to one.
expect_manual() {
    diff -r "$ROOT/docs" "$1/docs" || fail "the installed manual is not the whole manual"
    for file in README.md CHANGELOG.md ci/peers/examples/adk/app.py ci/peers/drivers/python_1_0.py \
        ci/peers/js/driver-1.0.js ci/peers/go/driver/main.go; do
        cmp "$ROOT/$file" "$1/$file"
    done
    (cd "$1" && grep -roE --include '*.md' '\]\([^)#:]+[)#]' README.md CHANGELOG.md docs) >links
    expect_text 'README.md:](docs/' links
    sed 's/](//; s/.$//' links | while IFS=: read -r page link; do
        [ -e "$1/$(dirname "$page")/$link" ] || echo "$page: $link"
    done >dead
    [ ! -s dead ] || fail "these links lead nowhere once installed: $(cat dead)"
}

# expect_working PREFIX
expect_working() {
    use "$1"
    expect_status 0 "$assay" run --quiet --jobs 8 --report json=run.json
    [ "$(stat -c %u run.json)" != 0 ] || fail "it ran as root"
    jq -r --arg suite "$1/share/assay/" '.results[] | select(.path | startswith($suite)).id' \
        run.json | sort >ran
    assay list | sort | diff - ran || fail "the installed suite is not the whole suite"

    start_server echo.log "$assay" mock echo
    expect_status 0 "$assay" check "$URL" --quiet

    expect_status 0 "$assay" init </dev/null
    for profile in reference contract bindu; do
        expect_status 0 "$assay" run scenarios --profile $profile
    done

    for file in man/man1/assay.1 bash-completion/completions/assay; do
        ls "$1/share/$file"* >/dev/null
    done
    find "$1/share/zsh" -name _assay | grep -q .
    expect_manual "$1/share/doc/assay"
    expect_status 0 "$assay" lint --target "$1/share/doc/assay/ci/peers/examples/openai-agents/assay.yaml"
}

test_the_package_works_and_leaves_nothing_behind() {
    unpack_tarball
    expect_status 0 make -C source deb
    mv source/build/assay_*.deb assay.deb
    dpkg-deb --field assay.deb Depends >depends
    for library in libcurl4 libjansson4 libmicrohttpd12 libpcre2-8-0 libuv1 libyaml-0-2; do
        expect_text $library depends
    done

    # The libraries are this machine's, of which the private database knows nothing.
    root=$PWD/root
    mkdir -p root/var/lib/dpkg
    set -- env PATH="$PATH:/usr/sbin:/sbin" dpkg --root "$root" --log "$PWD/dpkg.log" \
        --force-not-root --force-depends
    expect_status 0 "$@" --install assay.deb
    expect_working "$root/usr"
    expect_status 0 "$@" --purge assay
    [ ! -e "$root/usr" ] || fail "left behind: $(find "$root/usr")"
}

test_the_tarball_works_when_staged_and_moved() {
    unpack_tarball
    (umask 077 && expect_status 0 make -C source install PREFIX=/opt/assay DESTDIR="$PWD/it's staged")
    mv "it's staged/opt/assay" 'moved here'
    expect_working "$PWD/moved here"
}

test_a_clone_works() {
    clone
    expect_status 0 make -C source install PREFIX="$PWD/prefix"
    expect_working "$PWD/prefix"
}

test_upgrading_and_uninstalling_remove_only_what_was_installed() {
    unpack_tarball
    mkdir -p prefix/bin prefix/share/assay/profiles
    chmod 700 prefix/bin
    touch prefix/bin/other prefix/share/assay/profiles/mine.yaml source/scenarios/retired.yaml
    mkdir source/docs/deep
    touch source/docs/deep/page.md source/ci/peers/examples/adk/.env
    expect_status 0 make -C source install PREFIX="$PWD/prefix"
    [ "$(stat -c %a prefix/bin)" = 700 ] || fail "the mode of bin was changed"
    [ -f prefix/share/doc/assay/docs/deep/page.md ]
    [ ! -e prefix/share/doc/assay/ci/peers/examples/adk/.env ] || fail "a .env was installed"

    rm source/scenarios/retired.yaml
    [ -f prefix/share/assay/scenarios/retired.yaml ]
    expect_status 0 make -C source install PREFIX="$PWD/prefix"
    [ ! -e prefix/share/assay/scenarios/retired.yaml ] || fail "an old scenario is still there"

    expect_status 0 make -C source uninstall PREFIX=/prefix DESTDIR="$PWD"
    find prefix -type f | sort >left
    printf '%s\n' prefix/bin/other prefix/share/assay/profiles/mine.yaml | diff - left
    expect_status 2 make -C source uninstall PREFIX="$PWD/prefix"
    expect_text 'not installed in'
    expect_status 2 make -C source install PREFIX=relative
    expect_text 'PREFIX must be an absolute path'
}

test_the_tarball_can_be_made_again_from_itself() {
    unpack_tarball
    expect_status 0 make -C source dist
    cmp assay-*.tar.gz source/build/assay-*.tar.gz
}

test_the_build_takes_the_usual_variables() {
    expect_status 0 env CC=my-cc CPPFLAGS=-Dmine CFLAGS=-Omine LDFLAGS=-Lmine \
        make -n -C "$ROOT" BUILD="$PWD/build"
    grep -q '^my-cc .*-Dmine -Omine .* -c src/base/buf.c' out
    [ "$(grep -c '^my-cc -Omine -Lmine .* -o .*/assay' out)" = 2 ]
    grep -q -- '-Dmine.* ci/prerequisites check' out
}

run_tests
