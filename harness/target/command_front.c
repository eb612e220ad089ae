/* The front of a program that is run once for each message, and prints its answer. */
#include <unistd.h>

#include "harness/target/environment.h"
#include "harness/target/front_call.h"
#include "harness/traffic/shell.h"
#include "src/base/crypto.h"
#include "src/base/file.h"

#define MAX_TEXT_BYTES 131000 /* Linux takes no longer variable */

struct run {
    struct child *child;
    char *errors_path; /* a child has one pipe, and that is for the answer */
};

static void hang_up(struct front_call *call)
{
    struct run *run = call->state;
    child_free(run->child);
    struct buf errors = {0};
    struct error error;
    if (!file_read(run->errors_path, TARGET_MAX_LOG_BYTES, &errors, &error)) {
        /* A gap in the log fails a step that judges it. */
        call->target->log_dropped += call->target->log.size + 1;
        buf_truncate(&call->target->log, 0);
        buf_printf(&errors, "its standard error is left out: %s\n", error.message);
    }
    target_add_to_log(call->target, buf_span(&errors));
    buf_release(&errors);
    unlink(run->errors_path);
    free(run->errors_path);
    free(run);
}

/* As a shell's $(...) has it: without the line ends after it. */
static json_t *answer(const struct front_call *call)
{
    struct span output = buf_span(&call->reply);
    while (span_ends_with(output, "\n") || span_ends_with(output, "\r"))
        output.size--;
    return jsonx_string(output);
}

static bool exit_status(const struct front_call *call, json_t **value, struct error *error)
{
    (void)error;
    *value =
        call->stream.count ? jsonx_share(jsonx_get(call->stream.events[0].data, "status")) : NULL;
    return true;
}

static void account_for(const struct front_call *call, json_t *account)
{
    if (call->stream.count)
        json_object_set(account, "exit", jsonx_get(call->stream.events[0].data, "status"));
}

static void on_output(void *arg, struct span bytes)
{
    struct front_call *call = arg;
    if (call->reply.size + bytes.size > FRONT_MAX_REPLY_BYTES) {
        error_set(&call->broken, "it printed more than %d bytes", FRONT_MAX_REPLY_BYTES);
        front_call_end(call);
        return;
    }
    buf_add(&call->reply, bytes);
    call->tell(call->arg, FRONT_DATA);
}

static void on_end(void *arg, int status)
{
    struct front_call *call = arg;
    event_stream_add(&call->stream, span_of("exit"),
                     json_pack("{si so}", "status", status, "output", answer(call)));
    if (status == 126 || status == 127)
        error_set(&call->setback, "the command could not be started (status %d)", status);
    else if (status != 0)
        error_set(&call->setback, "the command exited with status %d", status);
    front_call_end(call);
}

static struct child *start(struct front_call *call, const char *errors_path, struct error *error)
{
    const struct target *target = call->target;
    json_t *variables = json_copy(target->variables);
    json_object_set_new(variables, "A2A_TEXT", jsonx_string(buf_span(&call->body)));
    json_object_set_new(variables, "ASSAY_SESSION", json_string(front_call_session(call)));
    char **environment = environment_new(target->launch, variables);
    struct buf command = {0};
    buf_add_text(&command, "exec 2>");
    shell_add_word(&command, errors_path);
    buf_printf(&command, "; %s", target->command);
    const struct child_options options = {
        .command = buf_text(&command),
        .folder = target->work,
        .environment = environment,
        .scratch_folder = target->folder,
        .grace_ms = call->late_ms,
        .spares = target->launch->spares,
        .on_output = on_output,
        .on_exit = on_end,
        .arg = call,
    };
    struct child *child = child_start(target->launch->loop, &options, error);
    buf_release(&command);
    environment_free(environment);
    json_decref(variables);
    return child;
}

static bool run_command(struct front_call *call, struct error *error)
{
    const struct yamlx *text = yamlx_get(call->step, "send");
    if (text->size > MAX_TEXT_BYTES || strlen(text->text) != text->size)
        return error_set_at(error, text->line, text->column,
                            "A2A_TEXT cannot carry a NUL, or more than %d bytes", MAX_TEXT_BYTES);
    buf_add(&call->body, yamlx_span(text));
    struct run *run = call->state = mem_alloc(sizeof *run);
    run->errors_path = buf_format("%s/%s", call->target->folder, crypto_uuid().text);
    if (!file_write(run->errors_path, span_of(""), error) ||
        !(run->child = start(call, run->errors_path, error)))
        return false;
    front_call_note_sent(call, "run", call->target->command);
    return true;
}

const struct front command_front = {
    .settings = {.fields = FIELDS(FRONT_SETTINGS)},
    .terms = &(const struct scenario_terms){"command", WORDS("exit"), WORDS("exit")},
    .noun = "target",
    .port_variable = "PORT",
    .prepare = environment_for_sdks,
    .send = run_command,
    .hang_up = hang_up,
    .session_advice = "Have it keep a history for each $ASSAY_SESSION, in $ASSAY_SCRATCH.",
    .answer = answer,
    .answer_event = "exit",
    .outcome_key = "exit",
    .outcome = exit_status,
    .account = account_for,
};
