/* Spans, buffers, UTF-8, errors and the other small things made of text. */
#include "src/base/testkit.h"

#include <string.h>

#include "src/base/crypto.h"
#include "src/base/spelling.h"
#include "src/base/timestamp.h"
#include "src/base/utf8.h"

TEST(the_absent_span_reads_as_empty)
{
    struct span absent = span_of(NULL);
    assert_true(span_is(absent, ""));
    assert_false(span_contains(absent, "x"));
    assert_false(span_starts_with(absent, "x"));
    assert_null(span_trim(absent).data);
}

TEST(splitting_keeps_empty_pieces_but_not_a_last_one)
{
    struct span rest = span_of("a,,b,");
    struct span piece;
    struct buf pieces = {0};
    while (span_split(&rest, ',', &piece))
        buf_printf(&pieces, "[%.*s]", SPAN_ARGS(piece));
    assert_string_equal(buf_text(&pieces), "[a][][b]");
    buf_release(&pieces);
}

TEST(integers_are_read_up_to_their_limits)
{
    int64_t value = 0;
    assert_true(span_to_integer(span_of("-9223372036854775808"), &value));
    assert_true(value == INT64_MIN);
    assert_true(span_to_integer(span_of("9223372036854775807"), &value));
    assert_false(span_to_integer(span_of("9223372036854775808"), &value));
    assert_false(span_to_integer(span_of("-"), &value));
    assert_false(span_to_integer(span_of("1 "), &value));
}

TEST(printf_fits_at_every_size)
{
    for (int width = 1; width < 300; width++) {
        struct buf buf = {0};
        buf_printf(&buf, "%*s", width, "x");
        assert_int_equal(strlen(buf_text(&buf)), width);
        buf_consume(&buf, buf.size - 1);
        assert_string_equal(buf_text(&buf), "x");
        buf_release(&buf);
    }
}

TEST(code_points_round_trip_at_each_change_of_size)
{
    static const uint32_t edges[] = {0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        struct buf buf = {0};
        utf8_add(&buf, edges[i]);
        struct span text = buf_span(&buf);
        assert_int_equal(text.size, i / 2 + 1);
        assert_int_equal(utf8_next(&text), edges[i]);
        buf_release(&buf);
    }
}

