#include "src/gateway/env_file.h"

#include "src/base/file.h"
#include "src/gateway/config_testkit.h"

FOLDER_TEST(env_files_take_quotes_comments_and_export)
{
    put(".env", "# A=no\r\n\r\nexport A = one two # three\r\nB='x#\\n'\nC=\"x\\n\\\"\ny\" # z\n"
                "exported=1\nD=first\nD=`last`\nE=\nF=a=b");
    load();
    const char *expected[][2] = {{"A", "one two"},  {"B", "x#\\n"}, {"C", "x\n\"\ny"},
                                 {"exported", "1"}, {"D", "last"},  {"E", ""},
                                 {"F", "a=b"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(getenv(expected[i][0]), expected[i][1]);
    assert_json(config.warnings, "[]");
}

FOLDER_TEST(doubtful_env_lines_are_named_but_not_quoted)
{
    put(".env.local", "A=local\nB=same");
    put(".env", "A=shared\nB=same\nsecret\nC=se#cret");
    load();
    assert_json(config.warnings,
                "['.env:3: the line is skipped, because it is not NAME=VALUE',"
                " '.env:4: the value ends at #; put it in quotes to keep the rest',"
                " 'A differs in .env.local and .env; .env is used']");
    assert_string_equal(getenv("A"), "shared");
    put(".env", "A='one\ntwo'\nB='a'b");
    assert_refused(".env:3: text follows the closing quote");
}

FOLDER_TEST(a_folder_named_env_is_passed_over)
{
    put(".env/pyvenv.cfg", "");
    load();
    assert_json(config.warnings, "[]");
}

FOLDER_TEST(files_from_windows_editors_are_read)
{
    struct error error;
    const char utf16[] = "\xFF\xFE"
                         "A\0=\0\x3D\xD8\x00\xDE";
    put(".env.local", "\xEF\xBB\xBF"
                      "B=b");
    assert_true(file_write(".env", (struct span){utf16, sizeof utf16 - 1}, &error));
    load();
    assert_string_equal(getenv("A"), "\xF0\x9F\x98\x80");
    assert_string_equal(getenv("B"), "b");
    assert_true(file_write(".env", (struct span){utf16, sizeof utf16 - 3}, &error));
    assert_refused(".env: this is not text");
}

FOLDER_TEST(an_env_file_may_have_only_so_many_lines)
{
    struct buf text = {0};
    buf_add_repeated(&text, span_of("# a\n\nA=1\n"), ENV_FILE_MAX_LINES);
    put(".env", buf_text(&text));
    load();
    buf_add_text(&text, "B=2");
    put(".env", buf_text(&text));
    assert_refused(".env:30001: there may be at most 10000 lines");
    buf_release(&text);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
