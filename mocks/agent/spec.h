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
    {"skill", &shape_text, "The id of its one skill"}, \
    {"dialect", &agent_dialect_shape, "The A2A dialect that it speaks"}, \
    {"card", &agent_card_shape, "What becomes of its card, or members to merge into it"}, \
    {"catalog", &agent_catalog_shape, \
     "Members to merge into its entry in the plan, or false for no entry"}

/* For the kinds that make their own replies. */
#define LIVE_AGENT_FIELDS \
    AGENT_FIELDS, \
    {"fault", &agent_fault_shape, "The one rule that it breaks"}, \
    {"tenant", &shape_text, "The tenant that every request must name"}, \
    {"host", &agent_host_shape, "What the platform or proxy in front of it does"}, \
    {"signs", &agent_signs_shape, "Whether and how it signs its artifacts"}, \
    {"did_document", &agent_document_shape, "What becomes of its DID document"}, \
    {"demands_token", &agent_token_shape, "The bearer token that calls must carry, or true for any"}, \
    {"demands_signature", &shape_boolean, "Whether calls must be signed"}, \
    {"caller_key", &agent_key_shape, "The base58 key that they must be signed with"}, \
    {"own_contexts", &shape_boolean, "Whether it refuses a client's own contextId"}, \
    {"binding", &agent_binding_shape, "The only binding that it serves, or all"}, \
    {"decoy", &agent_decoy_shape, "An interface on its card that a client must pass over"}, \
    {"called_by", &llm_reply_shape, "In assay.yaml: the LLM's reply that makes the target call it"}, \
    {"streaming", &shape_boolean, "Whether it streams"}, \
    {"push", &shape_boolean, "Whether it sends push notifications"}, \
    {"extended_card", &shape_boolean, "Whether callers with a token get an extended card"}, \
    {"signs_card", &shape_boolean, "Whether its card has a signature"}, \
    {"strict_modes", &shape_boolean, "Whether it takes only plain text and JSON"}, \
    {"other_token", &shape_text, "The bearer token of a second caller"}, \
    {"requires_extension", &shape_text, "The URI of an extension that calls must ask for"}
/* clang-format on */

#endif
