#include "harness/a2a/plain.h"

#include "src/base/testkit.h"

#define PARTS                                                                                      \
    "[{'kind': 'text', 'text': 'Hi'}, {'kind': 'data', 'data': {'data': 1}},"                      \
    "{'kind': 'file', 'file': {'uri': 'u', 'name': 'n', 'mimeType': 'm'}}, {'kind': 'file', "      \
    "'file': {'bytes': 'AA=='}}]"

/* Applies an item of A2A 1.0. */
static void apply(json_t **task, enum item_kind kind, const char *text)
{
    json_t *item = testkit_json(text);
    json_t *plain = plain_item(&(struct payload){.kind = kind, .item = item}, IN_1_0);
    plain_apply(task, plain);
    json_decref(plain);
    json_decref(item);
}

TEST(parts_come_back_from_every_spelling_as_they_were)
{
    static const struct {
        enum a2a_spelling as;
        const char *path, *value;
    } cases[] = {
        {IN_0_3, "parts.2.file.uri", "'u'"},
        {IN_1_0, "parts.2", "{'url': 'u', 'filename': 'n', 'mediaType': 'm'}"},
        {IN_0_3_PROTO, "content.1", "{'data': {'data': {'data': 1}}}"},
    };
    json_t *parts = testkit_json(PARTS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *message = plain_spell_parts(parts, cases[i].as);
        assert_json(jsonx_get(message, cases[i].path), cases[i].value);
        json_t *plain =
            plain_item(&(struct payload){.kind = ITEM_MESSAGE, .item = message}, cases[i].as);
        assert_json(json_object_get(plain, "parts"), PARTS);
        json_decref(plain);
        json_decref(message);
    }
    json_decref(parts);
}

TEST(updates_add_up_to_a_task)
{
    json_t *task = NULL;
    apply(&task, ITEM_ARTIFACT_UPDATE,
          "{'task_id': 't', 'artifact': {'artifactId': 'a', 'parts': [{'text': 'Draft'}]}}");
    apply(&task, ITEM_ARTIFACT_UPDATE,
          "{'artifact': {'artifactId': 'b', 'parts': [{'text': 'Other'}]}}");
    apply(&task, ITEM_ARTIFACT_UPDATE,
          "{'artifact': {'artifactId': 'a', 'parts': [{'text': 'Hotel '}]}}");
    apply(&task, ITEM_ARTIFACT_UPDATE,
          "{'append': true, 'artifact': {'artifactId': 'a', 'parts': [{'text': 'Roma'}]}}");
    apply(&task, ITEM_STATUS_UPDATE,
          "{'status': {'state': 'TASK_STATE_INPUT_REQUIRED', 'message': {'role': 'ROLE_AGENT'}}}");
    assert_json(
        task,
        "{'kind': 'task', 'id': 't', 'state': 'input-required',"
        "'status': {'state': 'input-required', 'message': {'kind': 'message', 'role': 'agent'}},"
        "'artifacts': [{'artifactId': 'a', 'parts': [{'kind': 'text', 'text': 'Hotel '}, {'kind': "
        "'text', 'text': 'Roma'}]},"
        "{'artifactId': 'b', 'parts': [{'kind': 'text', 'text': 'Other'}]}]}");
    json_decref(task);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
