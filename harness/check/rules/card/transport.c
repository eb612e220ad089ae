/*
 * Transport security. Only the origin that the user named is asked about its versions of TLS.
 *
 * SSLv3 is not tried, since OpenSSL 3 is built without it.
 */
#include "harness/check/wire.h"
#include "src/net/address.h"
#include "src/net/url.h"

#define PLAIN_HINT "the card was not fetched over HTTPS"

static const struct check checks[] = {
    {"tls.production",
     "An interface on a public host uses HTTPS",
     {{LEVEL_MUST, "7.1"}, {LEVEL_MUST, "4.1"}, {LEVEL_MUST, "A2A 0.3, 4.1"}},
     "Serve it over TLS, and put the https:// URL in the card",
     "the agent is on a loopback or private address, where HTTPS is not required"},
    {"tls.hsts",
     "The card comes over HTTPS with Strict-Transport-Security",
     {{LEVEL_SHOULD, "13.4"}},
     "Send \"Strict-Transport-Security: max-age=31536000\" with every reply",
     PLAIN_HINT},
    {"tls.modern",
     "TLS 1.3 is offered",
     {{LEVEL_SHOULD, "7.1"}, {LEVEL_SHOULD, "4.1"}},
     "Turn on TLS 1.3 in the server or its proxy",
     PLAIN_HINT},
    {"tls.obsolete",
     "TLS 1.0 and 1.1 are refused",
     {{LEVEL_SHOULD, "13.4"}},
     "Make TLS 1.2 the least version that the server or its proxy accepts",
     PLAIN_HINT},
    {0},
};

static void probe_urls(struct probe *probe)
{
    for (size_t i = 0; i < probe->agent->interface_count; i++) {
        const struct interface *interface = &probe->agent->interfaces[i];
        char *host = url_host(interface->url);
        bool is_guessed = interface->binding && interface->binding->locate &&
                          !url_is_http(jsonx_text(interface->declaration, "url"));
        if (is_guessed)
            check_skip(probe, "tls.production", "the card does not say whether %s uses TLS",
                       interface->label);
        else if (span_starts_with(span_of(interface->url), "https://"))
            check_pass(probe, "tls.production");
        else if (span_starts_with(span_of(interface->url), "http://") && host &&
                 address_host_is_public(host))
            check_fail(probe, "tls.production", probe->agent->card_exchange, interface->declaration,
                       "url", "%s is not encrypted", interface->url);
        free(host);
    }
}

static const struct exchange *fetch_card_over(struct probe *probe, enum http_tls_versions versions)
{
    struct draft draft = draft_of_url("GET", probe->agent->card_exchange->request.url);
    draft.tls_versions = versions;
    draft.odd = true;
    if (versions == HTTP_TLS_OBSOLETE)
        draft.caller = CALLER_NOBODY; /* no secret goes over a weak connection */
    return wire_send(probe, &draft);
}

static void probe_versions(struct probe *probe)
{
    const struct exchange *card = probe->agent->card_exchange;
    if (!span_starts_with(span_of(card->request.url), "https://"))
        return;
    check_that(probe, "tls.hsts", headers_get(&card->headers, "Strict-Transport-Security") != NULL,
               card, NULL, NULL, "the header is missing");
    const struct exchange *modern = fetch_card_over(probe, HTTP_TLS_1_3);
    if (modern->ending == ENDING_TIMED_OUT)
        check_skip(probe, "tls.modern", "%s", modern->trouble);
    else
        check_that(probe, "tls.modern", modern->status != 0, modern, NULL, NULL,
                   "with only TLS 1.3: %s", view_outcome(modern).text);
    const struct exchange *old = fetch_card_over(probe, HTTP_TLS_OBSOLETE);
    if (old->ending == ENDING_TIMED_OUT)
        check_skip(probe, "tls.obsolete", "%s", old->trouble);
    else
        check_that(probe, "tls.obsolete", !old->status, old, NULL, NULL,
                   "a request over TLS 1.1 or older was answered");
}

static const struct probe_spec probes[] = {
    {probe_urls, "tls.production", .scope = SCOPE_CARD},
    {probe_versions, "tls.hsts tls.modern tls.obsolete", .scope = SCOPE_CARD},
    {0},
};

const struct topic transport_topic = {checks, probes};