TEST(overlong_forms_surrogates_and_cut_characters_are_invalid)
{
    static const char *const bad[] = {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82",
                                      "\x80"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_int_equal(utf8_valid_size(span_of(bad[i])), 0);
}

TEST(text_is_measured_and_cut_by_character)
{
    struct span text = span_of("aé🚢");
    assert_int_equal(utf8_length(text), 3);
    assert_span(utf8_first(text, 2), "aé");
    assert_span(utf8_clip(text, 6), "aé");
    assert_span(utf8_clip(text, 2), "a");
}

TEST(an_error_is_valid_text_with_its_place_in_front)
{
    struct error error;
    error_set_at(&error, 3, 7, "bad %s", "\xFF");
    error_in_file(&error, "a.yaml");
    assert_string_equal(error.message, "a.yaml:3:7: bad \xEF\xBF\xBD");
    error_set(&error, "%*sé", ERROR_MAX_BYTES - 2, "");
    assert_int_equal(strlen(error.message), ERROR_MAX_BYTES - 2);
}

static const char *suggest(const char *typed)
{
    static const char *const words[] = {"reply", "expect", "events"};
    struct spelling spelling = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        spelling_consider(&spelling, words[i]);
    return spelling.best ? spelling.best : "none";
}

TEST(only_a_near_word_is_suggested)
{
    assert_string_equal(suggest("exepct"), "expect");
    assert_string_equal(suggest("Event"), "events");
    assert_string_equal(suggest("replyall"), "reply");
    assert_string_equal(suggest("expe"), "expect");
    assert_string_equal(suggest("colour"), "none");
}

TEST(sha256_gives_the_fips_180_example)
{
    struct sha256 hash = crypto_sha256(span_of("abc"));
    assert_string_equal(hash.hex,
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(a_seeded_uuid_repeats_and_a_random_one_does_not)
{
    struct uuid first = crypto_uuid_from(span_of("seed"), 1);
    struct uuid again = crypto_uuid_from(span_of("seed"), 1);
    struct uuid next = crypto_uuid_from(span_of("seed"), 2);
    struct uuid random[] = {crypto_uuid(), crypto_uuid()};
    assert_string_equal(first.text, again.text);
    assert_string_not_equal(first.text, next.text);
    assert_string_not_equal(random[0].text, random[1].text);
    assert_int_equal(strlen(first.text), 36);
    assert_int_equal(first.text[14], '4');
}

TEST(base64_round_trips_and_refuses_other_text)
{
    struct buf text = {0};
    struct buf bytes = {0};
    crypto_base64_encode(&text, span_of("fooba\xFF\xFE"));
    assert_string_equal(buf_text(&text), "Zm9vYmH//g==");
    assert_true(crypto_base64_decode(&bytes, span_of("Zm9vYmH__g")));
    assert_string_equal(buf_text(&bytes), "fooba\xFF\xFE");
    assert_false(crypto_base64_decode(&bytes, span_of("Zm9v Ym")));
    assert_false(crypto_base64_decode(&bytes, span_of("Zm9vY")));
    buf_release(&text);
    buf_release(&bytes);
}

TEST(base58_keeps_leading_zeros_and_refuses_other_text)
{
    struct span bytes = {"\0\0\x28\x7f\xb4\xcd", 6};
    struct buf text = {0};
    struct buf back = {0};
    crypto_base58_encode(&text, bytes);
    assert_string_equal(buf_text(&text), "11233QC4");
    assert_true(crypto_base58_decode(&back, buf_span(&text)));
    assert_true(span_equal(buf_span(&back), bytes));
    assert_false(crypto_base58_decode(&back, span_of("0OIl")));
    while (text.size < BASE58_MAX_CHARS)
        buf_add_char(&text, 'z');
    assert_true(crypto_base58_decode(&back, buf_span(&text)));
    buf_add_char(&text, 'z');
    assert_false(crypto_base58_decode(&back, buf_span(&text)));
    buf_release(&text);
    buf_release(&back);
}

TEST(a_signature_holds_only_for_its_message_and_key)
{
    struct span seed = span_of("thirty-two bytes of private seed");
    struct buf key = {0};
    struct buf signature = {0};
    crypto_ed25519_public_key(&key, seed);
    crypto_ed25519_sign(&signature, seed, span_of("hello"));
    assert_true(crypto_ed25519_verify(buf_span(&key), span_of("hello"), buf_span(&signature)));
    assert_false(crypto_ed25519_verify(buf_span(&key), span_of("hullo"), buf_span(&signature)));
    assert_false(crypto_ed25519_verify(seed, span_of("hello"), buf_span(&signature)));
    assert_false(crypto_ed25519_verify(span_of("short"), span_of("hello"), buf_span(&signature)));
    buf_release(&key);
    buf_release(&signature);
}

TEST(timestamps_are_utc_with_milliseconds)
{
    struct timestamp stamps[] = {timestamp_from_ms(1803888000007), timestamp_from_ms(-1)};
    assert_string_equal(stamps[0].text, "2027-03-01T08:00:00.007Z");
    assert_string_equal(stamps[1].text, "1969-12-31T23:59:59.999Z");
}

TEST(bytes_are_repeated_any_number_of_times)
{
    struct buf buf = {0};
    buf_add_repeated(&buf, span_of("no"), 0);
    buf_add_repeated(&buf, span_of(""), 3);
    buf_add_repeated(&buf, span_of("x"), 1);
    buf_add_repeated(&buf, span_of("ab"), 5);
    assert_string_equal(buf_text(&buf), "xababababab");
    buf_release(&buf);
}

TEST(integers_are_written_up_to_their_limits)
{
    static const int64_t values[] = {0, 9, 10, -1, -10, INT64_MAX, INT64_MIN};
    struct buf buf = {0};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        buf_add_integer(&buf, values[i]);
        buf_add_char(&buf, ' ');
    }
    assert_string_equal(buf_text(&buf), "0 9 10 -1 -10 9223372036854775807 -9223372036854775808 ");
    buf_release(&buf);
}

TEST(a_buffer_with_room_reserved_is_still_empty_text)
{
    struct buf buf = {0};
    buf_reserve(&buf, 100);
    assert_true(buf.capacity > 100);
    assert_string_equal(buf_text(&buf), "");
    buf_release(&buf);
}

/* Two whole words and a tail, among neighbours on each side of the bytes that stop a count. */
TEST(a_count_stops_at_the_right_bytes_wherever_they_stand)
{
    char text[19];
    const struct span span = {text, sizeof text};
    for (const char *filler = " !#[]\x7F"; *filler; filler++) {
        for (size_t i = 0; i < 256 * sizeof text; i++) {
            size_t byte = i % 256, at = i / 256;
            bool needs_escape = byte < ' ' || byte == '"' || byte == '\\';
            memset(text, *filler, sizeof text);
            text[at] = (char)byte;
            assert_int_equal(span_count_ascii(span), byte > 127 ? at : sizeof text);
            assert_int_equal(span_count_quotable(span), needs_escape ? at : sizeof text);
        }
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
