/* Finding a fault, and giving an agent what the fault needs. */
#include "mocks/agent/faults/fault.h"

#include <assert.h>

#include "mocks/agent/dialects/dialect.h"
#include "src/base/spelling.h"

const struct fault *fault_at(size_t index)
{
    static const struct fault *const tables[] = {
        card_faults, framing_faults, grpc_faults, errors_faults, model_faults, task_faults,
        list_faults, stream_faults,  push_faults, auth_faults,   bindu_faults, x402_flaws,
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct fault *fault = tables[i]; fault->name; fault++) {
            if (!index--)
                return fault;
        }
    }
    return NULL;
}

const struct fault *fault_find(const char *name, struct error *error)
{
    struct spelling spelling = {.typed = name};
    const struct fault *fault;
    for (size_t i = 0; (fault = fault_at(i)); i++) {
        if (span_is(span_of(name), fault->name))
            return fault;
    }
    for (size_t i = 0; (fault = fault_at(i)); i++)
        spelling_consider(&spelling, fault->name);
    if (spelling.best)
        error_set(error, "unknown fault \"%s\"; did you mean \"%s\"?", name, spelling.best);
    else
        error_set(error, "unknown fault \"%s\"; `assay mock echo --fault list` names them", name);
    return NULL;
}

json_t *fault_json(const char *text)
{
    struct buf quoted = {0};
    struct error error;
    for (; *text; text++)
        buf_add_char(&quoted, (char)(*text == '\'' ? '"' : *text));
    json_t *value = jsonx_parse(buf_span(&quoted), &error);
    assert(value);
    buf_release(&quoted);
    return value;
}

static const struct dialect *dialect_of(const json_t *spec)
{
    return dialect_named(json_object_get(spec, "dialect"));
}

static bool add_needs(json_t *spec, const struct fault *fault, struct error *error)
{
    json_t *needs = fault_json(fault->needs ? fault->needs : "{}");
    const struct dialect *needed = dialect_of(needs), *given = dialect_of(spec);
    bool ok = !needed || !given || given == needed ||
              error_set(error, "the fault %s needs the dialect %s", fault->name, needed->name);
    json_object_update_missing(spec, needs);
    if (json_object_get(needs, "kind"))
        json_object_set(spec, "kind", json_object_get(needs, "kind"));
    if (!dialect_of(spec) && jsonx_is(spec, "kind", "echo"))
        json_object_set_new(spec, "dialect", json_string("1.0"));
    json_decref(needs);
    return ok;
}

json_t *fault_complete_spec(const json_t *spec, struct error *error)
{
    const char *name = jsonx_text(spec, "fault");
    if (!name)
        return json_copy((json_t *)spec);
    const struct fault *fault = fault_find(name, error);
    json_t *whole = json_deep_copy(spec);
    if (fault && add_needs(whole, fault, error))
        return whole;
    json_decref(whole);
    return NULL;
}
