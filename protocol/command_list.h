// Every command, a row each: COMMAND(constant, function, the members of its `command`).
//
// A row makes the constant COMMAND_<constant>, and declares the server's perform_<function>, which goes in a file of
// server/app/commands/. The terminal client, its manual and its completion follow from the row. Whoever includes this
// defines COMMAND first.

// clang-format off
COMMAND(STATUS, status, "status", "Show the state of the world and its server", .least_role = ROLE_VIEWER)
COMMAND(FEED, feed, "feed", "Drop food", ROLE_VISITOR,
    .example = "feed 50% 20% --kind krill --amount 200",
    .cost = 1, .quantity = "amount", .quantity_for_cost = 50,
    .arguments = {
        POSITION(ARGUMENT_REQUIRED),
        CHOICE("kind", ARGUMENT_FLAG, "foods", "the kind of food"),
        WHOLE("amount", ARGUMENT_FLAG, 1, 1000, "how many pieces")})
COMMAND(PREDATOR, predator, "predator", "Release hunters", ROLE_VISITOR,
    .example = "predator 50% 50% --species shark --count 3",
    .cost = 10, .quantity = "count", .quantity_for_cost = 1,
    .arguments = {
        POSITION(ARGUMENT_REQUIRED),
        PREDATOR_SPECIES,
        WHOLE("count", ARGUMENT_FLAG, 1, 1000, "how many")})
COMMAND(EVENT, event, "event", "Fire an event", ROLE_STAFF,
    .example = "event shockwave 4000 2500",
    .arguments = {
        EVENT_NAME,
        POSITION(ARGUMENT_OPTIONAL),
        EVENT_STRENGTH})
COMMAND(CANCEL, cancel, "cancel", "End an event that is under way", ROLE_STAFF,
    .example = "cancel oil-spill",
    .arguments = {
        {"event", ARGUMENT_REQUIRED, ARGUMENT_ID_OR_NAME, 1, 4294967295.0,
            "its id, or a name for all of that kind", "events"}})
COMMAND(SCHEDULE, schedule, "schedule", "Fire an event again and again", ROLE_OPERATOR,
    .example = "schedule plankton-bloom 30m",
    .arguments = {
        EVENT_NAME,
        SECONDS("every", ARGUMENT_REQUIRED, 0, 31536000, "seconds of world time between firings; 0 cancels"),
        POSITION(ARGUMENT_OPTIONAL),
        EVENT_STRENGTH})
COMMAND(SCHEDULES, schedules, "schedules", "List the events that fire again and again", .least_role = ROLE_VIEWER)
COMMAND(PLACE, place, "place", "Put an object in the water", ROLE_OPERATOR,
    .example = "place rock 50% 80% --size 200",
    .arguments = {
        CHOICE("kind", ARGUMENT_REQUIRED, "objects", "the kind of object"),
        POSITION(ARGUMENT_REQUIRED),
        NUMBER("size", ARGUMENT_FLAG, 1, 10000, "its radius or half its length, in units")})
COMMAND(REMOVE, remove, "remove", "Take an object out of the water", ROLE_OPERATOR,
    .arguments = {WHOLE("id", ARGUMENT_REQUIRED, 1, LARGEST_ID, "the id that `place` gave")})
COMMAND(PRESET, preset, "preset", "Switch the steering forces to a preset", ROLE_OPERATOR,
    .example = "preset tight",
    .arguments = {CHOICE("name", ARGUMENT_REQUIRED, "presets", "the preset")})
COMMAND(SET, set, "set", "Change a setting, and keep the change with the world", ROLE_OPERATOR,
    .example = "set sim.detail tiered",
    .arguments = {
        CHOICE("key", ARGUMENT_REQUIRED, "settings", "the setting, such as sim.detail"),
        {"value", ARGUMENT_REQUIRED, ARGUMENT_VALUE, 0, 255, "its new value", NULL}})
COMMAND(GET, get, "get", "Show settings and where their values came from", ROLE_VIEWER,
    .example = "get sim",
    .arguments = {CHOICE("key", ARGUMENT_OPTIONAL, "settings", "one setting, or a section such as sim")})
COMMAND(PAUSE, pause, "pause", "Stop the clock", .least_role = ROLE_OPERATOR)
COMMAND(RESUME, resume, "resume", "Start the clock again", .least_role = ROLE_OPERATOR)
COMMAND(SPEED, speed, "speed", "Run the clock faster or slower", ROLE_OPERATOR,
    .example = "speed 0.25",
    .arguments = {RATIO("factor", ARGUMENT_REQUIRED, 0.05, 100, "1 is 60 ticks a second")})
COMMAND(NAME, name, "name", "Rename a species", ROLE_STAFF,
    .example = "name 17 \"Class 4B's fish\"",
    .arguments = {
        SPECIES("species", ARGUMENT_REQUIRED, "its id or present name"),
        {"text", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 95, "its new name", NULL}})
COMMAND(SCARE, scare, "scare", "Frighten the fish near a point for half a second", ROLE_VISITOR,
    .cost = 0.05f, .interactive = true,
    .arguments = {POSITION(ARGUMENT_REQUIRED)})
COMMAND(LEAD, lead, "lead", "Take the nearest fish as the leader of its school", ROLE_VISITOR,
    .cost = 1, .interactive = true,
    .arguments = {POSITION(ARGUMENT_REQUIRED)})
