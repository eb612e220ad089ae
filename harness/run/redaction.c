#include "harness/run/redaction.h"

#include "harness/run/trial.h"
#include "harness/target/environment.h"

static void learn_run(struct redactor *redactor, const struct run_options *options, struct span log)
{
    redactor_learn_secret(redactor, span_of(options->api_key), "${api_key}");
    redactor_learn_command(redactor, options->gateway_command);
    environment_teach(redactor, options->target_file);
    redactor_learn_reply(redactor, &(struct headers){0}, log);
}

struct redactor *redaction_for_run(const struct run_options *options, struct span log)
{
    struct redactor *redactor = redactor_new();
    learn_run(redactor, options, log);
    return redactor;
}

/* A gateway may have keys of its own, from a .env file. They show in the headers that it sends. */
struct redactor *redaction_for_trial(const struct trial *trial, struct span log)
{
    struct redactor *redactor = redactor_new();
    char *captures = jsonx_dump(trial->captures);
    redactor_add_made_up_text(redactor, buf_span(&trial->scenario->source));
    redactor_add_made_up_text(redactor, span_of(captures));
    free(captures);
    learn_run(redactor, trial->options, log);
    for (size_t i = 0; i < journal_count(trial->journal); i++) {
        const struct http_request *request = &journal_at(trial->journal, i)->request;
        redactor_learn_request(redactor, request->target, &request->headers, span_of(""));
    }
    return redactor;
}

static char *clean(void *redactor, struct span text)
{
    return redactor_clean(redactor, text);
}

void redaction_apply(struct redactor *redactor, struct result *result)
{
    result_rewrite(result, clean, redactor);
}
