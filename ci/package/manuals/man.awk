# Writes a man page for each command into the folder $MAN.

function escape(string) {
    string = replace(replace(string, "\\", "\\e"), "-", "\\-")
    return (string ~ /^\./ ? "\\&" : "") replace(string, "'", "\\(aq")
}

# Prose, with `code` in bold, in lines that are short enough for mandoc's lint.
function put_prose(string,    count, words, i, line) {
    string = escape(string)
    while (match(string, /`[^`]*`/))
        string = substr(string, 1, RSTART - 1) "\\fB" substr(string, RSTART + 1, RLENGTH - 2) \
            "\\fR" substr(string, RSTART + RLENGTH)
    count = split(string, words, " ")
    for (i = 1; i <= count; i++) {
        line = line == "" ? (words[i] ~ /^\./ ? "\\&" : "") words[i] : line " " words[i]
        if (i == count || words[i] ~ /\.$/ || length(line words[i + 1]) > 76) {
            print line > file
            line = ""
        }
    }
}

function page_name(p) {
    return replace(name[p], " ", "-")
}

# What the command above says of this one; for a program, its first sentence.
function summary(p,    q, e, sentence) {
    for (q = 1; q < p; q++)
        for (e = 1; e <= entries[q]; e++)
            if (section[q, e] == "Commands" && name[q] " " term[q, e] == name[p])
                return text[q, e]
    sentence = text[p, 1]
    sub(/\.( .*)?$/, "", sentence)
    return sentence
}

function put_entry(p, e,    is_first, value) {
    is_first = section[p, e] != section[p, e - 1]
    if (is_first)
        print ".SH " toupper(section[p, e]) > file
    if (section[p, e] == "Examples") {
        print (is_first ? "" : ".PP\n") ".EX\n" escape(term[p, e]) "\n.EE" > file
        return
    }
    if (term[p, e] != "") {
        value = section[p, e] == "Options" ? value_of(term[p, e]) : ""
        print ".TP\n\\fB" escape(value == "" ? term[p, e] : flag_of(term[p, e])) "\\fR" \
            (value == "" ? "" : " \\fI" escape(value) "\\fR") > file
    } else if (!is_first)
        print ".PP" > file
    put_prose(text[p, e])
}

function is_just_below(p, q) {
    return index(name[p], name[q] " ") == 1 && substr(name[p], length(name[q]) + 2) !~ / /
}

function put_relatives(p,    q, list) {
    for (q = 1; q <= pages; q++)
        if (is_just_below(p, q) || is_just_below(q, p))
            list = list (list == "" ? "" : ",\n") ".BR " escape(page_name(q)) " (1)"
    if (list != "")
        print ".SH SEE ALSO\n" list > file
}

END {
    for (p = 1; p <= pages; p++) {
        file = ENVIRON["MAN"] "/" page_name(p) ".1"
        print ".TH " escape(toupper(page_name(p))) " 1 " date " \"" escape(version) "\"" \
            " \"Assay Manual\"\n.nh\n.ad l" > file
        print ".SH NAME" > file
        put_prose(page_name(p) " - " summary(p))
        print ".SH SYNOPSIS\n\\fB" escape(name[p]) "\\fR" \
            (operands[p] == "" ? "" : " " escape(operands[p])) > file
        for (e = 1; e <= entries[p]; e++)
            put_entry(p, e)
        put_relatives(p)
        close(file)
    }
}
