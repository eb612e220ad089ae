/* What a card says about credentials, in either version's spelling. */
#ifndef CHECK_RULES_CARD_SECURITY_H
#define CHECK_RULES_CARD_SECURITY_H

#include "harness/check/wire.h"

/* Whether the card has security requirements, none of which an anonymous caller meets. */
bool security_is_required(const json_t *card);

/* Whether one of its schemes is mutual TLS. */
bool security_has_mutual_tls(const json_t *card);

/* Adds a worthless credential for each of the card's schemes. False if none takes one. */
bool security_add_false_credentials(const json_t *card, struct draft *draft);

/* Fails the check if the card holds what is plainly a secret. The finding does not show it. */
void security_judge_secrets(struct probe *probe, const char *id, const json_t *card);

#endif
