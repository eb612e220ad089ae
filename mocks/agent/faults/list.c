/* Faults of listing and paging. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

const struct fault list_faults[] = {
    {"list.answers", "Listing tasks is refused."},
    {"list.members", "A list has no totalSize.",
     .edits = {{"list result", .in = "result", .remove = "totalSize"}}},
    {"list.next-token", "The last page has no nextPageToken.",
     .edits = {{"list result", .in = "result", .when = "!nextPageToken=before",
                .remove = "nextPageToken"}}},
    {"list.page-size", "A page has one task too many."},
    {"list.pages", "The pages after the first are lost."},
    {"list.last-page", "Every page after the first has a token, for ever."},
    {"list.total-size", "A list's totalSize is always 1.",
     .edits = {{"list result", .in = "result", .set = "totalSize", .to = "1"}}},
    {"list.order", "The first task of a list is the oldest.",
     .edits = {{"list result", .in = "result", .when = "tasks/1", .set = "tasks/0/status/timestamp",
                .to = "'2001-01-01T00:00:00Z'"}}},
    {"list.no-artifacts", "Listed tasks always have their artifacts."},
    {"list.artifacts", "Listed tasks never have their artifacts.",
     .edits = {{"list", .in = "task", .remove = "artifacts"}}},
    {"list.by-context", "The contextId filter is ignored."},
    {"list.by-status", "The status filter is ignored."},
    {"list.by-time", "The statusTimestampAfter filter is ignored."},
    {"list.bad-page-size", "A pageSize over 100 is taken."},
    {"list.bad-status", "A status filter that is no state is ignored."},
    {"list.bad-token", "A page token that the agent never gave is ignored."},
    {0},
};
