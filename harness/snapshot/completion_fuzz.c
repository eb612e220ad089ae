/*
 * A recorded reply of the LLM, with ' for ", as each API reads it. What is read has a text, whole
 * calls, and counts that are not negative.
 */
#include "harness/snapshot/completion.h"

#include "src/base/fuzz/testkit.h"

static bool read_as(const char *target, struct span body)
{
    json_t *said = completion_read(target, body);
    const json_t *calls = json_object_get(said, "calls");
    fuzz_require(jsonx_text(said, "text") && json_is_array(calls));
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        fuzz_require(jsonx_text(call, "id") && jsonx_text(call, "name") &&
                     jsonx_text(call, "arguments"));
    }
    fuzz_require(jsonx_integer(said, "usage.prompt", 0) >= 0 &&
                 jsonx_integer(said, "usage.completion", 0) >= 0);
    bool has_ended = json_object_get(said, "finish") != NULL;
    json_decref(said);
    return has_ended;
}

static bool run(struct span input)
{
    static const char *const targets[] = {"/chat/completions", "/responses", "/messages",
                                          "/models/m:generateContent"};
    struct buf body = {0};
    for (size_t i = 0; i < input.size; i++)
        buf_add_char(&body, (char)(input.data[i] == '\'' ? '"' : input.data[i]));
    bool has_ended = false;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        has_ended |= read_as(targets[i], buf_span(&body));
    buf_release(&body);
    return has_ended;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST(
        "data: "
        "{'choices':[{'delta':{'reasoning':'r','content':'a','tool_calls':[{'index':0,'id':'c','"
        "function':{'name':'f','arguments':'{'}}]},'finish_reason':'stop'}],'usage':{'prompt_"
        "tokens':1}}\n\n",
        "data: "
        "{'type':'response.output_item.added','output_index':1,'item':{'type':'function_call','"
        "call_id':'c','name':'f'}}\n\n"
        "data: {'type':'response.function_call_arguments.delta','output_index':1,'delta':'{'}\n\n"
        "data: "
        "{'response':{'id':'r','status':'completed','usage':{'input_tokens':1},'output':[{'type':'"
        "message','id':'m','content':[{'text':'a'}]}]}}\n\n",
        "data: "
        "{'message':{'usage':{'input_tokens':1,'cache_read_input_tokens':9223372036854775807}}}\n\n"
        "data: {'index':0,'content_block':{'type':'tool_use','id':'c','name':'f','input':{}}}\n\n"
        "data: "
        "{'index':0,'delta':{'partial_json':'{','signature':'s','stop_reason':'tool_use'}}\n\n",
        "[{'candidates':[{'content':{'parts':[{'text':'a','thought':true},{'functionCall':{'name':'"
        "f','args':{}},'thoughtSignature':'s'}]},'finishReason':'STOP'}],'usageMetadata':{'"
        "promptTokenCount':1}}]"),
    .words = FUZZ_LIST("null", "{}", "[]", "-1", "\\u0000", "\n\n", "\n{'error':{}}", "data: "),
};
