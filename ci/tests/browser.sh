#!/bin/sh
# The HTML report in headless Chromium: $CHROMIUM, or `chromium` on the PATH.
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# open_page FILE: leaves in `dom` what the browser has made of it.
open_page() {
    set -- "file://$PWD/$1"
    [ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
    timeout 120 "${CHROMIUM:-chromium}" --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$PWD/profile" --dump-dom "$@" >dom 2>log || fail "no page: $(cat log)"
}

test_markup_in_the_traffic_stays_text() {
    markup='</script></pre></style><script>document.title=1</script><img src=x><!--'
    cat >markup.yaml <<END
name: '$markup'
agents:
  echo: {kind: echo}
steps:
  - plan: {question: '$markup'}
    llm:
      - reply: {call: call_echo_say, with: {input: '$markup'}}
      - reply: '$markup'
    answer: Something else
END
    expect_status 1 assay run markup.yaml --report html=report.html
    open_page report.html
    expect_text '<title>Assay: failed</title>' dom
    expect_text '<b>client</b><b>gateway</b><b>llm</b><b>echo</b>' dom
    expect_text '<b>failed here</b>' dom
    expect_text 'echo: &lt;/script&gt;&lt;/pre&gt;&lt;/style&gt;&lt;script&gt;document' dom
    for tag in '<script' '<img' '<!--'; do
        expect_no_text "$tag" dom
    done
}

run_tests
