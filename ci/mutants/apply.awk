# Usage: awk -v out=DIR -f ci/mutants/apply.awk TOPIC.txt...
#
# Writes each mutant's changed source to DIR/TOPIC.NAME.c, and prints a line for it: its id, the
# file that it changes, where it is defined and its sentence, with tabs between. Reports every
# mistake, and then exits 2.
#
# TOPIC.txt holds the mutants that scenarios/TOPIC should kill. Blank lines, and lines that start
# with #, are ignored. A mutant has these lines:
#
#     mutant: NAME   Lowercase letters, digits and hyphens. Its id is TOPIC/NAME.
#     defect: TEXT   What goes wrong, as a sentence. A harmless mutant has `change:` instead.
#     file: PATH     A .c file of the gateway.
#     - OLD          Part of a line, or several lines with their indentation, each after "- ".
#                    The text must occur exactly once in the file.
#     + NEW          What replaces it, likewise. With no such line, the old text is removed.

function complain(where, message) {
    print where ": " message >"/dev/stderr"
    failed = 1
}

function text_of(path,    line) {
    if (!(path in texts)) {
        while ((getline line <path) > 0)
            texts[path] = texts[path] line "\n"
        close(path)
    }
    return texts[path]
}

function occurrences(text, part,    at, count) {
    for (count = 0; (at = index(text, part)) > 0; count++)
        text = substr(text, at + 1)
    return count
}

function fault(    count) {
    if (id in seen)
        return "the name is taken"
    if (defect == "" || file == "" || old == "")
        return "a mutant needs a `defect:`, a `file:` and a `-` line"
    if (old == new)
        return "the new text is the same as the old"
    if (text_of(file) == "")
        return "cannot read " file
    count = occurrences(text_of(file), substr(old, 2))
    return count == 1 ? "" : "the old text occurs " count " times in " file ", not once"
}

function write(    text, at, path) {
    text = text_of(file)
    at = index(text, substr(old, 2))
    path = id
    sub("/", ".", path)
    path = out "/" path ".c"
    printf "%s%s%s", substr(text, 1, at - 1), substr(new, 2), substr(text, at + length(old) - 1) >path
    close(path)
    print id "\t" file "\t" place "\t" defect
}

function end_mutant(    why) {
    if (id == "")
        return
    why = fault()
    if (why == "")
        write()
    else
        complain(place, id ": " why)
    seen[id] = 1
    id = defect = file = old = new = ""
}

FNR == 1 {
    end_mutant()
    topic = FILENAME
    gsub(/^.*\/|\.txt$/, "", topic)
}

/^mutant: [a-z0-9-]+$/ {
    end_mutant()
    id = topic "/" $2
    place = FILENAME ":" FNR
    next
}

# Each line of the two texts is kept with a line break before it.
id != "" && /^(defect|change): / { defect = substr($0, 9); next }
id != "" && /^file: /   { file = $2; next }
id != "" && /^-( |$)/   { old = old "\n" substr($0, 3); next }
id != "" && /^\+( |$)/  { new = new "\n" substr($0, 3); next }

!/^(#|$)/ { complain(FILENAME ":" FNR, "expected `mutant: NAME`, then `defect:`, `file:`, `-` or `+`") }

END {
    end_mutant()
    exit failed ? 2 : 0
}
