/* The service parameters, which travel in headers: the version and the extensions. */
#include <string.h>

#include "harness/check/outcome.h"
#include "harness/check/tasks.h"

#define NO_SUCH_VERSION "99.0"
#define NO_SUCH_EXTENSION "urn:assay:no-such-extension:v1"
#define REQUIRED_HINT "the card declares no required extension"

static const struct check checks[] = {
    {"version.unsupported",
     "A version that the interface does not speak gives VersionNotSupported",
     {{LEVEL_MUST, "3.6.2"}},
     "Read A2A-Version before anything else, and refuse what you lack",
     TASKS_HINT,
     .wordings = {{&a2a_grpc, .sections = {"3.6.2, 10.2"}}}},
    {"version.patch",
     "A patch number in the version is ignored",
     {{LEVEL_SHOULD, "3.6"}}, /* a MUST there, but 14.2.1 forbids the header a patch number */
     "Compare only the major and minor numbers",
     TASKS_HINT},
    {"version.default",
     "A request that names no version is served as 0.3, or refused",
     {{LEVEL_MUST, "3.6.2"}},
     "Treat a missing or empty A2A-Version as 0.3",
     TASKS_HINT},
    {"version.query",
     "The version can be given as a query parameter",
     {{LEVEL_MAY, "3.6.1"}},
     "Look for A2A-Version in the query when the header is missing",
     TASKS_HINT,
     &a2a_http_json},
    {"version.header-case",
     "The name of a service parameter is matched in any case",
     {{LEVEL_MUST, "3.2.6"}},
     "Look headers up without regard to case",
     TASKS_HINT,
     .except = &a2a_grpc},
    {"extension.required",
     "A message without a required extension gives ExtensionSupportRequired",
     {{LEVEL_MUST, "3.3.4"}},
     "Compare A2A-Extensions with the card's required extensions",
     REQUIRED_HINT},
    {"extension.no-fallback",
     "Another version of a required extension is refused",
     {{LEVEL_MUST, "4.6.3"}},
     "Compare whole URIs",
     REQUIRED_HINT},
    {"extension.list",
     "A list of extensions with commas between is understood",
     {{LEVEL_SHOULD, "9.2"}},
     "Split A2A-Extensions at commas, and trim each URI",
     REQUIRED_HINT,
     .wordings = {{&a2a_http_json, .sections = {"11.2"}}, {&a2a_grpc, .sections = {"10.2"}}}},
    {"extension.unknown",
     "An extension that the agent does not know is ignored",
     {{LEVEL_SHOULD, "4.6.3"}},
     "Go on without it",
     TASKS_HINT},
    {"extension.versioned-uri",
     "The URI of an extension holds its version",
     {{LEVEL_SHOULD, "4.6.3"}},
     "End the URI with a version, such as /v1",
     "the card declares no extension"},
    {0},
};

/* A request for the shared task that is known to work as it is, so that a change can be blamed. */
static bool find_good_request(struct probe *probe, struct a2a_request *request)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    *request = (struct a2a_request){OP_GET, .task_id = task ? task->id : NULL, .odd = true};
    return task && view_succeeded(wire_call(probe, request));
}

static bool judge(struct probe *probe, const char *id, bool holds, const struct exchange *got,
                  const char *what)
{
    return outcome_tells(probe, id, got) &&
           check_that(probe, id, holds, got, got->reply.error, NULL, "%s %s%s", what,
                      view_succeeded(got) ? "was served" : "gave ",
                      view_succeeded(got) ? "" : view_outcome(got).text);
}

/* Versions */

static const struct exchange *ask_in(struct probe *probe, struct a2a_request request,
                                     const char *version)
{
    request.version = version;
    return wire_call(probe, &request);
}

/* These two show something only of an agent that refuses a request with no version. */
static void probe_other_places(struct probe *probe, struct a2a_request request)
{
    request.version = "";
    struct draft draft = wire_draft(probe, &request);
    draft_set_header(&draft, "a2a-vERSION", "1.0");
    const struct exchange *got = wire_send(probe, &draft);
    judge(probe, "version.header-case", view_succeeded(got), got, "the header a2a-vERSION");

    if (!check_applies(probe, "version.query"))
        return;
    draft = wire_draft(probe, &request);
    char *url = draft.url;
    draft.url = buf_format("%s?A2A-Version=1.0", url);
    free(url);
    got = wire_send(probe, &draft);
    judge(probe, "version.query", view_succeeded(got), got, "?A2A-Version=1.0");
}

