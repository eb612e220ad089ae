/* The extended card, which only an authenticated caller may have. */
#include "harness/check/rules/card/card_form.h"
#include "harness/check/rules/card/security.h"
#include "harness/check/wire.h"

#define UNDECLARED "the card declares no extended card"
#define NOT_FETCHED "no extended card was fetched"

static const struct check checks[] = {
    {"extended.undeclared",
     "Asking for an extended card that is not declared gives UnsupportedOperation, or in 0.3 an "
     "error",
     {{LEVEL_MUST, "3.3.4"}, {LEVEL_SHOULD, "7.10"}},
     "Refuse it with that error, or declare it in the card",
     "the card declares an extended card"},
    {"extended.protected",
     "The extended card is refused without credentials",
     {{LEVEL_MUST, "13.3"}, {LEVEL_MUST, "7.10, 4.4"}},
     "Authenticate this operation with one of the card's schemes",
     UNDECLARED},
    {"extended.answered",
     "An authenticated caller gets the extended card, or ExtendedAgentCardNotConfigured",
     {{LEVEL_MUST, "3.1.11"}, {LEVEL_MUST, "7.10"}},
     "Serve it, or take the capability out of the card",
     UNDECLARED},
    {"extended.whole",
     "The extended card is a whole, valid card",
     {{LEVEL_MUST, "3.1.11"}, {LEVEL_MUST, "7.10"}},
     "Return all of the card, not only what it adds: clients replace the public one with it",
     NOT_FETCHED},
    {"extended.caching",
     "The extended card comes with caching headers",
     {{LEVEL_SHOULD, "13.3"}},
     "Send a header such as \"Cache-Control: private, max-age=300\"",
     NOT_FETCHED,
     .except = &a2a_grpc},
    {"extended.no-secrets",
     "The extended card holds no credentials",
     {{LEVEL_SHOULD, "13.3"}},
     "Take the secret out of the card",
     NOT_FETCHED},
    {0},
};

static bool is_declared(const struct probe *probe)
{
    const json_t *card = probe->agent->card;
    return json_is_true(view_get(card, "capabilities.extendedAgentCard")) ||
           json_is_true(view_get(card, "supportsAuthenticatedExtendedCard"));
}

/* NULL, with the check skipped, if the answer says nothing about the extended card. */
static const struct exchange *ask(struct probe *probe, const char *id)
{
    const struct exchange *got = wire_call(probe, &(struct a2a_request){OP_EXTENDED_CARD});
    if (got->ending == ENDING_COMPLETE && !view_turned_away(got))
        return got;
    check_skip(probe, id, "%s%s", view_outcome(got).text,
               probe->agent->has_credentials ? "" : "; give --bearer-env or --header");
    return NULL;
}

static void judge_undeclared(struct probe *probe)
{
    const struct exchange *got = ask(probe, "extended.undeclared");
    if (got && probe_dialect(probe) != DIALECT_1_0 && view_broke_down(got))
        check_skip(probe, "extended.undeclared", "%s", view_outcome(got).text);
    else if (got)
        check_that(probe, "extended.undeclared",
                   probe_dialect(probe) == DIALECT_1_0
                       ? view_error_is(got, ERROR_UNSUPPORTED_OPERATION)
                       : !view_succeeded(got),
                   got, got->reply.error, NULL, "%s", view_outcome(got).text);
}

/* `twin` is the same call with credentials, or NULL.  */
static void judge_protection(struct probe *probe, const struct exchange *twin)
{
    const struct exchange *got = wire_call(
        probe, &(struct a2a_request){OP_EXTENDED_CARD, .caller = CALLER_NOBODY, .odd = true});
    if (check_is_broken(probe, "auth.missing"))
        check_skip(probe, "extended.protected", "the agent serves other calls with no credentials");
    else if (got->ending != ENDING_COMPLETE && !security_has_mutual_tls(probe->agent->card))
        check_skip(probe, "extended.protected", "%s", view_outcome(got).text);
    else if (!view_succeeded(got) && !view_succeeded(twin))
        check_skip(probe, "extended.protected", NOT_FETCHED "%s",
                   probe->agent->has_credentials ? "" : "; give --bearer-env or --header");
    else
        check_that(probe, "extended.protected", !view_succeeded(got), got, NULL, NULL,
                   "it was served to a caller with no credentials");
}

static void judge_card(struct probe *probe, const struct exchange *got)
{
    const json_t *card = got->reply.result;
    /* In 0.3, HTTP+JSON follows the proto, whose card has other members. */
    bool has_own_form =
        probe_dialect(probe) != probe->agent->dialect || probe->interface->spelling == IN_0_3_PROTO;
    if (has_own_form || card_form_is_broken(probe))
        check_that(probe, "extended.whole", jsonx_text(card, "name") != NULL, got, card, "name",
                   "`name` is missing");
    else
        card_form_judge(probe, got, card, "extended.whole");
    check_that(probe, "extended.caching",
               headers_get(&got->headers, "Cache-Control") || headers_get(&got->headers, "ETag") ||
                   headers_get(&got->headers, "Expires"),
               got, NULL, NULL, "there is no Cache-Control, ETag or Expires");
    if (!check_is_broken(probe, "card.no-secrets"))
        security_judge_secrets(probe, "extended.no-secrets", card);
}

static void probe_extended(struct probe *probe)
{
    if (check_is_broken(probe, "card.capabilities"))
        return;
    if (!is_declared(probe)) {
        judge_undeclared(probe);
        return;
    }
    const struct exchange *got = NULL;
    if (probe->agent->has_credentials)
        got = ask(probe, "extended.answered");
    else
        check_skip(probe, "extended.answered", "give --bearer-env or --header");
    judge_protection(probe, got);
    if (got &&
        check_that(probe, "extended.answered",
                   view_succeeded(got) || view_error_is(got, ERROR_EXTENDED_CARD_NOT_CONFIGURED),
                   got, got->reply.error, NULL, "%s", view_outcome(got).text) &&
        view_succeeded(got))
        judge_card(probe, got);
}

static const struct probe_spec probes[] = {
    {probe_extended, "extended.*"},
    {0},
};

const struct topic extended_topic = {checks, probes};
