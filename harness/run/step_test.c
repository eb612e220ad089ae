/* Every check of a step, seen to pass and to fail. */
#include "harness/run/run_testkit.h"
#include "harness/run/step.h"
#include "src/base/testkit.h"

/* A step's first line. Its other keys follow, each as an AND. */
#define STEP(plan) "steps:\n  - plan: {question: Hi, " plan "}"
#define DO(actions) STEP("do: [" actions "]")
#define AND "\n    "
#define NEXT "\n  - "

#define SHOP "\nagents: {shop: {kind: script, replies: [It costs 5]}}"
#define SEND "{rpc: message/send, to: '${agents.shop.url}', text: Hello}"
#define POLL "{rpc: tasks/get, to: '${agents.shop.url}'}"
#define CANCEL "{rpc: tasks/cancel, to: '${agents.shop.url}'}"
#define SAY(text) "{event: text.delta, data: {delta: " text "}}"
#define TASK(agent, state) "{event: task.finished, data: {agent: " agent ", state: " state "}}"

/* Failures that show only when a wait runs out are given less time. */
#define PATIENT 1
#define IMPATIENT 0.1

TEST(the_head_and_the_body_are_judged)
{
    static const struct puppet_case cases[] = {
        {DO(""), "passed"},
        {STEP("status: 500, bare: 1, do: [raw: oops]"), "was 500, not 200; the body begins: oops"},
        {STEP("status: 400") AND "status: 400", "passed"},
        {DO("") AND "status: 400", "; status = 200"},
        {STEP("type: text/plain"), "Content-Type is text/plain, not text/event-stream"},
        {DO("") AND "response: {headers: {content-type: x}}", "response.headers.content-type ="},
        {DO("") AND "response: {body: {contains: 'event: done'}}", "passed"},
        {DO("") AND "response: {body: {lacks: 'event: done'}}", "response.body ="},
        {STEP("bare: 1, do: [event: session, event: final]"), "ended after final, with no done"},
        {DO("raw: \"junk\\n\""), "failed 2: step 1: invalid SSE at line 4"},
        {DO("break"), "the reply broke off"},
        {DO("deaf"), "GET /health failed after this step"},
        {STEP("status: 400") AND "status: 400" AND "never: [final]",
         "about a stream, and none came"},
        {DO("") AND "refused: true", "the request was answered, with status 200"},
        {DO("") AND "refused: 503", "; status = 200"},
        {STEP("status: 503") AND "refused: 503", "passed"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

TEST(a_reply_has_a_limit)
{
    _Static_assert(FRONT_MAX_REPLY_BYTES == 67108864, "the cases give the limit in figures");
    static const struct puppet_case cases[] = {
        {STEP("status: 500, bare: 1, do: [flood: 67108864]") AND "status: 500", "passed"},
        {STEP("status: 500, bare: 1, do: [flood: 67108865]") AND "status: 500", "broke off"},
    };
    puppet_check(cases, COUNT_OF(cases), 10);
}

TEST(a_log_that_was_cut_is_not_judged)
{
    _Static_assert(TARGET_MAX_LOG_BYTES == 33554432, "the case gives the limit in figures");
    static const struct puppet_case cases[] = {
        {DO("print: Secret, babble: 33554432") AND "log: {lacks: Secret}", "is no longer kept"},
    };
    puppet_check(cases, COUNT_OF(cases), 10);
}

#define MIRROR(plan) STEP("mirror: 1" plan) AND "status: 202" AND

TEST(a_request_is_sent_as_written)
{
    static const struct puppet_case cases[] = {
        {MIRROR("") "response: {body: {headers: {authorization: 'Bearer ${api_key}', "
                    "idempotency-key: {matches: .}}, sent: {agents: {absent: true}}}}",
         "passed"},
        {MIRROR("") "headers: {authorization: null, X-A: b}" AND
                    "response: {body: {headers: {authorization: {absent: true}, x-a: b}}}",
         "passed"},
        {MIRROR("") "capture: {key: response.body.headers.idempotency-key}" NEXT
                    "request: {method: GET, path: /a}" AND
                    "response: {body: {headers: {idempotency-key: {lacks: '${key}'}}}}",
         "passed"},
        {MIRROR(", history: [last]") "filler_history: {turns: 2, chars_each: 10, fill: éa}" AND
                                     "response: {body: {sent: {history: [{role: user, parts: "
                                     "[text: turn-1 éaé]}, role: assistant, last]}}}",
         "passed"},
        {MIRROR("") "response: {body: {sent: {agents: [{name: a, endpoint: '${agents.a.url}', "
                    "skills: [id: say], trust: {pinnedDID: '${agents.a.did}'}}]}}}\n"
                    "agents: {a: {kind: echo, catalog: {trust: {pinnedDID: '${agents.a.did}'}}}, "
                    "b: {kind: echo, catalog: false}}",
         "passed"},
        {DO(SAY("\"a\\nb\"")) AND "capture: {text: answer}" NEXT "plan: {question: Hi}" AND
                                  "headers: {X-A: '${text}'}",
         "HTTP cannot carry this header"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

#define TWO_TASKS DO(TASK("a", "failed") "," TASK("b", "failed")) AND
#define ERROR_STREAM(name) STEP("bare: 1, do: [event: session, event: " name ", event: done]")

#define ONE_CALL                                                                                   \
    DO("{event: task.started, data: {task_id: a, skill: s}}, "                                     \
       "{event: task.finished, data: {task_id: a, state: failed}}")                                \
    AND

TEST(events_are_judged)
{
    static const struct puppet_case cases[] = {
        {TWO_TASKS "events: [task.finished: {agent: a}, task.finished: {agent: b}, done]",
         "passed"},
        {TWO_TASKS "events: [plan]", "no plan came; the events were: session, task.finished (2)"},
        {TWO_TASKS "events: [final, session]", "(final); event 1 fits, but comes too early"},
        {TWO_TASKS "events: [task.finished: {agent: b, state: completed}]",
         "task.finished.state = \"failed\"; no task.finished fits; the closest is event 3"},
        {TWO_TASKS "never: [plan, task.finished: {agent: c}]", "passed"},
        {TWO_TASKS "never: [task.finished: {agent: b}]", "did come; task.finished (event 3)"},
        {DO(SAY("aaaaaaaaaaaaaaaaaaaaaaaab")) AND
         "never: [text.delta: {delta: {any_of: [c, matches: '(*LIMIT_MATCH=1000)^(a+)+$|b']}}]",
         "backtracks too much"},
        {DO("") AND "capture: {nothing: answer}" NEXT "plan: {do: [" SAY(
             "a") "]}" AND "never: [text.delta: {delta: {contains: '${nothing}'}}]",
         "is empty, so it checks nothing"},
        {TWO_TASKS "frames: {task.finished: {count: 2}, plan: {count: 0}}", "passed"},
        {TWO_TASKS "frames: {task.finished: {count: 1}}", "frames.task.finished ="},
        {ONE_CALL "tasks: [{skill: s, state: failed}]", "passed"},
        {ONE_CALL "tasks: [state: completed]", "tasks[0].state = \"failed\""},
        {TWO_TASKS "tasks: {count: 2}", "event 2 (task.finished): it has no task_id"},
        {DO(SAY("a") "," SAY("b") ", ask: A") AND
         "llm: [reply: {wait_for: {answer: ab}, text: Ok}]",
         "passed"},
        {DO(SAY("a")) AND "leave_after: {answer: ab}", "the reply ended before this came true"},
        {DO("") AND "sequence: [session, final, done]", "passed"},
        {DO("") AND "sequence: [session, plan, done]", "sequence[1] = \"final\""},
        {DO(SAY("a") "," SAY("b")) AND "answer: ab", "passed"},
        {DO(SAY("a") "," SAY("b")) AND "answer: a", "answer = \"ab\""},
        {ERROR_STREAM("error"), "ended with an error event"},
        {ERROR_STREAM("error") AND "events: [error]", "passed"},
        {ERROR_STREAM("error") AND "frames: {error: {count: 1}}", "passed"},
        {ERROR_STREAM("error") AND "frames: {error: {count: 0}}", "failed"},
        {ERROR_STREAM("error") AND "frames: {done: {count: 1}}", "ended with an error event"},
        {ERROR_STREAM("duplicate"), "taken for a duplicate"},
        {ERROR_STREAM("duplicate") AND "events: [duplicate]", "passed"},
        {TWO_TASKS "capture: {who: events.task.finished.agent}" NEXT
                   "plan: {do: [" SAY("'${who}'") "]}" AND "answer: b",
         "passed"},
        {TWO_TASKS "capture: {who: events.task.finished.who}",
         "no such value; events.task.finished = {"},
        {TWO_TASKS "capture: {task: events.task.finished}" NEXT "plan: {question: '${task.who}'}",
         "failed 4: step 2"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

#define RICH_REQUEST                                                                               \
    DO("ask: {messages: [{role: system, content: Rules}, {role: user, content: Old}, "             \
       "{role: user, content: [{type: text, text: New}]}, {role: assistant, tool_calls: ["         \
       "{id: a, type: function, function: {name: t, arguments: '{}'}}, "                           \
       "{id: b, type: function, function: {name: t, arguments: '{}'}}]}, "                         \
       "{role: tool, tool_call_id: a, content: A}, {role: tool, tool_call_id: b, content: B}], "   \
       "tools: [{type: function, function: {name: t, description: Does}}]}")
#define EXPECT(matchers) RICH_REQUEST AND "llm: [{reply: Ok, expect: {" matchers "}}]"

TEST(each_subject_of_an_llm_request_is_judged)
{
    static const struct puppet_case cases[] = {
        {EXPECT("system: Rules, user: New, tool_result: \"A\\nB\", tool_results: [A, B], "
                "messages: {count: 5}, request: {contains: Does}, tools: [t], "
                "tool: {t: {description: Does}}, body: {model: m, contains: '\"model\"'}, "
                "headers: {authorization: 'Bearer ${llm_key}'}"),
         "passed"},
        {EXPECT("system: {contains: Does}"),
         "system = \"Rules\"; that text does appear in this request, at tools[0].function."},
        {EXPECT("user: Old"), "user (messages[2].content) = \"New\""},
        {EXPECT("tool_result: A"), "failed 3: step 1, LLM request 1"},
        {EXPECT("tool_results: [B, A]"), "tool_results[0] = \"A\""},
        {EXPECT("tool_calls: [{call: t, with: {equals: {}}, result: A}, result: B]"), "passed"},
        {EXPECT("tool_calls: [result: B, result: A]"), "tool_calls[0].result = \"A\""},
        {EXPECT("messages: {each: {role: user}}"), "messages[2].role = \"assistant\""},
        {EXPECT("request: {lacks: Does}"), "; request"},
        {EXPECT("tools: []"), "tools = [\"t\"]"},
        {EXPECT("tool: {t: {description: x}}"), "tool.t.description = \"Does\""},
        {EXPECT("body: {model: x}"), "body.model = \"m\""},
        {EXPECT("headers: {authorization: x}"), "headers.authorization ="},
        {DO(SEND ", ask: Hi") AND "llm: [{reply: Ok, expect: {user: {contains: costs 5}}}]" SHOP,
         "that text does appear in shop's reply, at result."},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

TEST(the_llm_script_is_kept_to)
{
    static const struct puppet_case cases[] = {
        {DO("ask: A"), "request 1 arrived; step 1 scripts 0"},
        {DO("ask: A, ask: {messages: [{role: user, content: A}, {role: user, content: B}]}") AND
         "llm: [reply: Ok]",
         "request 2 arrived; step 1 scripts 1; what it adds to the messages = "
         "[{\"role\":\"user\",\"text\":\"B\"}]"},
        {DO("ask: {messages: [{role: user, content: A}], tool_choice: required, tools: "
            "[{type: function, function: {name: t}}]}, ask: B") AND "llm: [reply: Ok]",
         "required a tool call, and got text; it offered t"},
        {DO("ask: A, ask: B") AND "llm: [reply: {call: t}, {expect: {tool_result: B}, reply: Ok}]",
         "expect it in `user`"},
        {DO("ask: A") AND "llm:\n      - reply: Ok\n      - reply: Ok",
         "failed 5: step 1: no request came for this turn"},
        {RICH_REQUEST AND "llm: [reply: [call: t, call: tt]]", "did you mean \"t\"?"},
        {RICH_REQUEST AND "llm: [reply: {call: other}]", "passed"},
        {DO("ask: {messages: []}") AND "llm: [reply: Ok]", "a real provider would refuse"},
        {DO("{ask: A, at: /model/m/converse}"),
         "step 1: the mock LLM does not serve Amazon Bedrock's Converse"},
        {DO("{ask: {input: A}, at: /embeddings}"), "passed"},
        {DO("{ask: {input: ''}, at: /embeddings}"), "would refuse a request on the side: input"},
        {DO("{ask: {input: Old}, at: /responses}, {ask: {input: New, previous_response_id: "
            "resp_1}, at: /responses}") AND "llm: [reply: Ok, {reply: Ok, expect: {user: New, "
                                            "request: {contains: Old}, body: {lacks: Old}}}]",
         "passed"},
        {DO("ask: A, ask: B") AND
         "llm: [{when: {user: B}, reply: Ok}, {expect: {user: A}, reply: Ok}]",
         "passed"},
        {DO("ask: A") AND "llm: [{when: {user: B}, reply: Ok}]", "no turn that is left takes"},
        {DO("ask: B") AND "llm: [{optional: true, expect: {user: A}, reply: Ok}, reply: Ok, "
                          "{optional: true, reply: Ok}]",
         "passed"},
        {DO("ask: B") AND "llm: [{optional: true, expect: {user: A}, reply: Ok}]", "= \"B\""},
        {DO("{ask: A, drop: 1}") AND "llm: [{reply: {text: a, then: hang}, abandoned: true}]",
         "passed"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

TEST(what_the_agents_got_is_judged)
{
    static const struct puppet_case cases[] = {
        {DO(SEND "," POLL) AND "received: {shop: [text: Hello]}" AND "polls: {shop: 1}" NEXT
                               "plan: {}" AND "received: {shop: []}" SHOP,
         "passed"},
        {DO(SEND) AND "received: {shop: [text: Bye]}" SHOP, "received.shop[0].text = \"Hello\""},
        {DO("{rpc: message/send, to: '${agents.shop.url}'}") SHOP, "a real agent would refuse"},
        {DO("{rpc: message/send, to: '${agents.shop.url}'}," TASK("shop", "failed")) AND
         "events: [task.finished: {state: failed}]" SHOP,
         "passed"},
        {DO("{rpc: message/send, to: '${agents.shop.url}'}," TASK("shop", "completed")) AND
         "events: [task.finished: {state: {lacks: failed}}]" SHOP,
         "a real agent would refuse"},
        {DO("{rpc: message/stream, to: '${agents.shop.url}', text: Hello}") AND
         "received: {shop: []}\nagents: {shop: {kind: echo, dialect: 0.3}}",
         "expected 0 items, found 1"},
        {DO(POLL) AND "requests: {shop: [body: {method: tasks/get}]}" SHOP, "passed"},
        {DO(SAY("'${agents.shop.key}'")) AND "answer: {matches: '^\\w{40,44}$'}" SHOP, "passed"},
        {DO(SEND) AND "polls: {shop: 1}" SHOP, "polls.shop = 0"},
        {DO("end, ask: A," CANCEL) AND "llm: [{reply: Ok, optional: true}]" AND
                                       "cancels: {shop: 1}" AND
                                       "requests: {shop: [{method: POST, rpc: tasks/cancel}]}" SHOP,
         "passed"},
        {DO("end," POLL ", print: Late") AND "log: {contains: Late}" SHOP, "passed"},
        {DO(SEND) AND "capture: {text: received.shop.0.text}" NEXT
                      "plan: {do: [" SAY("'${text}'") "]}" AND "answer: Hello" SHOP,
         "passed"},
        {STEP("remember: '${agents.shop.url}'") NEXT
         "plan: {do: [{rpc: message/send, to: remembered, text: Hello}]}\n"
         "agents: {shop: {kind: echo, catalog: false}}",
         "step 2: shop got a message, but the plan does not list it"},
        {"agents: {shop: {kind: payment, form: state}}\nsteps:" NEXT
         "pay: {agent: shop, as: p}" NEXT "plan: {mirror: '${p}'}" AND "status: 202" AND
         "response: {body: {sent: {mirror: {x402Version: 1}}}}",
         "passed"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

#define SINK "\nservices: {s: {kind: sink}}"
#define POST_LATE DO("end, pause: 20, {rpc: note, to: '${services.s.url}'}") AND

TEST(what_the_services_got_is_judged)
{
    static const struct puppet_case cases[] = {
        {POST_LATE "requests: {s: [body: {method: note}]}" AND
                   "capture: {a: requests.s.0.path}" SINK,
         "passed"},
        {POST_LATE "requests: {s: [body: {method: x}]}" SINK,
         "requests.s[0].body.method = \"note\""},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

#define TERM "steps:" NEXT "signal: TERM" AND "log: {contains: stopping}"

TEST(signals_and_writes_reach_the_gateway)
{
    static const struct puppet_case cases[] = {
        {"steps: [{signal: HUP, log: {contains: reloading}}, plan: {}]", "passed"},
        {"steps: [signal: INT]", "passed"},
        {TERM NEXT "plan: {}" AND "refused: true", "passed"},
        {TERM NEXT "plan: {}", "no reply came"},
        {TERM "\nenv: {PUPPET_STATUS: 3}", "the gateway exited with status 3"},
        {TERM NEXT "plan: {do: [deaf]}\nenv: {PUPPET_STATUS: -1}",
         "was still running 5 s after SIGTERM"},
        {DO("ask: A, exit: 0") AND "llm: [reply: {text: a, wait_for: meanwhile}]" AND
                                   "meanwhile: [signal: TERM]\nenv: {PUPPET_STATUS: -1}",
         "the reply broke off"},
        {"files: {a: old, b: old}\nsteps: [write: {a: new, b: null}, {plan: {do: [cat: a, cat: "
         "b]}, answer: newnone}]",
         "passed"},
        {"steps: [write: {a: null}]", "there is no file a to remove"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

#define HELD(condition) "llm: [reply: {text: a, wait_for: " condition "}]"

TEST(conditions_open_the_way)
{
    static const struct puppet_case cases[] = {
        {DO(SAY("a") ", ask: A") AND HELD("{text.delta: {delta: a}}"), "passed"},
        {DO(SEND ", ask: A") AND HELD("{received: shop}") SHOP, "passed"},
        {DO(POLL ", ask: A") AND HELD("{polled: shop}") SHOP, "passed"},
        {DO("ask: A") AND HELD("{llm_requests: 1}"), "passed"},
        {DO(SAY("a") ", hang") AND "leave_after: text.delta" AND "answer: a", "passed"},
        {DO("") AND "leave_after: text.delta", "the reply ended before this came true"},
        {DO("ask: A") AND HELD("meanwhile") AND
         "meanwhile: [{plan: {do: [ask: B]}, llm: [{expect: {user: B}, reply: Ok}]}]",
         "passed"},
        {DO("{rpc: message/send, to: '${agents.shop.url}'}, ask: A") AND HELD("meanwhile") AND
         "meanwhile: [plan: {}]" SHOP,
         "a real agent would refuse"},
        {DO("ask: A") AND HELD("meanwhile") AND "meanwhile: [{plan: {}, answer: a}]",
         "failed 4: step 1.1"},
        {DO("") AND "llm: [{optional: true, reply: {text: a, wait_for: meanwhile}}]" AND
                    "meanwhile: [plan: {}]",
         "these steps never ran"},
    };
    puppet_check(cases, COUNT_OF(cases), PATIENT);
}

TEST(a_wait_that_runs_out_says_what_it_was_for)
{
    static const struct puppet_case cases[] = {
        {DO("hang"), "timed out after 1.5 s, waiting for the reply to end"},
        {DO(SAY("b") ", ask: A") AND HELD("{text.delta: {delta: a}}"), "llm waits for {\"text."},
        {DO(POLL ", ask: A") AND HELD("{received: shop}") SHOP, "llm waits for {\"received\""},
        {DO(SEND ", ask: A") AND HELD("{polled: shop}") SHOP, "llm waits for {\"polled\""},
        {DO("ask: A") AND HELD("{llm_requests: 2}"), "llm waits for {\"llm_requests\""},
        {DO("hang") AND "leave_after: plan", "failed 3: step 1: timed out"},
        {DO("") AND "cancels: {shop: 1}" SHOP, "cancels.shop = 0"},
        {DO(CANCEL) AND "cancels: {shop: 0}" SHOP, "cancels.shop = 1"},
        {DO(POLL) AND "requests: {shop: [rpc: x]}" SHOP, "requests.shop[0].rpc = \"tasks/get\""},
        {DO("print: Old") NEXT "plan: {do: [print: New]}" AND "log: {contains: Old}",
         "log = \"New\\n\""},
        {DO("print: Secret") AND "log: {lacks: Secret}", "log = \"Secret"},
        {DO("ask: A") AND "llm: [{reply: Ok, abandoned: true}]", "read this reply to its end"},
        {DO("ask: A") AND "leave_after: {llm_requests: 1}" AND
                          "llm: [{reply: {then: hang}, abandoned: true}]",
         "kept this request open"},
        {DO("hang") AND "leave_after: session" AND "llm: [reply: Ok]", "no request came"},
    };
    puppet_check(cases, COUNT_OF(cases), IMPATIENT);
}

int main(int argc, char **argv)
{
    puppet_main(argc, argv);
    return testkit_run(NULL, NULL);
}
