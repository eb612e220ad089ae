# Reads the help texts of a program's commands, for the script that follows this one.
#
#   pages                  how many there are; the first is the program's own
#   name[p], operands[p]   "assay mock llm", and the rest of its usage line
#   entries[p]             how many paragraphs and terms it has, and for each:
#   section[p, e]          the heading above it
#   term[p, e], text[p, e] a paragraph has no term, and an example no text

function add_entry(its_term, its_text) {
    entries[pages]++
    section[pages, entries[pages]] = heading
    term[pages, entries[pages]] = its_term
    text[pages, entries[pages]] = its_text
}

function add_text(more,    e) {
    sub(/^ +/, "", more)
    e = entries[pages]
    text[pages, e] = text[pages, e] (text[pages, e] == "" ? "" : " ") more
}

function replace(string, old, new,    at, done) {
    for (done = ""; (at = index(string, old)); string = substr(string, at + length(old)))
        done = done substr(string, 1, at - 1) new
    return done string
}

# The two halves of a term such as "--port N".
function flag_of(option) {
    sub(/ .*/, "", option)
    return option
}

function value_of(option) {
    return substr(option, length(flag_of(option)) + 2)
}

# What completes a value or an operand: the words in "json|sse", and files, folders or neither.
function words_of(value,    count, choices, i, words) {
    count = split(value, choices, "|")
    for (i = 1; count > 1 && i <= count; i++)
        if (choices[i] !~ /[A-Z]/)
            words = words (words == "" ? "" : " ") choices[i]
    return words
}

function paths_of(value) {
    if (value ~ /FILE|PATH|FIXTURE|REPORT/)
        return "files"
    return value ~ /DIR|FOLDER/ ? "folders" : ""
}

/^Usage: / {
    match($0, /^Usage:( [a-z][-a-z0-9]*)+/)
    name[++pages] = substr($0, 8, RLENGTH - 7)
    operands[pages] = substr($0, RLENGTH + 2)
    heading = "Description"
    next
}
/^$/ { after_blank = 1; next }
after_blank && /^[A-Z][a-z ]*:$/ { heading = substr($0, 1, length($0) - 1); next }
{
    if (heading == "Examples")
        add_entry(substr($0, 3), "")
    else if (match($0, /^  [^ ]+( [^ ]+)*/)) {
        add_entry(substr($0, 3, RLENGTH - 2), "")
        add_text(substr($0, RLENGTH + 1))
    } else if (after_blank)
        add_entry("", $0)
    else
        add_text($0)
    after_blank = 0
}
