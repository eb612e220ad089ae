/* Completion for bash and zsh. What a value or an operand may be is told from its name. */
#include "ci/package/manuals/manuals.h"

/* The words in "json|sse|FILE", as a new string with a space before each. */
static char *words_of(const char *value)
{
    struct buf words = {0};
    struct span rest = span_of(value), word;
    bool has_choices = span_contains(rest, "|");
    while (has_choices && span_split(&rest, '|', &word)) {
        if (strcspn(word.data, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") >= word.size)
            buf_printf(&words, " %.*s", SPAN_ARGS(word));
    }
    return buf_take(&words);
}

/* How each shell completes the paths of a value whose name holds `name`. */
struct paths {
    const char *name, *bash, *zsh;
};

static const struct paths *paths_of(const char *value)
{
    static const struct paths table[] = {
        {"=FILE", "-f", "{compset -P \"*=\" && _files}"},
        {"FILE", "-f", "_files"},
        {"PATH", "-f", "_files"},
        {"FIXTURE", "-f", "_files"},
        {"REPORT", "-f", "_files"},
        {"DIR", "-d", "_files -/"},
        {"FOLDER", "-d", "_files -/"},
        {NULL, "", ""},
    };
    const struct paths *paths = table;
    while (paths->name && !span_contains(span_of(value), paths->name))
        paths++;
    return paths;
}

/* Bash. The script needs nothing from the bash-completion package. */

void bash_add_command(struct buf *parts, const struct command_line *line)
{
    struct buf flags = {0};
    buf_printf(parts, "    '%s')\n        case $previous in\n", line->name);
    for (const struct option_spec *option = NULL; (option = options_next(line, option));) {
        char *words = words_of(option->value);
        buf_printf(&flags, " --%s", option->name);
        if (option->value)
            buf_printf(parts, "        --%s) words='%s' paths='%s' ;;\n", option->name, words,
                       paths_of(option->value)->bash);
        free(words);
    }
    buf_printf(parts, "        *) paths='%s' flags='%s' words='", paths_of(line->synopsis)->bash,
               buf_text(&flags));
    for (const struct command *command = line->commands; command && command->name; command++)
        buf_printf(parts, " %s", command->name);
    buf_add_text(parts, "' ;;\n        esac\n        ;;\n");
    buf_release(&flags);
}

void bash_add_script(struct buf *out, const char *program, const char *parts)
{
    static const char completer[] =
        "_@() {\n"
        "    local command=@ typed=$2 previous=$3 at words paths flags\n"
        "    for ((at = 1; at < COMP_CWORD; at++)); do\n"
        "        _@_choices \"$command ${COMP_WORDS[at]}\" || break\n"
        "        command+=\" ${COMP_WORDS[at]}\"\n"
        "    done\n"
        "    # Bash splits --name=value, and --report KIND=FILE, at the equals sign.\n"
        "    at=$((COMP_CWORD - 2))\n"
        "    [[ $previous != = ]] || previous=${COMP_WORDS[at]} at=$((at - 1))\n"
        "    if [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]] && [[ $previous != -* ]] &&\n"
        "        ((at > 0)); then\n"
        "        previous=${COMP_WORDS[at]}\n"
        "    fi\n"
        "    flags=''\n"
        "    _@_choices \"$command\"\n"
        "    if [[ $flags && ($typed == -* || -z $words$paths) ]]; then\n"
        "        words=$flags paths=''\n"
        "    fi\n"
        "    [[ -z $paths ]] || compopt -o filenames 2>/dev/null\n"
        "    mapfile -t COMPREPLY < <(compgen ${paths:+\"$paths\"} -W \"$words\" -- \"$typed\")\n"
        "}\n\n"
        "complete -F _@ @\n";
    buf_printf(out,
               "# Completion of %s for bash, generated from its tables of options.\n\n"
               "# Sets what may follow $previous in the command $1. Fails if $1 is no command.\n"
               "_%s_choices() {\n    case $1 in\n%s    *) return 1 ;;\n    esac\n}\n\n",
               program, program, parts);
    manuals_add_replaced(out, span_of(completer), '@', program);
}

/* Zsh. A command's function is named after it, with a final underscore. */

/* Appends `text` within single quotes, with a backslash before each of `special`. */
static void add_quotable(struct buf *out, const char *text, const char *special)
{
    for (; *text; text++) {
        buf_add_text(out, strchr(special, *text) ? "\\" : "");
        manuals_add_replaced(out, (struct span){text, 1}, '\'', "'\\''");
    }
}

static void add_action(struct buf *out, const char *value)
{
    char *words = words_of(value);
    const char *paths = paths_of(value)->zsh;
    if (*paths)
        buf_printf(out, *words ? ":{compadd%s; %s}" : ":%s%s", words, paths);
    else
        buf_printf(out, ":(%s)", words + (*words != '\0'));
    free(words);
}

static void add_option(struct buf *out, const struct option_spec *option)
{
    buf_printf(out, option->value ? " \\\n        '*--%s=[" : " \\\n        '--%s[", option->name);
    add_quotable(out, option->about, "\\]");
    buf_add_text(out, option->value ? "]:" : "]");
    if (option->value) {
        add_quotable(out, option->value, ":");
        add_action(out, option->value);
    }
    buf_add_char(out, '\'');
}

static void add_commands(struct buf *out, const struct command *command, const char *function)
{
    static const char descend[] = "    if ((CURRENT > 2 && $+functions[_@_$words[2]_])); then\n"
                                  "        shift words\n"
                                  "        ((CURRENT--))\n"
                                  "        _@_$words[1]_\n"
                                  "        return\n"
                                  "    fi\n";
    buf_add_text(out, "    local -a commands=(\n");
    for (; command->name; command++) {
        buf_printf(out, "        '%s:", command->name);
        add_quotable(out, command->about, "");
        buf_add_text(out, "'\n");
    }
    buf_add_text(out, "    )\n");
    manuals_add_replaced(out, span_of(descend), '@', function);
}

void zsh_add_command(struct buf *parts, const struct command_line *line)
{
    struct buf function = {0};
    manuals_add_replaced(&function, span_of(line->name), ' ', "_");
    buf_printf(parts, "\n_%s_() {\n", buf_text(&function));
    if (line->commands)
        add_commands(parts, line->commands, buf_text(&function));
    buf_add_text(parts, "    _arguments -S");
    for (const struct option_spec *option = NULL; (option = options_next(line, option));)
        add_option(parts, option);
    if (line->commands) {
        buf_add_text(parts, " \\\n        '1:command:{_describe command commands}'");
    } else if (line->synopsis) {
        buf_add_text(parts, " \\\n        '*:operand");
        add_action(parts, line->synopsis);
        buf_add_char(parts, '\'');
    }
    buf_add_text(parts, "\n}\n");
    buf_release(&function);
}

void zsh_add_script(struct buf *out, const char *program, const char *parts)
{
    buf_printf(out,
               "#compdef %s\n# Completion of %s for zsh, generated from its tables of options.\n"
               "%s\n_%s_ \"$@\"\n",
               program, program, parts, program);
}
