#include "src/base/testkit.h"
#include "src/proto/a2a_card.h"

#define OFFER(path, binding, version)                                                              \
    "{'url':'http://a" path "','protocolBinding':'" binding "','protocolVersion':'" version "'}"

/* `expected` is the dialect and the URL, or "none". */
static void assert_chooses(const char *members, const char *path, const char *expected)
{
    char *text = buf_format("{'name':'a',%s}", members);
    json_t *json = testkit_json(text);
    struct a2a_card card = a2a_card_read(json, span_of(path));
    char *chosen = card.dialect ? buf_format("%s %s", card.dialect->name, card.url ? card.url : "-")
                                : mem_strdup("none");

    assert_string_equal(chosen, expected);
    free(chosen);
    json_decref(json);
    free(text);
}

TEST(an_interface_is_known_by_its_major_and_minor_version)
{
    static const char *const cases[][2] = {
        {"1.0", "1.0 http://a/"}, {"1.0.1", "1.0 http://a/"}, {"1.1", "1.0 http://a/"},
        {"", "1.0 http://a/"},    {"0.3", "0.3 http://a/"},   {"0.3.0", "0.3 http://a/"},
        {"0.30", "none"},         {"10.0", "none"},           {"2.0", "none"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *members =
            buf_format("'supportedInterfaces':[" OFFER("/", "JSONRPC", "%s") "]", cases[i][0]);
        assert_chooses(members, "", cases[i][1]);
        free(members);
    }
}

TEST(the_interface_at_the_endpoints_path_beats_the_first)
{
    const char *members =
        "'url':'http://a/old','supportedInterfaces':[" OFFER("/new", "JSONRPC", "1.0") "]";

    assert_chooses(members, "", "1.0 http://a/new");
    assert_chooses(members, "/other", "1.0 http://a/new");
    assert_chooses(members, "/old/", "0.3 http://a/old");
}

TEST(a_card_with_only_other_bindings_has_no_dialect)
{
    assert_chooses("'url':'http://a','preferredTransport':'GRPC'", "", "none");
    assert_chooses("'supportedInterfaces':[" OFFER("/", "HTTP+JSON", "1.0") "]", "", "none");
}

TEST(a_card_with_no_usable_entry_is_taken_for_bindus)
{
    assert_chooses("'supportedInterfaces':[7,null,{}]", "", "bindu -");
    assert_chooses("'supportedInterfaces':'JSONRPC'", "", "bindu -");
}

TEST(a_bindu_did_means_bindus_dialect_unless_the_card_declares_0_3)
{
#define WITH_DID "'url':'http://a','capabilities':{'extensions':[{'uri':'did:bindu:a'}]}"
    assert_chooses(WITH_DID, "", "bindu http://a");
    assert_chooses(WITH_DID ",'protocolVersion':'1.0.0'", "", "bindu http://a");
    assert_chooses(WITH_DID ",'protocolVersion':'0.3.0'", "", "0.3 http://a");
    assert_chooses(WITH_DID ",'protocolVersion':'0.3.0','agentTrust':{}", "", "bindu http://a");
}

TEST(an_empty_tenant_is_none)
{
    json_t *json = testkit_json("{'supportedInterfaces':[{'url':'http://a','tenant':''}]}");
    assert_null(a2a_card_read(json, span_of("")).tenant);
    json_decref(json);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
