/*
 * Each API's reading and judging of a request. An input is lines of TARGET BODY, with ' for ", and
 * a later one may refer to what an earlier one stored.
 *
 * Every message has a text, and a refusal has a message. The reply to an accepted request reads
 * back as it was scripted.
 */
#include "mocks/llm/api.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

#define SCRIPT "{\"reasoning\":\"Hm\",\"text\":\"Hello\",\"call\":\"f\"}"

static void require_whole(const struct llm_conversation *conversation, bool is_accepted)
{

    for (size_t i = 0; i < conversation->message_count; i++) {
        const struct llm_message *message = &conversation->messages[i];
        fuzz_require(json_is_string(message->text) && utf8_is_valid(jsonx_span(message->text)));

        fuzz_require(!is_accepted || message->source);
    }

    fuzz_require(!is_accepted || json_string_length(conversation->model));
}

/* What is written for a request reads back as the script. */
static void require_answer(const struct mock_llm_request *request)
{
    const struct llm_api *api = request->conversation->api;
    struct error error;
    json_t *spec = jsonx_parse(span_of(SCRIPT), &error);
    struct llm_reply reply;
    struct buf body = {0};
    struct llm_heard heard = {0};
    llm_reply_init(&reply, spec, request, &(size_t){0});
    api->add_whole(&reply, &body);
    if (api->remember)
        api->remember(request, &reply);
    json_t *whole = jsonx_parse(buf_span(&body), &error);
    api->hear(&heard, whole);
    json_t *said = llm_heard_take(&heard);
    fuzz_require(jsonx_is(said, "text", "Hello") && jsonx_is(said, "reasoning", "Hm") &&
                 jsonx_is(said, "calls.0.name", "f"));
    json_decref(said);
    json_decref(whole);
    buf_release(&body);
    llm_reply_release(&reply);
    json_decref(spec);
}

static bool perform(struct mock_llm_request *request)
{
    const struct llm_api *api = llm_api_of_target(request->target);
    struct llm_conversation *conversation = llm_conversation_new(api, request->body);
    api->read(conversation, request->target, request->memory);
    request->conversation = conversation;
    struct llm_refusal refusal = {0};
    bool is_object = json_is_object(request->body);
    bool is_accepted =
        is_object && api->check(request, &refusal) && llm_provider_check(request, &refusal);
    require_whole(conversation, is_accepted);
    if (is_accepted)
        require_answer(request);
    else if (is_object)
        fuzz_require(*refusal.error.message && utf8_is_valid(span_of(refusal.error.message)) &&
                     utf8_is_valid(span_of(refusal.param)));
    llm_conversation_free(conversation);
    return is_accepted;
}

static bool run(struct span input)
{
    struct headers headers = {0};
    struct llm_memory memory = {0};
    const struct llm_provider provider = {.window = 1000};
    struct mock_llm_request request = {
        .headers = &headers, .provider = &provider, .memory = &memory};
    struct buf text = {0};
    headers_add(&headers, "anthropic-version", "2026-10-21");
    for (size_t i = 0; i < input.size; i++)
        buf_add_char(&text, (char)(input.data[i] == '\'' ? '"' : input.data[i]));
    bool has_accepted = false;
    for (struct span rest = buf_span(&text), line, target;
         span_split(&rest, '\n', &line) && span_split(&line, ' ', &target);) {
        struct error not_json;
        json_t *body = jsonx_parse(line, &not_json);
        char *path = span_copy(target);
        request.number++;
        request.target = path;
        request.body = body;
        has_accepted |= perform(&request);
        free(path);
        json_decref(body);
    }
    buf_release(&text);
    llm_memory_release(&memory);
    headers_release(&headers);
    return has_accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("mocks/llm/api_fuzz.yaml#/*"),
    .words = FUZZ_LIST("null", "{}", "[]", "''", "\\u0000", "'id':'rs_1_0',", "'store':false,",
                       "'strict':true,", "'type':'namespace',", "'role':'model',"),
};