COMMAND(STEER, steer, "steer", "Turn your leader; 0, 0 lets it coast", ROLE_VISITOR,
    .cost = 0.02f, .interactive = true,
    .arguments = {
        NUMBER("x", ARGUMENT_REQUIRED, -1, 1, "the direction's rightward part"),
        NUMBER("y", ARGUMENT_REQUIRED, -1, 1, "the direction's downward part")})
COMMAND(STEER_TO, steer_to, "steer-to", "Send your leader to a place", ROLE_VISITOR,
    .cost = 0.02f, .interactive = true,
    .arguments = {POSITION(ARGUMENT_REQUIRED)})
COMMAND(RELEASE, release, "release", "Let your leader go", ROLE_VISITOR, .interactive = true)
COMMAND(CROSS, cross, "cross", "Breed two living species in the lab, outside the world", ROLE_VIEWER,
    .example = "cross shark octopus --count 5",
    .arguments = {
        SPECIES("a", ARGUMENT_REQUIRED, "one parent"),
        SPECIES("b", ARGUMENT_REQUIRED, "the other"),
        RATIO("mutation", ARGUMENT_FLAG, 0, 1, "the share of genes that mutate; 0.3 in the wild"),
        RATIO("drift", ARGUMENT_FLAG, 0, 1, "the share that drift toward an extreme; 0.05 in the wild"),
        WHOLE("count", ARGUMENT_FLAG, 1, 12, "how many offspring"),
        WHOLE("seed", ARGUMENT_FLAG, 0, LARGEST_ID, "the same seed gives the same offspring")})
COMMAND(LOCATE, locate, "locate", "Say where a species' members are", ROLE_VIEWER,
    .example = "locate sardine",
    .arguments = {SPECIES("species", ARGUMENT_REQUIRED, "its id or name")})
COMMAND(DESIGN, design, "design", "Show how a creature would fare, without releasing it", ROLE_VIEWER,
    .example = "design --like tang --gene spines=0.9",
    .arguments = {
        MODEL,
        CHANGED_GENES,
        WHOLE("seed", ARGUMENT_FLAG, 0, LARGEST_ID, "another seed offers other names"),
        {"founder", ARGUMENT_FLAG, ARGUMENT_TEXT, 0, 80, "write it as an exhibit's founder of this name", NULL}})
COMMAND(CREATE, create, "create", "Release a creature of your own design as a new species", ROLE_VISITOR,
    .example = "create 50% 20% --like sardine --gene hue=0.9 --gene tail_span=0.8",
    .cost = 20,
    .arguments = {
        POSITION(ARGUMENT_REQUIRED),
        MODEL,
        CHANGED_GENES,
        {"name", ARGUMENT_FLAG, ARGUMENT_TEXT, 0, 80, "one that `design` offers, or your own for staff to approve",
            NULL}})
COMMAND(CREATURE, creature, "creature", "Show a creature's place in the queue, or its species", ROLE_VIEWER,
    .arguments = {TICKET("id")})
COMMAND(NAMES, names, "names", "List the names that visitors have typed, which wait for approval",
    .least_role = ROLE_STAFF, .only_reads = true)
COMMAND(APPROVE, approve, "approve", "Show everyone the name that a visitor typed", ROLE_STAFF,
    .arguments = {TICKET("creature")})
COMMAND(REJECT, reject, "reject", "Erase the name that a visitor typed", ROLE_STAFF,
    .arguments = {TICKET("creature")})
COMMAND(PROGRAMME, programme, "programme", "List the commands that run by the wall clock", .least_role = ROLE_VIEWER)
COMMAND(PROGRAMME_ADD, programme_add, "programme-add", "Run a command at local times", ROLE_OPERATOR,
    .administers = true,
    .arguments = {
        {"when", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 255, "such as 'sat 11:00' or '2027-05-01 10:00'", NULL},
        {"command", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 511, "the words that would follow `shoal`", NULL}})
COMMAND(PROGRAMME_REMOVE, programme_remove, "programme-remove", "Take an entry out of the programme", ROLE_OPERATOR,
    .administers = true,
    .arguments = {WHOLE("id", ARGUMENT_REQUIRED, 1, 4294967295.0, "the entry's id, which `programme` lists")})
COMMAND(TOKENS, tokens, "tokens", "List the named tokens", .least_role = ROLE_OPERATOR, .only_reads = true)
COMMAND(TOKEN_ADD, token_add, "token-add", "Make a named token", ROLE_OPERATOR,
    .administers = true, .answers_secret = true,
    .arguments = {
        TOKEN_NAME,
        {"role", ARGUMENT_FLAG, ARGUMENT_TEXT, 0, 95, "staff, the default, or operator", NULL}})
COMMAND(TOKEN_REVOKE, token_revoke, "token-revoke", "End a named token at once", ROLE_OPERATOR,
    .administers = true,
    .arguments = {TOKEN_NAME})
COMMAND(VISIT, visit, "visit", "Say when a visit begins and ends, for the counts", ROLE_VIEWER, .interactive = true,
    .arguments = {
        {"state", ARGUMENT_REQUIRED, ARGUMENT_TEXT, 0, 95, "begin, continue or end", NULL},
        SECONDS("idle", ARGUMENT_FLAG, 0, 86400, "at its end, how long nobody has been there")})
// clang-format on
