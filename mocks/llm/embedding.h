/* Embeddings that mean nothing, but repeat: a vector of length 1 that depends only on the text. */
#ifndef MOCKS_LLM_EMBEDDING_H
#define MOCKS_LLM_EMBEDDING_H

#include "mocks/llm/rules.h"

#define LLM_EMBEDDING_MAX_DIMENSIONS 3072

/* Reads how many dimensions are asked for. If `asked` is NULL, *dimensions stays as it is. */
bool llm_embedding_read_dimensions(const json_t *asked, const char *param, size_t *dimensions,
                                   struct llm_refusal *refusal);

/* Appends it as JSON: a list of numbers, or a string of little-endian floats in base64. */
void llm_embedding_add(struct span text, size_t dimensions, bool as_base64, struct buf *out);

#endif
