/* What may be written to describe a mock agent, as docs/reference/mocks.md has it. */
#ifndef MOCKS_AGENT_SPEC_H
#define MOCKS_AGENT_SPEC_H

#include "mocks/core/spec.h"
#include "mocks/llm/spec.h"

extern const struct shape agent_shape;       /* its variants are the table of behaviours */
extern const struct shape agent_reply_shape; /* one of a scripted agent's `replies` */
extern const struct shape pay_shape;         /* the value of a `pay` step */

/* For a behaviour's shape: the keys that the engine reads, and the rules between them. */
bool agent_spec_check(const struct yamlx *agent, struct error *error);
extern const struct shape agent_dialect_shape, agent_card_shape, agent_catalog_shape,
    agent_fault_shape, agent_host_shape, agent_signs_shape, agent_document_shape, agent_token_shape,
    agent_key_shape, agent_binding_shape, agent_decoy_shape;

/* clang-format off */
#define AGENT_FIELDS \
    {"skill", &shape_text, "The id of the agent's skill. Default: say"}, \
    {"dialect", &agent_dialect_shape, \
     "The version of A2A to speak. Default: bindu, or 1.0 in an assay.yaml whose front is not " \
     "plan"}, \
    {"card", &agent_card_shape, \
     "Fields to merge into the agent card. Or false for no card, hang for one that never " \
     "comes, or flaky for one that fails once"}, \
    {"catalog", &agent_catalog_shape, \
     "Fields to merge into the agent's entry in each plan, or false to leave it out"}

/* For the kinds that make their own replies. */
#define LIVE_AGENT_FIELDS \
    AGENT_FIELDS, \
    {"fault", &agent_fault_shape, \
     "One rule of A2A to break. `assay mock echo --fault list` has the names"}, \
    {"tenant", &shape_text, "In A2A 1.0: the tenant that every request must name"}, \
    {"host", &agent_host_shape, "Imitates a platform or proxy in front of the agent"}, \
    {"signs", &agent_signs_shape, \
     "true to sign artifacts. tampered, partly and other-key sign them wrongly"}, \
    {"did_document", &agent_document_shape, \
     "false for no DID document, hang for one that never comes, or other-id for one with the " \
     "wrong id"}, \
    {"demands_token", &agent_token_shape, \
     "The bearer token that calls must carry, or true for any"}, \
    {"demands_signature", &shape_boolean, "true if calls must be signed with caller_key"}, \
    {"caller_key", &agent_key_shape, \
     "With demands_signature: the caller's Ed25519 public key, in base58"}, \
    {"own_contexts", &shape_boolean, "true to refuse a contextId that the agent did not issue"}, \
    {"binding", &agent_binding_shape, "The one binding to serve, or all"}, \
    {"decoy", &agent_decoy_shape, "Adds an interface to the card that a client must not choose"}, \
    {"called_by", &llm_reply_shape, \
     "For `assay check-client`, in assay.yaml: the LLM reply that makes your program call " \
     "this agent. ${text} is the message"}, \
    {"streaming", &shape_boolean, "Whether the agent offers streaming"}, \
    {"push", &shape_boolean, "Whether the agent offers push notifications"}, \
    {"extended_card", &shape_boolean, "Whether callers with a token get an extended card"}, \
    {"signs_card", &shape_boolean, "true to sign the card"}, \
    {"strict_modes", &shape_boolean, "true to refuse parts that are not plain text or JSON"}, \
    {"other_token", &shape_text, \
     "With demands_token: a second caller's token. Neither sees the other's tasks"}, \
    {"requires_extension", &shape_text, "The URI of an extension that calls must ask for"}
/* clang-format on */

#endif
