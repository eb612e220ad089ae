#include "mocks/llm/embedding.h"

#include <assert.h>
#include <math.h>

#include "src/base/crypto.h"

bool llm_embedding_read_dimensions(const json_t *asked, const char *param, size_t *dimensions,
                                   struct llm_refusal *refusal)
{
    if (!asked)
        return true;
    json_int_t count = json_integer_value(asked);
    if (count < 1 || count > LLM_EMBEDDING_MAX_DIMENSIONS)
        return llm_refuse_saying(refusal, LLM_INVALID_VALUE, param,
                                 "%s must be an integer from 1 to %d", param,
                                 LLM_EMBEDDING_MAX_DIMENSIONS);
    *dimensions = (size_t)count;
    return true;
}

/* The high bits of a linear congruential generator, as an odd number about 0, so never 0 itself. */
static double next_component(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 40 | 1) - (double)(1 << 23);
}

static void fill(struct span text, float *vector, size_t dimensions)
{
    struct sha256 hash = crypto_sha256(text);
    uint64_t state = 0;
    for (size_t i = 0; i < sizeof state; i++)
        state = state << 8 | hash.bytes[i];
    double squares = 0;
    for (size_t i = 0; i < dimensions; i++) {
        double component = next_component(&state);
        vector[i] = (float)component;
        squares += component * component;
    }
    float length = (float)sqrt(squares);
    for (size_t i = 0; i < dimensions; i++)
        vector[i] /= length;
}

static void add_base64(const float *vector, size_t dimensions, struct buf *out)
{
    struct buf bytes = {0};
    for (size_t i = 0; i < dimensions; i++) {
        uint32_t bits;
        memcpy(&bits, &vector[i], sizeof bits);
        for (int shift = 0; shift < 32; shift += 8)
            buf_add_char(&bytes, (char)(bits >> shift & 0xFF));
    }
    buf_add_char(out, '"');
    crypto_base64_encode(out, buf_span(&bytes));
    buf_add_char(out, '"');
    buf_release(&bytes);
}

void llm_embedding_add(struct span text, size_t dimensions, bool as_base64, struct buf *out)
{
    assert(dimensions >= 1 && dimensions <= LLM_EMBEDDING_MAX_DIMENSIONS);
    float vector[LLM_EMBEDDING_MAX_DIMENSIONS];
    fill(text, vector, dimensions);
    if (as_base64) {
        add_base64(vector, dimensions, out);
        return;
    }
    for (size_t i = 0; i < dimensions; i++)
        buf_printf(out, "%c%.9g", i ? ',' : '[', (double)vector[i]);
    buf_add_char(out, ']');
}
