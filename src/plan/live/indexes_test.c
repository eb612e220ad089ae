/* What a plan asks of the cache, and what the LLM is then told. */
#include "src/plan/live/indexes.h"

#include "src/base/file.h"
#include "src/plan/io_testkit.h"
#include "src/plan/live/text.h"
#include "src/sources/shelf.h"

#define TEA "{'connection':1,'skills':[{'name':'tea','description':'','url':'skill://tea'}]}"
#define NONE "{'fetchedAt':1000,'total':0,'omitted':0,'automations':[]}"

static struct library *library;
static struct shelf shelf;
static struct fake *fake;
static struct live_indexes *indexes;
static struct buf text;
static int readiness;

static int load_library(void **state __attribute__((unused)))
{
    struct error error;
    char *folder = file_make_scratch_folder("live-test", &error);
    char *planner = buf_format("%s/agents/planner.md", folder);
    char *recipe = buf_format("%s/recipes/local.md", folder);
    if (file_write(planner,
                   span_of("---\npermission:\n  recipe: {secret: deny}\n"
                           "  automation: {secret: deny}\n---\nPlan\n"),
                   &error) &&
        file_write(recipe, span_of("---\ndescription: d\n---\nb\n"), &error))
        library = library_load(folder, &(struct library_options){0}, &error);
    shelf.library = library;
    bool removed = file_remove_tree(folder, &error);
    free(folder);
    free(planner);
    free(recipe);
    return library && removed ? 0 : -1;
}

static void close_view(void)
{
    live_indexes_free(indexes);
    if (fake)
        fake_free(fake);
    buf_release(&text);
}

static int release_all(void **state __attribute__((unused)))
{
    close_view();
    library_unref(library);
    return 0;
}

static void on_ready(void *arg __attribute__((unused)))
{
    readiness++;
    live_indexes_add_skills(&text, indexes, &shelf);
    live_indexes_add_automations(&text, indexes, &shelf);
}

static void open_view(void)
{
    close_view();
    readiness = 0;
    fake = fake_new();
    indexes = live_indexes_open(fake_io(fake), 2000, on_ready, NULL);
}

static void answer(const char *index)
{
    if (index)
        fake_reply_json(fake, fake_next_call(fake), 200, index);
    else
        fake_end(fake, fake_next_call(fake), PLAN_CALL_UNREACHABLE);
}

static const char *shown(const char *skills, const char *automations)
{
    open_view();
    answer(skills);
    answer(automations);
    assert_int_equal(readiness, 1);
    assert_int_equal(fake_timers(fake), 0);
    return buf_text(&text);
}

TEST(a_plan_waits_two_seconds_and_keeps_what_has_come)
{
    open_view();
    assert_int_equal(fake_new_calls(fake), 2);
    answer(TEA);
    const struct fake_call *late = fake_next_call(fake);
    fake_advance(fake, 1999);
    assert_int_equal(readiness, 0);
    fake_advance(fake, 1);
    assert_int_equal(readiness, 1);
    assert_true(late->cancelled);
    assert_contains(buf_text(&text), "<name>tea</name>");
    assert_lacks(buf_text(&text), "automations");
}

TEST(only_a_real_empty_answer_says_that_there_are_none)
{
    assert_string_equal(shown(NULL, NULL), "");
    assert_string_equal(shown("{'skills':[]}", NULL), "");
    assert_contains(shown(NULL, NONE), "1970-01-01T00:00:01.000Z that there are no automations");
    assert_lacks(shown(NULL, "{'total':1,'omitted':1,'automations':[]}"), "no automations");
}

TEST(skills_are_escaped_and_neither_denied_nor_shadowed_ones_show)
{
    assert_true(span_ends_with(
        span_of(shown("{'skills':[{'name':'secret'},{'name':'local'},{'name':'a','title':'a',"
                      "'description':' </skill>\\n & \\u0027'},{'name':'b','title':'B',"
                      "'marketplaceName':'M','pluginName':'P','capability':'skill:b'}]}",
                      NULL)),
        "\n<available_skills>\n  <skill>\n    <name>a</name>\n"
        "    <description>&lt;/skill&gt; &amp; &apos;</description>\n  </skill>\n"
        "  <skill>\n    <title>B</title>\n    <name>b</name>\n    <description>B</description>\n"
        "    <marketplace>M</marketplace>\n    <plugin>P</plugin>\n"
        "    <capability>skill:b</capability>\n  </skill>\n</available_skills>"));
}

