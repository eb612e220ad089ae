#include "harness/profile/profile.h"

#include "harness/scenario/testkit.h"

static struct error error;

static struct profile *load(const char *text)
{
    testkit_write("p.yaml", text);
    return profile_load("p.yaml", &error);
}

TEST(the_reference_claims_every_feature_and_bindu_is_paced)
{
    struct profile *reference = profile_load("harness/profile/reference.yaml", &error);
    struct profile *bindu = profile_load("harness/profile/bindu.yaml", &error);
    struct profile *contract = profile_load("harness/profile/contract.yaml", &error);
    for (const char *const *word = profile_feature_shape.words; *word; word++) {
        char *text = buf_format("[%s]", *word);
        struct yamlx *needed = testkit_yaml(text);
        assert_null(profile_missing_feature(reference, needed));
        assert_string_equal(profile_missing_feature(contract, needed), *word);
        yamlx_free(needed);
        free(text);
    }
    assert_int_equal(reference->llm_finish_delay_ms, 0);
    assert_int_equal(bindu->llm_finish_delay_ms, 50);
    profile_free(reference);
    profile_free(bindu);
    profile_free(contract);
}

SCRATCH_TEST(a_known_failure_is_excused_only_while_it_fails)
{
    struct profile *profile = load("known_failures:\n  a/b: It is slow\n");
    struct result *results[] = {result_new("a/b", "", NULL), result_new("a/b", "", NULL),
                                result_new("a/b", "", NULL), result_new("a/c", "", NULL)};
    result_fail(results[0], NULL, "late");
    result_skip(results[2], "not claimed");
    result_fail(results[3], NULL, "late");
    for (size_t i = 0; i < COUNT_OF(results); i++)
        profile_judge(profile, results[i]);
    assert_int_equal(results[0]->status, RESULT_KNOWN_FAILURE);
    assert_string_equal(results[0]->reason, "It is slow");
    assert_int_equal(results[1]->status, RESULT_FAILED);
    assert_string_equal(results[1]->failure->place.text, "  a/b: It is slow");
    assert_int_equal(results[2]->status, RESULT_SKIPPED);
    assert_int_equal(results[3]->status, RESULT_FAILED);
    for (size_t i = 0; i < COUNT_OF(results); i++)
        result_free(results[i]);
    profile_free(profile);
}

SCRATCH_TEST(a_mistake_is_reported_with_its_place)
{
    assert_null(load("features: [resum]"));
    assert_string_equal(error.message,
                        "p.yaml:1:12: unknown value \"resum\"; did you mean \"resume\"?");
    assert_null(load("format: 2"));
    assert_contains(error.message, "p.yaml:1:9: format 2 is later");
    assert_null(load("known_failures: {a/b: }"));
    assert_contains(error.message, "a/b must be text");
}

SCRATCH_TEST(limits_hold_at_their_edges)
{
    testkit_write_padded("p.yaml", "pacing: {llm_finish_delay_ms: 10000}\n", PROFILE_MAX_BYTES);
    struct profile *profile = profile_load("p.yaml", &error);
    assert_int_equal(profile->llm_finish_delay_ms, PROFILE_MAX_DELAY_MS);
    profile_free(profile);
    assert_null(load("pacing: {llm_finish_delay_ms: 10001}"));
    testkit_write_padded("p.yaml", "features: []\n", PROFILE_MAX_BYTES + 1);
    assert_null(profile_load("p.yaml", &error));
    assert_contains(error.message, "limit");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
