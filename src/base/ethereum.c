#include "src/base/ethereum.h"

#include <assert.h>
#include <openssl/ec.h>
#include <openssl/obj_mac.h>
#include <string.h>

#include "src/base/buf.h"

#define KECCAK_RATE_BYTES 136
#define KECCAK_ROUNDS 24
#define MAX_DECIMAL_DIGITS 78
#define FIRST_V 27

static_assert(sizeof(struct ethereum_signature) == ETHEREUM_SIGNATURE_BYTES, "no padding");

/* Keccak-256 is SHA3-256 with other padding. libcrypto has it only from 3.2. */

static uint64_t rotate(uint64_t lane, unsigned bits)
{
    return lane << bits % 64 | lane >> (64 - bits % 64) % 64;
}

/* The steps have their names from FIPS 202, section 3.2. Lane (x, y) is lanes[x + 5 * y]. */
static void permute(uint64_t lanes[25])
{
    uint8_t shift_register = 1;
    for (int round = 0; round < KECCAK_ROUNDS; round++) {
        uint64_t parity[5] = {0}, moved[25];
        for (int i = 0; i < 25; i++) /* theta */
            parity[i % 5] ^= lanes[i];
        for (int i = 0; i < 25; i++)
            lanes[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1);

        moved[0] = lanes[0];
        for (unsigned t = 0, x = 1, y = 0; t < 24; t++) { /* rho and pi */
            unsigned next_y = (2 * x + 3 * y) % 5;
            moved[y + 5 * next_y] = rotate(lanes[x + 5 * y], (t + 1) * (t + 2) / 2);
            x = y;
            y = next_y;
        }
        for (int row = 0; row < 25; row += 5) /* chi */
            for (int x = 0; x < 5; x++)
                lanes[row + x] =
                    moved[row + x] ^ (~moved[row + (x + 1) % 5] & moved[row + (x + 2) % 5]);

        for (int j = 0; j < 7; j++) { /* iota */
            lanes[0] ^= (uint64_t)(shift_register & 1) << ((1 << j) - 1);
            shift_register = (uint8_t)(shift_register << 1 ^ (shift_register & 0x80 ? 0x71 : 0));
        }
    }
}

static void absorb(uint64_t lanes[25], size_t position, unsigned char byte)
{
    lanes[position / 8] ^= (uint64_t)byte << 8 * (position % 8);
}

struct ethereum_word ethereum_hash(struct span bytes)
{
    uint64_t lanes[25] = {0};
    for (size_t i = 0; i < bytes.size; i++) {
        absorb(lanes, i % KECCAK_RATE_BYTES, (unsigned char)bytes.data[i]);
        if ((i + 1) % KECCAK_RATE_BYTES == 0)
            permute(lanes);
    }
    absorb(lanes, bytes.size % KECCAK_RATE_BYTES, 0x01);
    absorb(lanes, KECCAK_RATE_BYTES - 1, 0x80);
    permute(lanes);
    struct ethereum_word hash;
    for (size_t i = 0; i < ETHEREUM_WORD_BYTES; i++)
        hash.bytes[i] = (unsigned char)(lanes[i / 8] >> 8 * (i % 8));
    return hash;
}

struct ethereum_word ethereum_number(uint64_t number)
{
    struct ethereum_word word = {0};
    for (size_t i = ETHEREUM_WORD_BYTES; number > 0; number >>= 8)
        word.bytes[--i] = (unsigned char)number;
    return word;
}

/* Text */

bool ethereum_read_hex(struct span text, void *bytes, size_t size)
{
    if (!span_skip(&text, "0x") || text.size != 2 * size)
        return false;
    for (size_t i = 0; i < size; i++) {
        int high = OPENSSL_hexchar2int((unsigned char)text.data[2 * i]);
        int low = OPENSSL_hexchar2int((unsigned char)text.data[2 * i + 1]);
        if (high < 0 || low < 0)
            return false;
        ((unsigned char *)bytes)[i] = (unsigned char)(high * 16 + low);
    }
    return true;
}

char *ethereum_hex(const void *bytes, size_t size)
{
    struct buf text = {0};
    buf_add_text(&text, "0x");
    for (size_t i = 0; i < size; i++)
        buf_printf(&text, "%02x", ((const unsigned char *)bytes)[i]);
    return buf_take(&text);
}

bool ethereum_read_address(struct span text, struct ethereum_word *address)
{
    struct ethereum_word read = {0};
    bool valid = ethereum_read_hex(text, read.bytes + ETHEREUM_WORD_BYTES - ETHEREUM_ADDRESS_BYTES,
                                   ETHEREUM_ADDRESS_BYTES);
    *address = valid ? read : (struct ethereum_word){0};
    return valid;
}

bool ethereum_read_number(struct span text, struct ethereum_word *number)
{
    struct ethereum_word read = *number = (struct ethereum_word){0};
    if (!text.size || text.size > MAX_DECIMAL_DIGITS)
        return false;
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '0' || text.data[i] > '9')
            return false;
        int carry = text.data[i] - '0';
        for (int j = ETHEREUM_WORD_BYTES - 1; j >= 0; j--) {
            carry += read.bytes[j] * 10;
            read.bytes[j] = (unsigned char)carry;
            carry >>= 8;
        }
        if (carry)
            return false;
    }
    *number = read;
    return true;
}

/* Signatures: SEC 1, sections 4.1.3 and 4.1.6. libcrypto's own ECDSA cannot recover a key. */

