# Prints a completion function for zsh.

function quote(string) {
    return "'" replace(string, "'", "'\\''") "'"
}

function completer(command) {
    return "_" replace(command, " ", "_")
}

function action(value,    words, paths) {
    words = words_of(value)
    paths = paths_of(value) == "" ? "" : paths_of(value) == "files" ? "_files" : "_files -/"
    if (value ~ /=FILE/)
        return "{compset -P \"*=\" && _files}"
    if (words != "" && paths != "")
        return "{compadd " words "; " paths "}"
    return words != "" ? "(" words ")" : paths != "" ? paths : "()"
}

function option_spec(option, about,    value) {
    value = value_of(option)
    about = "[" replace(replace(about, "\\", "\\\\"), "]", "\\]") "]"
    if (value == "")
        return flag_of(option) about
    return "*" flag_of(option) "=" about ":" replace(value, ":", "\\:") ":" action(value)
}

function put_command(p,    e, commands, options) {
    for (e = 1; e <= entries[p]; e++) {
        if (section[p, e] == "Commands")
            commands = commands "\n        " quote(term[p, e] ":" text[p, e])
        if (section[p, e] == "Options")
            options = options " \\\n        " quote(option_spec(term[p, e], text[p, e]))
    }
    print "\n" completer(name[p]) (p == 1 ? "_" : "") "() {"
    if (commands != "") {
        print "    local -a commands=(" commands "\n    )"
        print "    if ((CURRENT > 2 && $+functions[" completer(name[p]) "_$words[2]])); then"
        print "        shift words\n        ((CURRENT--))"
        print "        " completer(name[p]) "_$words[1]\n        return\n    fi"
        options = options " \\\n        '1:command:{_describe command commands}'"
    } else if (operands[p] !~ /^(\[OPTION\.\.\.\])?$/)
        options = options " \\\n        " quote("*:operand:" action(operands[p]))
    print "    _arguments -S" options "\n}"
}

END {
    print "#compdef " name[1] "\n# Completion of " name[1] " for zsh, generated from its --help."
    for (p = 1; p <= pages; p++)
        put_command(p)
    print "\n" completer(name[1]) "_ \"$@\""
}
