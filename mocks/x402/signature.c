#include "mocks/x402/signature.h"

#include "src/base/ethereum.h"

#define WALLET_SEED "Assay's test wallet" /* its key is public: the hash of this */
#define DOMAIN_TYPE                                                                                \
    "EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)"
#define TRANSFER_TYPE                                                                              \
    "TransferWithAuthorization(address from,address to,uint256 value,uint256 validAfter,"          \
    "uint256 validBefore,bytes32 nonce)"

int64_t x402_chain_id(const char *network)
{
    static const struct {
        const char *name;
        int64_t id;
    } chains[] = {
        {"ethereum", 1},      {"sepolia", 11155111},
        {"base", 8453},       {"base-sepolia", 84532},
        {"polygon", 137},     {"polygon-amoy", 80002},
        {"avalanche", 43114}, {"avalanche-fuji", 43113},
        {"sei", 1329},        {"sei-testnet", 1328},
        {"abstract", 2741},   {"abstract-testnet", 11124},
        {"iotex", 4689},      {"peaq", 3338},
        {"story", 1514},      {"educhain", 41923},
    };
    struct span name = span_of(network);
    int64_t id;
    if (span_skip(&name, "eip155:"))
        return span_to_integer(name, &id) && id > 0 ? id : 0;
    for (size_t i = 0; i < COUNT_OF(chains); i++)
        if (span_is(name, chains[i].name))
            return chains[i].id;
    return 0;
}

static struct span text_at(const json_t *object, const char *path)
{
    return jsonx_span(jsonx_get(object, path));
}

static void add_hash(struct buf *out, const struct ethereum_word *words, size_t count)
{
    struct ethereum_word hash =
        ethereum_hash((struct span){(const char *)words, count * sizeof *words});
    buf_add(out, (struct span){(const char *)hash.bytes, sizeof hash.bytes});
}

/* Returns false if a member does not have its type. There is a digest even then, of no use. */
static bool find_digest(const json_t *offer, const json_t *authorization,
                        struct ethereum_word *digest)
{
    struct ethereum_word domain[5] = {
        ethereum_hash(span_of(DOMAIN_TYPE)), ethereum_hash(text_at(offer, "extra.name")),
        ethereum_hash(text_at(offer, "extra.version")),
        ethereum_number((uint64_t)x402_chain_id(jsonx_text(offer, "network")))};
    struct ethereum_word transfer[7] = {ethereum_hash(span_of(TRANSFER_TYPE))};
    bool typed =

        ethereum_read_address(text_at(offer, "asset"), &domain[4]) &&
        ethereum_read_address(text_at(authorization, "from"), &transfer[1]) &&
        ethereum_read_address(text_at(authorization, "to"), &transfer[2]) &&
        ethereum_read_number(text_at(authorization, "value"), &transfer[3]) &&
        ethereum_read_number(text_at(authorization, "validAfter"), &transfer[4]) &&
        ethereum_read_number(text_at(authorization, "validBefore"), &transfer[5]) &&
        ethereum_read_hex(text_at(authorization, "nonce"), &transfer[6], ETHEREUM_WORD_BYTES);

    struct buf message = {0};
    buf_add_text(&message, "\x19\x01");
    add_hash(&message, domain, COUNT_OF(domain));
    add_hash(&message, transfer, COUNT_OF(transfer));
    *digest = ethereum_hash(buf_span(&message));
    buf_release(&message);
    return typed;
}

static json_t *new_hex(const void *bytes, size_t size)
{
    char *text = ethereum_hex(bytes, size);
    json_t *hex = json_string(text);
    free(text);
    return hex;
}

json_t *x402_sign(const json_t *offer, json_t *authorization)
{
    struct ethereum_word key = ethereum_hash(span_of(WALLET_SEED)), digest;
    struct ethereum_word payer = ethereum_address_of(key);
    json_object_set_new(authorization, "from",
                        new_hex(payer.bytes + ETHEREUM_WORD_BYTES - ETHEREUM_ADDRESS_BYTES,
                                ETHEREUM_ADDRESS_BYTES));
    find_digest(offer, authorization, &digest); /* a payment may be bad on purpose */
    struct ethereum_signature signature = ethereum_sign(key, digest);
    return json_pack("{so so}", "signature", new_hex(&signature, sizeof signature), "authorization",
                     authorization);
}

bool x402_signature_fits(const json_t *offer, const json_t *payload)
{
    struct ethereum_word payer, digest;
    struct ethereum_signature signature;
    return ethereum_read_hex(text_at(payload, "signature"), &signature, sizeof signature) &&
           ethereum_read_address(text_at(payload, "authorization.from"), &payer) &&
           find_digest(offer, json_object_get(payload, "authorization"), &digest) &&
           ethereum_signed_by(payer, digest, &signature);
}
