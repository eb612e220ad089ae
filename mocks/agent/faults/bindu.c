/* Faults of an agent in Bindu's dialect. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

#define SIGNING(more) "{'dialect': 'bindu', 'signs': true" more "}"

const struct fault bindu_faults[] = {
    {"bindu.card", "The card has no id.", SIGNING(""), {{"card", .remove = "id"}}},
    {"bindu.gateway-card", "The card is only at agent-card.json.", SIGNING("")},
    {"bindu.gateway-task",
     "A task's status has no timestamp.",
     SIGNING(""),
     {{"send|get", .in = "task", .remove = "status/timestamp"}}},
    {"bindu.gateway-output",
     "A completed task has no artifacts.",
     SIGNING(""),
     {{"send|get", .in = "task", .remove = "artifacts"}}},
    {"did.declared",
     "The card names no DID.",
     SIGNING(""),
     {{"card", .remove = "capabilities/extensions"}}},
    {"did.syntax",
     "The DID on the card lacks its author.",
     SIGNING(""),
     {{"card", .set = "capabilities/extensions/0/uri", .to = "'did:bindu:echo:1'"}}},
    {"did.resolves", "There is no DID document.", SIGNING(", 'did_document': false")},
    {"did.document-id", "The DID document has another id.",
     SIGNING(", 'did_document': 'other-id'")},
    {"did.key",
     "The key in the DID document is too short.",
     SIGNING(""),
     {{"did", .set = "authentication/0/publicKeyBase58", .to = "'3CUtYhYSiNNT'"}}},
    {"did.signed", "An artifact has an unsigned part after the signed ones.",
     "{'dialect': 'bindu', 'signs': 'partly'}"},
    {"did.signature", "An artifact's text is not what was signed.",
     "{'dialect': 'bindu', 'signs': 'tampered'}"},
    {0},
};
