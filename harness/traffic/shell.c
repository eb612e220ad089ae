#include "harness/traffic/shell.h"

#include <string.h>

#include "harness/cli/bundle.h"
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

char *shell_gateway_command(void)
{
    char *gateway = bundle_gateway();
    struct buf command = {0};
    shell_add_word(&command, "exec");
    shell_add_word(&command, gateway);
    free(gateway);
    return buf_take(&command);
}
