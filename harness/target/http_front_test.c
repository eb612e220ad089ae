#include "harness/run/run_testkit.h"
#include "src/base/testkit.h"

#define TARGET(answer)                                                                             \
    "target: {front: http, start: 'GATEWAY_PORT=$PORT exec " PUPPET_COMMAND "',\n"                 \
    "  send: {path: /, body: '${text}'}, event_name: type, answer: " answer "}"
#define WRITES(pieces, keys)                                                                       \
    "steps: [{request: {path: /plan, body: {bare: true, status: 201, type: application/x-ndjson; " \
    "charset=utf-8,"                                                                               \
    " do: [" pieces "]}}, " keys "}]"
#define SCENARIOS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(lines_of_json_are_events)
{
    (void)state;
    struct puppet_run run = {.target = TARGET("text")};
    puppet_run(
        &run,
        SCENARIOS(WRITES("raw: \"\\uFEFF{\\\"text\\\": \\\"He\", pause: 1,"
                         "raw: \"l\\\"}\\r\\n\\n\", raw: '{\"text\": \"lo\", \"type\": \"end\"}'",
                         "answer: Hello, sequence: [message, end]"),
                  WRITES("raw: \"{}\\n\", raw: '{\"text\": '", "never: [end]"),
                  WRITES("raw: '{\"type\": \"error\"}'", "never: [end]")));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    assert_contains(puppet_verdict(&run, "1"), "at line 2 of the stream: this is not JSON");
    assert_contains(puppet_verdict(&run, "2"), "the reply has an error event");
    puppet_release(&run);
}

TEST(with_no_path_the_answer_is_all_lines)
{
    (void)state;
    struct puppet_run run = {.target = TARGET("''")};
    puppet_run(&run, SCENARIOS(WRITES("raw: \"[1, 2]\\n3\\n\"", "answer: \"[1, 2]\\n3\\n\"")));
    assert_string_equal(puppet_verdict(&run, "0"), "passed");
    puppet_release(&run);
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
