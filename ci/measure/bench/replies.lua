-- For wrk, with one thread: `-- BODY_FILE KEY END DELTA...`. Posts the body, and counts the replies
-- that hold each delta under KEY, in order, and then END. Prints: whole replies, others, seconds.

local load_thread
local pieces = {}
whole = 0

function setup(thread)
    load_thread = thread
end

function init(args)
    wrk.method = "POST"
    wrk.body = assert(io.open(args[1])):read("*a")
    for i = 4, #args do
        -- A search that began at a quote would stop at each of them, and slow wrk down.
        pieces[#pieces + 1] = args[2] .. '":"' .. args[i] .. '"'
    end
    pieces[#pieces + 1] = args[3]
end

function response(status, _, body)
    local at = 1
    for _, piece in ipairs(pieces) do
        at = at and body:find(piece, at, true)
    end
    if status == 200 and at then
        whole = whole + 1
    end
end

function done(summary)
    local good, errors = load_thread:get("whole"), summary.errors
    local bad = summary.requests - good + errors.connect + errors.read + errors.write
    print(string.format("%d %d %f", good, bad, summary.duration / 1e6))
end