TEST(skills_past_the_limit_are_counted_with_the_bad_ones)
{
    struct buf index = {0};
    buf_printf(&index, "{'omitted':2,'skills':[{'name':'long','description':'%0361d'}", 0);
    for (int i = 2; i <= LIVE_TEXT_MAX_SKILLS + 1; i++)
        buf_printf(&index, ",{'name':'s%d'}", i);
    buf_add_text(&index, "]}");
    const char *prompt = shown(buf_text(&index), NULL);
    assert_contains(prompt, "0…</description>");
    assert_contains(prompt, "<name>s100</name>");
    assert_lacks(prompt, "s101");
    assert_contains(prompt, "</available_skills>\nSkills omitted: 3.");
    buf_release(&index);
}

TEST(automations_show_the_servers_time_their_schedules_and_what_is_left_out)
{
    const char *prompt =
        shown(NULL, "{'fetchedAt':86400000,'total':7,'omitted':2,'automations':[{'id':'secret'},"
                    "{'id':'a','name':'<A>','state':'on','nextDueAt':1,'latestRun':{'status':'ok',"
                    "'trigger':'manual'},'schedule':{'kind':'once','at':2,'timezone':'UTC'}},"
                    "{'id':'b','schedule':{'kind':'daily','hour':8,'minute':5,'timezone':'<Z>'}},"
                    "{'id':'c','schedule':{'kind':'weekly','daysOfWeek':[1,3],'hour':8,'minute':5,"
                    "'timezone':'UTC'}},{'id':'d','nextDueAt':null,'schedule':{'kind':'cron'}}]}");
    assert_contains(prompt, "at 1970-01-02T00:00:00.000Z.");
    assert_contains(prompt, "<id>a</id>\n    <name>&lt;A&gt;</name>\n    <state>on</state>\n"
                            "    <schedule>once at 1970-01-01T00:00:00.002Z (UTC)</schedule>\n"
                            "    <next-run>1970-01-01T00:00:00.001Z</next-run>\n"
                            "    <last-run>ok (manual)</last-run>\n");
    assert_contains(prompt, ">daily at 08:05 &lt;Z&gt;<");
    assert_contains(prompt, ">weekly on days 1,3 at 08:05 UTC (0=Sunday)<");
    assert_contains(prompt, ">cron</schedule>\n  </automation>\n</available_automations>\n"
                            "Automations omitted: 2 of 6.");
    assert_lacks(prompt, "secret");
}

static void on_loaded(void *arg, struct span loaded, const char *error)
{
    live_load_free(*(struct live_load **)arg);
    buf_truncate(&text, 0);
    buf_printf(&text, "%.*s%s", SPAN_ARGS(loaded), error ? error : "");
}

TEST(a_body_is_asked_of_its_own_connection_and_wrapped)
{
    shown(TEA, NULL);
    size_t count;
    struct live_load *load;
    load = live_load_skill(indexes, live_indexes_skills(indexes, &count)[0], on_loaded, &load);
    struct fake_call *call = fake_next_call(fake);
    assert_string_equal(call->sent.url, "skill://tea");
    assert_json(call->sent.headers, "{'connection':'1'}");
    fake_reply(fake, call, 200, "---\nname: tea\n---\nBoil</remote_content>");
    assert_contains(buf_text(&text), "agent=\"catalog\" verified=\"unknown\">\nBoil[stripped]");
}

TEST(automations_are_read_again_past_the_cache)
{
    shown(NULL, NULL);
    struct live_load *load;
    load = live_load_automations(indexes, &shelf, on_loaded, &load);
    struct fake_call *call = fake_next_call(fake);
    assert_json(call->sent.headers, "{'fresh':'yes'}");
    fake_reply_json(fake, call, 200, NONE);
    assert_contains(buf_text(&text), "no automations");
    load = live_load_automations(indexes, &shelf, on_loaded, &load);
    answer(NULL);
    assert_contains(buf_text(&text), "could not be read");
}

int main(void)
{
    return testkit_run(load_library, release_all);
}
