#include "src/proto/live_index.h"

#include "src/base/testkit.h"

#define SKILL "{'name':'a-1','type':'skill-md','description':'','url':'skill://a'}"
#define AUTOMATION "{'id':'a','name':'A','state':'on','schedule':{'kind':'cron'}}"
#define COUNTS "{'fetchedAt':5,'total':1,'omitted':0,"

typedef json_t *reader(struct span text, struct error *error);

static struct error error;

/* Takes `sent`. */
static json_t *read_with(reader *read, json_t *sent)
{
    char *text = jsonx_dump(sent);
    json_t *index = read(span_of(text), &error);
    free(text);
    json_decref(sent);
    return index;
}

/* Whether a good entry is still kept with `changes`, which it takes. */
static bool keeps(bool skill, json_t *changes)
{
    json_t *sent = testkit_json(skill ? "{'$schema':'" LIVE_INDEX_SCHEMA "','skills':[" SKILL "]}"
                                      : COUNTS "'automations':[" AUTOMATION "]}");
    const char *first = skill ? "skills.0" : "automations.0";
    json_object_update_new(jsonx_get(sent, first), changes);
    json_t *index = read_with(skill ? live_index_read_skills : live_index_read_automations, sent);
    bool kept = jsonx_get(index, first) != NULL;
    assert_int_equal(jsonx_integer(index, "omitted", -1), !kept);
    json_decref(index);
    return kept;
}

TEST(a_bad_entry_is_dropped_and_counted)
{
    static const char *const skills[] = {
        "{'name':'A'}",         "{'name':'a--b'}",     "{'name':'a-'}", "{'name':''}",
        "{'type':'archive'}",   "{'url':'http://a'}",  "{'title':1}",   "{'capability':'plugin:a'}",
        "{'description':null}", "{'name':'a\\u0000'}",
    };
    static const char *const automations[] = {
        "{'id':''}",
        "{'nextDueAt':'soon'}",
        "{'nextDueAt':1e17}",
        "{'latestRun':{'status':'ok'}}",
        "{'schedule':{'kind':'once','at':1}}",
        "{'schedule':{'kind':'daily','timezone':'Z','hour':24,'minute':0}}",
        "{'schedule':{'kind':'weekly','timezone':'Z','hour':0,'minute':0,'daysOfWeek':[7]}}",
    };
    for (size_t i = 0; i < COUNT_OF(skills); i++)
        assert_false(keeps(true, testkit_json(skills[i])));
    for (size_t i = 0; i < COUNT_OF(automations); i++)
        assert_false(keeps(false, testkit_json(automations[i])));
    assert_true(keeps(true, testkit_json("{'capability':'plugin:a:b','title':null,'more':1}")));
    assert_true(keeps(false, testkit_json("{'nextDueAt':null,'latestRun':null,'more':1}")));
}

TEST(each_length_is_allowed_up_to_its_limit)
{
    static const struct {
        const char *key;
        int max;
        bool skill;
    } cases[] = {{"name", 64, true},
                 {"description", 1024, true},
                 {"id", 160, false},
                 {"name", 1024, false},
                 {"state", 64, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int extra = 0; extra < 2; extra++) {
            json_t *text = jsonx_format("%0*d", cases[i].max + extra, 0);
            assert_int_equal(keeps(cases[i].skill, json_pack("{so}", cases[i].key, text)), !extra);
        }
    }
}

TEST(the_first_skill_of_a_name_is_the_one_kept)
{
    json_t *index = read_with(live_index_read_skills,
                              testkit_json("{'$schema':'" LIVE_INDEX_SCHEMA "','skills':[" SKILL
                                           ",{'name':'a-1','type':"
                                           "'skill-md','description':'','url':'skill://b'}]}"));
    assert_json(index, "{'omitted':1,'skills':[" SKILL "]}");
    json_decref(index);
}

TEST(automations_past_the_limit_are_counted_whatever_total_says)
{
    json_t *sent = testkit_json("{'fetchedAt':5,'total':0,'omitted':2,'automations':[]}");
    for (int i = 0; i <= LIVE_INDEX_MAX_AUTOMATIONS; i++)
        json_array_append_new(json_object_get(sent, "automations"), testkit_json(AUTOMATION));
    json_t *index = read_with(live_index_read_automations, sent);
    assert_int_equal(jsonx_integer(index, "total", 0), 28);
    assert_int_equal(jsonx_integer(index, "omitted", 0), 3);
    json_decref(index);
}

static void assert_refused(reader *read, const char *sent, const char *cause)
{
    assert_null(read_with(read, testkit_json(sent)));
    assert_contains(error.message, cause);
}

TEST(an_index_of_the_wrong_shape_is_refused)
{
    assert_null(live_index_read_skills(span_of("<html>"), &error));
    assert_contains(error.message, "not JSON, at line 1");
    assert_refused(live_index_read_skills, "{'skills':[]}", "$schema");
    assert_refused(live_index_read_skills, "{'$schema':'" LIVE_INDEX_SCHEMA "'}", "`skills`");
    assert_refused(live_index_read_automations, "[]", "fetchedAt");
    assert_refused(live_index_read_automations, "{'fetchedAt':1,'total':-1,'omitted':0}", "total");
    assert_refused(live_index_read_automations, COUNTS "'automations':{}}", "`automations`");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