/* One calculation, with the point that it works on and the numbers that it has made. */
struct curve {
    EC_GROUP *group;
    const BIGNUM *order;
    EC_POINT *point;
    BN_CTX *numbers;
};

static struct curve open_curve(void)
{
    EC_GROUP *group = EC_GROUP_new_by_curve_name(NID_secp256k1);
    assert(group);
    struct curve curve = {group, EC_GROUP_get0_order(group), EC_POINT_new(group), BN_CTX_new()};
    BN_CTX_start(curve.numbers);
    return curve;
}

static void close_curve(struct curve *curve)
{
    BN_CTX_end(curve->numbers);
    BN_CTX_free(curve->numbers);
    EC_POINT_free(curve->point);
    EC_GROUP_free(curve->group);
}

static BIGNUM *number_of(struct curve *curve, struct ethereum_word word)
{
    return BN_bin2bn(word.bytes, ETHEREUM_WORD_BYTES, BN_CTX_get(curve->numbers));
}

static bool is_in_upper_half(struct curve *curve, const BIGNUM *s)
{
    BIGNUM *half = BN_CTX_get(curve->numbers);
    BN_rshift1(half, curve->order);
    return BN_cmp(s, half) > 0;
}

/* The end of the hash of the point's two coordinates. */
static struct ethereum_word address_of_point(struct curve *curve)
{
    unsigned char octets[1 + 2 * ETHEREUM_WORD_BYTES] = {0};
    EC_POINT_point2oct(curve->group, curve->point, POINT_CONVERSION_UNCOMPRESSED, octets,
                       sizeof octets, curve->numbers);
    struct ethereum_word address =
        ethereum_hash((struct span){(const char *)octets + 1, sizeof octets - 1});
    memset(address.bytes, 0, ETHEREUM_WORD_BYTES - ETHEREUM_ADDRESS_BYTES);
    return address;
}

struct ethereum_word ethereum_address_of(struct ethereum_word key)
{
    struct curve curve = open_curve();
    EC_POINT_mul(curve.group, curve.point, number_of(&curve, key), NULL, NULL, curve.numbers);
    struct ethereum_word address = address_of_point(&curve);
    close_curve(&curve);
    return address;
}

struct ethereum_signature ethereum_sign(struct ethereum_word key, struct ethereum_word digest)
{
    struct curve curve = open_curve();
    struct ethereum_word seed[] = {key, digest};
    BIGNUM *k = number_of(&curve, ethereum_hash((struct span){(const char *)seed, sizeof seed}));
    BIGNUM *r = BN_CTX_get(curve.numbers), *y = BN_CTX_get(curve.numbers);
    BIGNUM *s = number_of(&curve, key), *inverse = BN_CTX_get(curve.numbers);
    EC_POINT_mul(curve.group, curve.point, k, NULL, NULL, curve.numbers);
    EC_POINT_get_affine_coordinates(curve.group, curve.point, r, y, curve.numbers);

    /* s = (digest + r * key) / k */
    BN_mod_mul(s, s, r, curve.order, curve.numbers);
    BN_add(s, s, number_of(&curve, digest));
    BN_mod_inverse(inverse, k, curve.order, curve.numbers);
    BN_mod_mul(s, s, inverse, curve.order, curve.numbers);
    bool mirrored = is_in_upper_half(&curve, s);
    if (mirrored)
        BN_sub(s, curve.order, s);

    struct ethereum_signature signature = {.v = FIRST_V + (BN_is_odd(y) != mirrored)};
    BN_bn2binpad(r, signature.r.bytes, ETHEREUM_WORD_BYTES);
    BN_bn2binpad(s, signature.s.bytes, ETHEREUM_WORD_BYTES);
    close_curve(&curve);
    return signature;
}

/* Leaves the signer's public key as the point: (s * R - digest * G) / r. */
static bool recover(struct curve *curve, struct ethereum_word digest,
                    const struct ethereum_signature *signature)
{
    BIGNUM *r = number_of(curve, signature->r), *s = number_of(curve, signature->s);
    BIGNUM *z = number_of(curve, digest), *inverse = BN_CTX_get(curve->numbers);
    int odd = signature->v - FIRST_V;
    if ((odd != 0 && odd != 1) || BN_is_zero(r) || BN_cmp(r, curve->order) >= 0 || BN_is_zero(s) ||
        is_in_upper_half(curve, s) ||
        !EC_POINT_set_compressed_coordinates(curve->group, curve->point, r, odd, curve->numbers))
        return false;
    BN_mod_inverse(inverse, r, curve->order, curve->numbers);
    BN_sub(z, curve->order, z);
    BN_mod_mul(z, z, inverse, curve->order, curve->numbers);
    BN_mod_mul(s, s, inverse, curve->order, curve->numbers);
    return EC_POINT_mul(curve->group, curve->point, z, curve->point, s, curve->numbers) &&
           !EC_POINT_is_at_infinity(curve->group, curve->point);
}

bool ethereum_signed_by(struct ethereum_word address, struct ethereum_word digest,
                        const struct ethereum_signature *signature)
{
    struct curve curve = open_curve();
    bool fits = recover(&curve, digest, signature);
    if (fits) {
        struct ethereum_word signer = address_of_point(&curve);
        fits = !memcmp(&signer, &address, sizeof address);
    }
    close_curve(&curve);
    return fits;
}
