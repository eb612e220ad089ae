#include "mocks/fixture_edit.h"

#include "mocks/fixture_testkit.h"

/* Puts X in place of the value of each outermost "id". */
static void assert_edited(const char *before, const char *after)
{
    struct fixture fixture = {0};
    const struct fixture_response *response =
        &testkit_exchange(&fixture, "GET /", "", before)->response;
    struct edits edits = {0};
    for (struct member_walk walk = {.rest = buf_span(&response->body)}; member_walk_next(&walk);)
        if (walk.depth == 1 && span_is(walk.key, "id"))
            edits_add(&edits, member_walk_take_value(&walk), span_of("X"));

    struct fixture_exchange edited = {0};
    edits_apply_to_response(&edits, response, &edited.response);
    testkit_assert_reply(&edited.response, after);
    fixture_exchange_release(&edited);
    edits_release(&edits);
    fixture_release(&fixture);
}

TEST(a_value_of_any_type_is_replaced_and_its_spacing_kept)
{
    assert_edited("{ 'id' :\n 12 , 'n': 1.50}", "{ 'id' :\n X , 'n': 1.50}");
    assert_edited("{'id':'a\\'b','n':1}", "{'id':X,'n':1}");
    assert_edited("{'id':{'a':['}']},'n':1}", "{'id':X,'n':1}");
}

TEST(nested_members_and_text_that_looks_like_one_are_left)
{
    assert_edited("{'r':{'id':1},'t':'\\'id\\':2 {','id':3}",
                  "{'r':{'id':1},'t':'\\'id\\':2 {','id':X}");
}

TEST(each_event_of_a_stream_is_walked)
{
    assert_edited(": it's\n\ndata: {'id':1}\n\n|data: {'id':1}\n\n",
                  ": it's\n\ndata: {'id':X}\n\n|data: {'id':X}\n\n");
}

TEST(boundaries_stay_between_the_same_bytes)
{
    assert_edited("{'id':|'long'|,'n'|:1}", "{'id':|X|,'n'|:1}");
    assert_edited("{'id':'l|o|ng','n':1}", "{'id':X|,'n':1}");
}

TEST(a_body_may_stop_anywhere)
{
    assert_edited("{'id':'ab\\", "{'id':X");
    assert_edited("{'id':[{", "{'id':X");
    assert_edited("{'id", "{'id");
    assert_edited("", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_of_any_type_is_replaced_and_its_spacing_kept),
        cmocka_unit_test(nested_members_and_text_that_looks_like_one_are_left),
        cmocka_unit_test(each_event_of_a_stream_is_walked),
        cmocka_unit_test(boundaries_stay_between_the_same_bytes),
        cmocka_unit_test(a_body_may_stop_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
