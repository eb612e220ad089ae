/* Faults in how bad requests, versions and extensions are met. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

#define CODE(tags, code) .edits = {{"jsonrpc " tags, .set = "error/code", .to = (code)}}
#define EXTENSION "{'requires_extension':'https://example.com/ext/v1'}"

const struct fault errors_faults[] = {
    {"request.not-json", "A body that is not JSON gives InternalError.",
     CODE("ParseError", "-32603")},
    {"request.envelope", "What is no JSON-RPC request gives InternalError.",
     CODE("InvalidRequest", "-32603")},
    {"request.unknown-method", "An unknown method gives InternalError.",
     CODE("unknown MethodNotFound", "-32603")},
    {"request.params-code", "A bad message gives InternalError.",
     .edits = {{"jsonrpc send InvalidParams", .when = "error/message=messageId",
                .set = "error/code", .to = "-32603"}}},
    {"request.no-message", "A send with no message is taken."},
    {"request.wrong-type", "A message whose parts are a string is taken."},
    {"request.unknown-role", "A message with an unknown role is taken."},
    {"request.bad-part", "A part with no content is taken."},
    {"request.required-member", "A message with no id is taken."},
    {"request.empty-parts", "A message with an empty list of parts is taken."},
    {"request.no-task-id", "Getting a task without naming it succeeds.",
     .edits = {{"jsonrpc get InvalidParams", .when = "!error/message=historyLength",
                .rename = "error", .to = "result"}}},
    {"request.unknown-member", "A message with an unknown member is refused."},
    {"request.no-params", "A request with no params is refused."},
    {"request.a2a-json", "A request labelled application/a2a+json is refused."},
    {"request.timestamp", "A timestamp with no fraction is refused."},
    {"version.unsupported", "Any version that is asked for is served as 1.0."},
    {"version.patch", "A version with a patch number is refused."},
    {"version.default", "A request that names no version is served as 1.0."},
    {"version.query", "A version in the query is not read."},
    {"version.header-case", "The version header is read only if it is spelled A2A-Version."},
    {"extension.required", "A request that names no extension is served.", EXTENSION},
    {"extension.no-fallback", "Another version of the required extension will do.", EXTENSION},
    {"extension.list", "The extensions header is not split at commas.", EXTENSION},
    {"extension.unknown", "A request that names an unknown extension is refused."},
    {"extension.versioned-uri", "The URI of an extension has no version.",
     "{'requires_extension':'https://example.com/ext'}"},
    {0},
};