static void probe_versions(struct probe *probe)
{
    struct a2a_request request;
    if (!find_good_request(probe, &request))
        return;
    const struct exchange *got = ask_in(probe, request, NO_SUCH_VERSION);
    bool reads_version = !view_succeeded(got);
    judge(probe, "version.unsupported", view_error_is(got, ERROR_VERSION_NOT_SUPPORTED), got,
          "version " NO_SUCH_VERSION);
    got = ask_in(probe, request, "1.0.99");
    judge(probe, "version.patch", view_succeeded(got), got, "version 1.0.99");

    got = ask_in(probe, request, "");
    bool is_as_1_0 = view_succeeded(got) && !json_object_get(got->reply.result, "kind");
    if (reads_version)
        judge(probe, "version.default", !is_as_1_0, got, "a request of 1.0 with no version");
    else
        check_skip(probe, "version.default", "the agent does not read the version at all");
    if (!view_succeeded(got)) {
        probe_other_places(probe, request);
        return;
    }
    check_skip(probe, "version.header-case", "the agent does not need the version");
    check_skip(probe, "version.query", "the agent does not need the version");
}

/* Extensions */

static void probe_unknown_extension(struct probe *probe)
{
    struct a2a_request request;
    if (!find_good_request(probe, &request))
        return;
    char *required = binding_required_extensions(probe->agent->card, "");
    char *uris = buf_format(NO_SUCH_EXTENSION "%s%s", *required ? "," : "", required);
    request.extensions = uris;
    const struct exchange *got = wire_call(probe, &request);
    bool missed_required = *required && view_error(got) == ERROR_EXTENSION_REQUIRED;
    if (missed_required || (*required && view_succeeded(got)))
        judge(probe, "extension.list", !missed_required, got, "a list with the required ones last");
    if (!missed_required)
        judge(probe, "extension.unknown", view_succeeded(got), got, "an unknown extension");
    free(uris);
    free(required);
}

static void probe_required_extension(struct probe *probe)
{
    char *other_versions = binding_required_extensions(probe->agent->card, "99");
    struct a2a_request request = {OP_SEND, .waiting = WAITING_RETURN_AT_ONCE, .extensions = "",
                                  .odd = true};
    if (!*other_versions) {
        free(other_versions);
        return;
    }
    probe->twin =
        wire_call(probe, &(struct a2a_request){OP_SEND, .waiting = WAITING_RETURN_AT_ONCE});
    const struct exchange *got = wire_call(probe, &request);
    if (judge(probe, "extension.required", view_error_is(got, ERROR_EXTENSION_REQUIRED), got,
              "a message with no extension")) {
        request.extensions = other_versions;
        got = wire_call(probe, &request);
        judge(probe, "extension.no-fallback", !view_succeeded(got), got,
              "a message with another version");
    }
    free(other_versions);
}

/* Any digit may be a version or a date. */
static void probe_extension_uris(struct probe *probe)
{
    const json_t *declared = jsonx_get(probe->agent->card, "capabilities.extensions");
    for (size_t i = 0; i < json_array_size(declared); i++) {
        const json_t *extension = json_array_get(declared, i);
        const char *uri = jsonx_text(extension, "uri");
        if (uri && *uri)
            check_that(probe, "extension.versioned-uri", strpbrk(uri, "0123456789"),
                       probe->agent->card_exchange, extension, "uri", "%s has no version", uri);
    }
}

static const struct probe_spec probes[] = {
    {probe_extension_uris, "extension.versioned-uri", .scope = SCOPE_CARD},
    {probe_versions, "version.*", .shares = SHARES(TASK_FINISHED)},
    {probe_unknown_extension, "extension.unknown extension.list", .shares = SHARES(TASK_FINISHED)},
    {probe_required_extension, "extension.required extension.no-fallback", 3},
    {0},
};

const struct topic versions_topic = {checks, probes};
