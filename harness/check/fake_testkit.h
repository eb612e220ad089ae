/* An agent made of a few fixed answers, and a run of the checks against it. All JSON has ' for ".
 */
#ifndef CHECK_FAKE_TESTKIT_H
#define CHECK_FAKE_TESTKIT_H

#include "harness/check/session.h"
#include "src/base/testkit.h"

#define LISTED(binding, version, path)                                                             \
    "{'url': '@" path "', 'protocolBinding': '" binding "', 'protocolVersion': '" version "'}"
#define CARD_1_0 "{'supportedInterfaces': [" LISTED("JSONRPC", "1.0", "/") "]}"
#define CARD_0_3 "{'url': '@/', 'protocolVersion': '0.3.0'}"
#define ERROR(code) "'error': {'code': " #code ", 'message': 'no'}"

/* The first whose `when` is in "<VERSION> TARGET BODY" answers. Else it is TaskNotFound. */
struct answer {
    const char *when;
    int status;
    const char *members; /* beside `jsonrpc` and `id`; if NULL, `body` is sent, or else "no" */
    int times;           /* after which it is spent; 0 for never */
    const char *body, *type, *location;
    bool is_endless; /* the body comes 30,000 times, and the reply stays open */
};

struct fake {
    const char *card; /* with @ for its origin; NULL leaves that to the answers too */
    struct answer answers[4];
    const char *only[13];

    struct report report;
    struct session_end end;
    struct http_server *server;
    struct http_exchange *open;
};

extern char fake_plan[1024]; /* what the last run announced */

/* Serves it and checks it; or checks what else listens at `port`. */
struct fake fake_check(struct fake fake);
void fake_check_port(struct loop *loop, int port, struct fake *fake);
void fake_release(struct fake *fake);

/* Exactly these checks, each followed by a space, gave a finding, and so many passed. Releases. */
void fake_expect_findings(struct fake fake, const char *findings, size_t least_passed);

#endif
