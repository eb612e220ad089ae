/* A live catalog's indexes. Skills' names are unique, and the counts of automations add up. */
#include "src/proto/live_index.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

static void check_automations(const json_t *index)
{
    const json_t *list = json_object_get(index, "automations");
    size_t count = json_array_size(list);
    fuzz_require(count <= LIVE_INDEX_MAX_AUTOMATIONS);
    fuzz_require(jsonx_integer(index, "total", -1) - (int64_t)count ==
                 jsonx_integer(index, "omitted", -1));
    for (size_t i = 0; i < count; i++) {
        struct buf words = {0};
        live_index_add_schedule(&words, jsonx_get(json_array_get(list, i), "schedule"));
        fuzz_require(utf8_is_valid(buf_span(&words)));
        buf_release(&words);
    }
}

static void check_skills(const json_t *index)
{
    const json_t *list = json_object_get(index, "skills");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = jsonx_text(json_array_get(list, i), "name");
        fuzz_require(name && utf8_length(span_of(name)) <= LIVE_INDEX_MAX_WORD);
        for (size_t j = 0; j < i; j++)
            fuzz_require(!jsonx_is(json_array_get(list, j), "name", name));
    }
}

static bool read_index(json_t *(*read)(struct span, struct error *), void (*check)(const json_t *),
                       struct span input)
{
    struct error error;
    json_t *index = read(input, &error);
    bool accepted = index != NULL;
    if (accepted)
        check(index);
    else
        fuzz_require_error(&error, input);
    json_decref(index);
    return accepted;
}

static bool run(struct span input)
{
    bool has_skills = read_index(live_index_read_skills, check_skills, input);
    return read_index(live_index_read_automations, check_automations, input) || has_skills;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples =
        FUZZ_LIST("{\"$schema\":\"" LIVE_INDEX_SCHEMA
                  "\",\"skills\":[{\"name\":\"a-b\",\"type\":\"skill-md\","
                  "\"description\":\"\",\"url\":\"skill://a\",\"capability\":\"plugin:a:b\"}]}",
                  "{\"fetchedAt\":1,\"total\":3,\"omitted\":1,\"automations\":[{\"id\":\"a\","
                  "\"name\":\"\",\"state\":\"\","
                  "\"schedule\":{\"kind\":\"weekly\",\"timezone\":\"UTC\",\"at\":5,\"daysOfWeek\":["
                  "0],\"hour\":1,\"minute\":2}}]}"),
    .words = FUZZ_LIST("once", "daily", "null", "-1", "9223372036854775807", "1e300", "\\u0000"),
};
