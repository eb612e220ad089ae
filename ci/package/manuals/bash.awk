# Prints a completion script for bash. It needs nothing from the bash-completion package.

function put_command(p,    e, flags, commands, value) {
    print "    '" name[p] "')\n        case $previous in"
    for (e = 1; e <= entries[p]; e++) {
        if (section[p, e] == "Commands")
            commands = commands (commands == "" ? "" : " ") term[p, e]
        if (section[p, e] != "Options")
            continue
        flags = flags (flags == "" ? "" : " ") flag_of(term[p, e])
        if ((value = value_of(term[p, e])) != "")
            print "        " flag_of(term[p, e]) ") words='" words_of(value) "' paths='" \
                paths_of(value) "' ;;"
    }
    print "        *) words='" commands "' paths='" paths_of(operands[p]) "' flags='" flags "' ;;"
    print "        esac\n        ;;"
}

END {
    completer = "_" replace(name[1], "-", "_")
    for (p = 2; p <= pages; p++)
        paths = paths (p > 2 ? " | " : "") "'" name[p] "'"
    print "# Completion of " name[1] " for bash, generated from its --help.\n"
    print completer "() {"
    print "    local command=" name[1] " typed=$2 previous=$3 at words='' paths='' flags=''"
    print "    for ((at = 1; at < COMP_CWORD; at++)); do"
    print "        case \"$command ${COMP_WORDS[at]}\" in"
    print "        " paths ") command+=\" ${COMP_WORDS[at]}\" ;;"
    print "        *) break ;;\n        esac\n    done"
    print "    # Bash splits --name=value, and --report KIND=FILE, at the equals sign."
    print "    if [[ $previous == = ]]; then"
    print "        previous=${COMP_WORDS[COMP_CWORD - 2]} at=$((COMP_CWORD - 3))"
    print "    else\n        at=$((COMP_CWORD - 2))\n    fi"
    print "    if [[ $3 == = || ${COMP_WORDS[COMP_CWORD]} == = ]] && [[ $previous != -* ]] &&"
    print "        ((at > 0)); then\n        previous=${COMP_WORDS[at]}\n    fi"
    print "    case $command in"
    for (p = 1; p <= pages; p++)
        put_command(p)
    print "    esac"
    print "    if [[ $flags && ($typed == -* || -z $words$paths) ]]; then"
    print "        words=$flags paths=''\n    fi"
    print "    [[ -z $paths ]] || compopt -o filenames 2>/dev/null"
    print "    mapfile -t COMPREPLY < <("
    print "        compgen -W \"$words\" -- \"$typed\""
    print "        [[ $paths != files ]] || compgen -f -- \"$typed\""
    print "        [[ $paths != folders ]] || compgen -d -- \"$typed\"\n    )"
    print "}\n\ncomplete -F " completer " " name[1]
}
