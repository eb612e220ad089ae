/*
 * A gateway that does what each request tells it to, right or wrong. A plan's `do` lists its
 * actions, which stand between a session and a final and done unless the plan is `bare`. `status`
 * and `type` set the reply's head.
 *
 *     {event: NAME, data: DATA}    {raw: TEXT}       write to the stream
 *     {ask: TEXT or BODY}          asks the LLM and waits; with `drop`, only for its first bytes.
 *                                  `at` is another path below its base URL
 *     {rpc: METHOD, to: URL, text} calls an agent; `remembered` is an earlier plan's `remember`
 *     {print: TEXT}                {exit: STATUS}    {signal: NUMBER}
 *     {flood: BYTES}               writes a comment line over and over, to that size
 *     {babble: BYTES}              prints that many
 *     {cat: PATH}                  says a file's text
 *     {pause: MS}  {health: N}     waits; or waits for that many GET /health, which end steps
 *     {after: N}                   does the rest just before the Nth plan from now, or in 100 ms
 *     once                         skips the next action, except the first time
 *     deaf                         cuts every later request off unanswered
 *     {leave: STATUS}              exits once it has answered the next other request
 *     end, break, hang             end the stream and go on; cut it; stop here
 *
 * A plan with `mirror`, and any other path, gets {pid, headers, sent} as JSON.
 * With $PUPPET_GREETS it prints a line once it listens.
 * On SIGHUP it prints a line. On SIGTERM it exits with $PUPPET_STATUS, or stays if that is -1.
 */
#ifndef RUN_PUPPET_TESTKIT_H
#define RUN_PUPPET_TESTKIT_H

#define PUPPET_COMMAND "\"$PUPPET\" puppet"

/* Call first in main. It does not return if this process was started as the gateway. */
void puppet_main(int argc, char **argv);

#endif
