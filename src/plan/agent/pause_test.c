#include "src/plan/agent/call_testkit.h"
#include "src/plan/request/resume.h"

/* Clients hold objects like this one, so it must be read for as long as the gateway exists. */
#define VERSION_1                                                                                  \
    "'version':1,'state':'payment-required','task_id':'call_9','endpoint':'http://shop.test',"     \
    "'path':'/','dialect':'bindu','remote_task_id':'t1','context_id':'c1'"

/* Takes `resume`. `issue` is part of the only issue, or NULL if there must be none. */
static void assert_issue(json_t *resume, const char *issue)
{
    struct plan_agent agent = {.name = "shop", .endpoint = "http://shop.test"};
    struct plan_request request = {.agents = &agent, .agent_count = 1, .resume = resume};
    json_t *issues = json_array();

    resume_check(&request, issues);
    assert_int_equal(json_array_size(issues), issue ? 1 : 0);
    if (issue) {
        char *text =
            buf_format("%s: %s", jsonx_text(issues, "0.path"), jsonx_text(issues, "0.message"));
        assert_contains(text, issue);
        free(text);
    }
    json_decref(issues);
    json_decref(resume);
}

/* Takes `payment`. */
static json_t *paying(json_t *payment)
{
    return json_pack("{s{so so}}", "shop", "from", testkit_json("{" VERSION_1 "}"), "payment",
                     payment);
}

TEST(a_flawed_resume_is_refused_with_its_place)
{
    /* Of two equal keys the last wins. */
    static const char *const cases[][2] = {
        {"{'shop':{'from':{" VERSION_1 ",'unheard_of':1}}}", NULL},
        {"{'shop':5}", "resume.shop.from: must be the `resume` object"},
        {"{'shop':{'from':{" VERSION_1 ",'version':2}}}", "resume.shop.from: has version 2"},
        {"{'shop':{'from':{" VERSION_1 ",'state':'working'}}}", "`state`"},
        {"{'shop':{'from':{" VERSION_1 ",'path':'.other.test/'}}}", "`path`"},
        {"{'shop':{'from':{" VERSION_1 ",'dialect':'9'}}}", "`dialect`"},
        {"{'shop':{'from':{" VERSION_1 ",'payment_header':'Host'}}}", "`payment_header`"},
        {"{'shop':{'from':{" VERSION_1 ",'guessed':true}}}", "`guessed`"},
        {"{'shop':{'from':{" VERSION_1 ",'polling':true}}}", "`polling`"},
        {"{'shop':{'from':{" VERSION_1 ",'endpoint':'http://old.test'}}}", "another endpoint"},
        {"{'shed':{'from':{" VERSION_1 "}}}", "resume.shed: `agents` has no agent"},
        {"{'shop':{'from':{" VERSION_1 "},'payment':'e30='}}", "resume.shop.payment: must be"},
        {"{'shop':{'from':{" VERSION_1 ",'state':'auth-required'},'payment':{}}}", "no payment"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_issue(testkit_json(cases[i][0]), cases[i][1]);
}

TEST(a_payment_is_bounded_in_size_and_in_secrets)
{
    for (int over = 0; over <= 1; over++) {
        int width = RESUME_MAX_PAYMENT_BYTES - (int)sizeof "{'a':''}" + 1 + over;
        assert_issue(paying(json_pack("{so}", "a", jsonx_format("%0*d", width, 0))),
                     over ? "at most 16384 bytes" : NULL);

        json_t *secrets = json_array();
        for (int i = 0; i < RESUME_MAX_PAYMENT_SECRETS + over; i++)
            json_array_append_new(secrets, json_string("signature"));
        assert_issue(paying(json_pack("{so}", "payload", secrets)),
                     over ? "at most 16 signatures" : NULL);
    }
}

TEST(the_number_of_entries_is_bounded)
{
    struct plan_request request = {0};
    json_t *resume = json_object();
    json_t *issues = json_array();

    for (int i = 0; i < RESUME_MAX_ENTRIES; i++) {
        char *name = buf_format("agent%d", i);
        json_object_set_new(resume, name, json_null());
        free(name);
    }
    request.resume = resume;
    resume_check(&request, issues);
    assert_int_equal(json_array_size(issues), RESUME_MAX_ENTRIES);
    json_decref(issues);

    json_object_set_new(resume, "one more", json_null());
    assert_issue(resume, "resume: must have at most 64 entries");
}

TEST(a_pause_is_in_the_prompt_and_in_final_until_it_is_claimed)
{
    struct rig *rig = rig_new(paying(testkit_json("{'payload':{'signature':'0x12345678'}}")));
    struct buf prompt = {0};
    json_t *paused = pauses_to_json(rig->pauses);

    pauses_add_prompt(rig->pauses, &prompt);
    assert_contains(buf_text(&prompt),
                    "agent=\"shop\" state=\"payment-required\" payment=\"attached\"");
    assert_lacks(buf_text(&prompt), "12345678");
    assert_json(paused, "[{'task_id':'call_9','agent':'shop','state':'payment-required'}]");
    assert_false(pauses_halted(rig->pauses));

    rig_send(rig);
    buf_release(&prompt);
    pauses_add_prompt(rig->pauses, &prompt);
    assert_int_equal(prompt.size, 0);
    assert_null(pauses_to_json(rig->pauses));
    json_decref(paused);
    rig_free(rig);
}

TEST(a_namesake_at_another_endpoint_cannot_claim_a_pause)
{
    struct rig *rig = rig_new(paying(json_object()));
    struct resumption resumption;

    rig->agents[1].name = "shop";
    assert_false(pauses_claim(rig->pauses, &rig->agents[1], &resumption));
    assert_true(pauses_claim(rig->pauses, &rig->agents[0], &resumption));
    rig_free(rig);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
