#include "harness/check/member.h"

static const struct {
    const char *name;
    json_type one, other;
} types[] = {
    [MEMBER_STRING] = {"a string", JSON_STRING, JSON_STRING},
    [MEMBER_NUMBER] = {"a number", JSON_INTEGER, JSON_REAL},
    [MEMBER_BOOLEAN] = {"a boolean", JSON_TRUE, JSON_FALSE},
    [MEMBER_OBJECT] = {"an object", JSON_OBJECT, JSON_OBJECT},
    [MEMBER_ARRAY] = {"an array", JSON_ARRAY, JSON_ARRAY},
};

bool members_hold(struct probe *probe, const char *id, const struct exchange *exchange,
                  const json_t *object, const struct member *members)
{
    for (const struct member *member = members; member->path; member++) {
        const char *path = member->path;
        const json_t *value = view_get(object, path);
        if (!value && member->optional)
            continue;
        if (!value)
            check_fail(probe, id, exchange, object, path, "`%s` is missing", path);
        else if (json_typeof(value) != types[member->type].one &&
                 json_typeof(value) != types[member->type].other)
            check_fail(probe, id, exchange, object, path, "`%s` is not %s", path,
                       types[member->type].name);
        else if (member->word && !span_is(jsonx_span(value), member->word))
            check_fail(probe, id, exchange, object, path, "`%s` is not \"%s\"", path, member->word);
        else
            continue;
        return false;
    }
    check_pass(probe, id);
    return true;
}
