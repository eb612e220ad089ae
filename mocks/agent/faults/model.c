/* Faults in the shapes of objects. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

#define IN_0_3 "{'dialect':'0.3'}"
#define ANSWERS_DIRECTLY                                                                           \
    {                                                                                              \
        "card", .set = "skills/0/examples", .to = "['assay:message']"                              \
    }
#define ADDS_PART(tags, part)                                                                      \
    {                                                                                              \
        tags, "artifact", .set = "parts/-", .to = (part)                                           \
    }

const struct fault model_faults[] = {
    {"model.task-id", "The task in answer to a message has an empty id.",
     .edits = {{"send result", "task", .set = "id", .to = "''"}}},
    {"model.task-context",
     "Tasks have no context id.",
     IN_0_3,
     {{"jsonrpc", "task", .remove = "contextId"}}},
    {"model.task-status", "The task in answer to a message has no status.",
     .edits = {{"send result", "task", .remove = "status"}}},
    {"model.state", "The completed state is spelled as in 0.3.",
     .edits = {{"result", "task", "status/state=completed", .set = "status/state",
                .to = "'completed'"}}},
    {"model.timestamp", "A timestamp ends in +00:00.",
     .edits = {{"send result", "task", "status/state=completed", .set = "status/timestamp",
                .to = "'2020-03-01T08:00:00.000+00:00'"}}},
    {"model.kind", "Parts have no kind.", IN_0_3, {{"jsonrpc", "part", .remove = "kind"}}},
    {"model.message-id", "A status message has no id.",
     .edits = {{"result", "task", "status/state=completed", .set = "status/message",
                .to = "{'role':'ROLE_AGENT','parts':[{'text':'done'}]}"}}},
    {"model.role", "The user's role is a number.",
     .edits = {{"result", "message", "role=user", .set = "role", .to = "1"}}},
    {"model.agent-role", "A direct message has the user's role.",
     .edits = {ANSWERS_DIRECTLY,
               {"send result", "result", .set = "message/role", .to = "'ROLE_USER'"}}},
    {"model.message-parts", "A status message has an empty list of parts.",
     .edits = {{"result", "task", "status/state=completed", .set = "status/message",
                .to = "{'messageId':'empty','role':'ROLE_AGENT','parts':[]}"}}},
    {"model.message-context", "A direct message names no context.",
     .edits = {ANSWERS_DIRECTLY, {"send result", "result", .remove = "message/contextId"}}},
    {"model.part-content", "A part has both text and data.",
     .edits = {{"result|event", "part", .set = "data", .to = "{}"}}},
    {"model.file-content",
     "A file has neither bytes nor a URI.",
     IN_0_3,
     {ADDS_PART("jsonrpc", "{'kind':'file','file':{'name':'a.txt'}}"),
      ADDS_PART("rest", "{'file':{'mimeType':'text/plain'}}")}},
    {"model.base64", "A file's bytes are a data: URL.",
     .edits = {ADDS_PART("result|event", "{'raw':'data:text/plain;base64,ZWNobw=='}")}},
    {"model.data-object",
     "The data of a part is a list.",
     IN_0_3,
     {ADDS_PART("jsonrpc", "{'kind':'data','data':[42]}"), ADDS_PART("rest", "{'data':[42]}")}},
    {"model.artifact-id", "A task's artifacts have no id.",
     .edits = {{"result", "artifact", .remove = "artifactId"}}},
    {"model.artifact-unique", "Two artifacts of a task have the same id.",
     .edits = {{"result", "task", "artifacts/0", .set = "artifacts/-",
                .to = "{'artifactId':'twin','parts':[{'text':'one'}]}"},
               {"result", "task", "artifacts/0", .set = "artifacts/-",
                .to = "{'artifactId':'twin','parts':[{'text':'two'}]}"}}},
    {"model.artifact-parts", "An artifact has an empty list of parts.",
     .edits = {{"result", "task", "artifacts/0", .set = "artifacts/-",
                .to = "{'artifactId':'empty','parts':[]}"}}},
    {"model.status-update", "Status updates have no context id.",
     .edits = {{"event", "status-update", .remove = "contextId"}}},
    {"model.artifact-update", "Artifact updates have no context id.",
     .edits = {{"event", "artifact-update", .remove = "contextId"}}},
    {"model.wrapper", "A task comes bare from a send, and wrapped from a get or a cancel.",
     "{'dialect':'1.0'}"},
    {"model.types", "A task's metadata is a string.",
     .edits = {{"result", "task", .set = "metadata", .to = "'{}'"}}},
    {"model.camel-case", "Artifacts have an artifact_id.",
     .edits = {{"result|event", "artifact", .rename = "artifactId", .to = "artifact_id"}}},
    {0},
};
