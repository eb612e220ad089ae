#include "harness/traffic/shell.h"

#include <string.h>

#include "src/net/child.h"

void shell_add_word(struct buf *command, const char *word)
{
    if (command->size)
        buf_add_char(command, ' ');
    if (*word && !word[strspn(word, CHILD_PLAIN_CHARACTERS)]) {
        buf_add_text(command, word);
        return;
    }
    buf_add_char(command, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buf_add_text(command, "'\\''");
        else
            buf_add_char(command, *word);
    }
    buf_add_char(command, '\'');
}

void shell_add_header(struct buf *command, const char *name, const char *value)
{
    char *field = buf_format("%s: %s", name, value);
    buf_add_text(command, " -H");
    shell_add_word(command, field);
    free(field);
}
