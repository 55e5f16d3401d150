#include "client/terminal/history/commands.h"

#include "client/terminal/history/news.h"
#include "client/terminal/history/paging.h"
#include "client/terminal/history/print.h"
#include "client/terminal/report/command.h"

#include <errno.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { LINEAGES_OVER_TREE = 8 };

static void filter_species(source *from) {
    source_forward(from, NAMES("at", "search"));
    if (invocation_has(from->call, "alive")) source_set(from, "status", "alive");
    if (invocation_has(from->call, "extinct")) source_set(from, "status", "extinct");
}

static bool run_species(invocation *call, failure *why) {
    if (invocation_has(call, "alive") && invocation_has(call, "extinct"))
        return invocation_misuse(call, why, "give --alive or --extinct, not both");
    static const listing species = {"/api/species", "species", "No species matches.", filter_species,
                                    print_species_list};
    return listing_run(&species, call, why);
}

// The name goes in a query, because a web server tidies the slashes and dots of a path.
static json_t *ask_show(source *from, failure *why) {
    const char *wanted = invocation_text(from->call, "species");
    source_set(from, "name", *wanted ? wanted : " ");
    json_t *found = source_ask(from, "/api/species", why);
    if (!found) return NULL;
    int64_t id = field_whole(json_array_get(json_object_get(found, "species"), 0), "id");
    json_decref(found);
    char path[48];
    snprintf(path, sizeof path, "/api/species/%lld", (long long)id);
    source_set(from, "name", NULL);
    json_t *species = source_ask(from, path, why);
    if (!species) return NULL;
    source_set_whole(from, "species", id);
    source_set_whole(from, "limit", SPARKLINE_WIDTH);
    json_t *census = source_ask(from, "/api/census", why); // the card is still worth having without it
    json_object_set(species, "census",
                    json_object_get(json_array_get(json_object_get(census, "species"), 0), "population"));
    json_decref(census);
    return species;
}

static json_t *ask_tree(source *from, failure *why) {
    int64_t limit = invocation_whole(from->call, "limit", SCREENFUL);
    source_set_whole(from, "limit", limit ? limit : HISTORY_LARGEST_TREE);
    source_forward(from, NAMES("from", "to", "living"));
    source_set(from, "root", invocation_text(from->call, "species"));
    // Only colour tells the lineages apart, and they are of the whole sea.
    if (output_has_colour() && !from->call->json && !invocation_has(from->call, "species"))
        source_set_whole(from, "lineages", LINEAGES_OVER_TREE);
    return source_ask(from, "/api/tree", why);
}

static json_t *ask_lineages(source *from, failure *why) {
    source_forward(from, NAMES("from", "to", "limit"));
    if (invocation_has(from->call, "founders")) source_set(from, "by", "founder");
    return source_ask(from, "/api/lineages", why);
}

static json_t *ask_food_web(source *from, failure *why) {
    source_forward(from, NAMES("at"));
    return source_ask(from, "/api/foodweb", why);
}

static json_t *ask_ancestor(source *from, failure *why) {
    source_forward(from, NAMES("a", "b"));
    return source_ask(from, "/api/ancestor", why);
}

static json_t *ask_digest(source *from, failure *why) {
    source_forward(from, NAMES("since", "to"));
    return source_ask(from, "/api/digest", why);
}

static void filter_events(source *from) { source_forward(from, NAMES("since", "to", "kind", "source")); }

static bool run_show(invocation *call, failure *why) { return source_run(call, ask_show, print_card, why); }
static bool run_tree(invocation *call, failure *why) { return source_run(call, ask_tree, print_tree, why); }
static bool run_digest(invocation *call, failure *why) { return source_run(call, ask_digest, print_digest, why); }

static bool run_ancestor(invocation *call, failure *why) { return source_run(call, ask_ancestor, print_ancestor, why); }

static bool run_lineages(invocation *call, failure *why) { return source_run(call, ask_lineages, print_lineages, why); }

static bool run_food_web(invocation *call, failure *why) { return source_run(call, ask_food_web, print_food_web, why); }

static bool run_events(invocation *call, failure *why) {
    static const listing events = {"/api/events", "events", "No event matches.", filter_events, print_events};
    return listing_run(&events, call, why);
}

static json_t *ask_moments(source *from, failure *why) { return source_ask(from, "/api/moments", why); }
static bool run_moments(invocation *call, failure *why) { return source_run(call, ask_moments, print_moments, why); }

static void filter_clips(source *from) { source_forward(from, NAMES("since", "species", "kind")); }

static bool run_clips(invocation *call, failure *why) {
    static const listing clips = {"/api/clips", "clips", "No clip matches.", filter_clips, print_clips};
    return listing_run(&clips, call, why);
}

static bool run_export(invocation *call, failure *why) {
    source from;
    if (!source_open(&from, call, why)) return false;
    const char *format = invocation_text(call, "format");
    if (invocation_has(call, "labels") && !strstr(format, "newick"))
        output_remark("--labels is ignored: it is for Newick");
    if (call->json) output_remark("--json is ignored: the export is in %s", format);
    source_forward(&from, NAMES("format", "root", "from", "to", "living", "parents", "labels"));
    bool exported = source_download(&from, "/api/export", stdout, why);
    source_close(&from);
    if (exported || !output_wait_for_reader_to_leave(0)) return exported;
    errno = EPIPE; // which main takes for success
    return true;
}

// clang-format off
#define SWITCH(flag, text) {.name = (flag), .help = (text), .type = PARAMETER_SWITCH}
#define TIME(flag, text) {.name = (flag), .value = "TIME", .help = (text)}
#define LIMIT(text) {.name = "limit", .value = "N", .help = (text), .type = PARAMETER_WHOLE}
#define SPECIES(key, text, ...) {.name = (key), .help = (text), .catalog = "species", __VA_ARGS__}
// clang-format on
#define NEWEST LIMIT("only the newest N, or 0 for all; 100 on a terminal")
#define SPAN TIME("from", "only species that lived after this"), TIME("to", "only species born by then")
#define ABOUT_TIME                                                                                                    \
    "TIME is an age such as 90m or '2 days ago', a local day or time such as yesterday, 10:00 or '1 March 14:30', a " \
    "UTC time such as 2026-03-01T09:30, or a tick."

const subcommand history_subcommands[] = {
    {{"species",
      "List the species that have lived",
      ABOUT_TIME,
      "species --alive --at 7d",
      {SWITCH("alive", "only the living; also --living"),
       SWITCH("extinct", "only the extinct"),
       TIME("at", "as things stood then; alone, those that were alive"),
       {.name = "search", .value = "TEXT", .help = "only names that hold this"},
       NEWEST,
       DB_PARAMETER}},
     run_species,
     .subject = TOPIC_HISTORY},
    {{"show",
      "Describe one species",
      "Draws it as it was and as it is, and tells its origin, its diet and hunters, its parasites, how it has changed "
      "since it arose, and what ended it. Genes and traits are the mean of its living members, or of its last.",
      "show krakenodon",
      {SPECIES("species", "an id or a name", .positional = true, .required = true), DB_PARAMETER}},
     run_show,
     .subject = TOPIC_HISTORY},
    {{"tree",
      "Draw the family tree",
      "Each species hangs from its first parent. A tree that is too large keeps the living, the forks between them and "
      "the most successful of the rest, and says how many ancestors it skips. In colour, a chart above "
      "it shows which lineages have held the sea. " ABOUT_TIME,
      "tree shark --living",
      {SPECIES("species", "only this species and its descendants", .positional = true),
       SWITCH("living", "only the living and their ancestors"), SPAN,
       LIMIT("the most species to draw; 100 by default, and 0 for as many as it can"), DB_PARAMETER}},
     run_tree,
     .subject = TOPIC_HISTORY},
    {{"lineages",
      "Chart which lineages hold the sea over time",
      "A lineage is a species and its descendants through first parents. They are chosen so as to divide the span's "
      "animals evenly, so a large family is split into its branches. " ABOUT_TIME,
      "lineages --from 24h",
      {TIME("from", "from the start by default"), TIME("to", "until now by default"),
       SWITCH("founders", "keep each founder's descendants together"),
       LIMIT("the most lineages to tell apart, from 1 to 32; 12 by default"), DB_PARAMETER}},
     run_lineages,
     .subject = TOPIC_HISTORY},
    {{"foodweb",
      "Show who eats whom",
      "Lists the species from the top hunters down, each with how many were eaten and what it ate, and then the foods. "
      "It covers ten minutes, or an hour of a time over a day ago. " ABOUT_TIME,
      "foodweb --at yesterday",
      {TIME("at", "now by default"), DB_PARAMETER}},
     run_food_web,
     .subject = TOPIC_HISTORY},
    {{"ancestor",
      "Find the most recent ancestor that two species share",
      NULL,
      "ancestor 42 krakenodon",
      {SPECIES("a", "an id or a name", .positional = true, .required = true),
       SPECIES("b", "an id or a name", .positional = true, .required = true), DB_PARAMETER}},
     run_ancestor,
     .subject = TOPIC_HISTORY},
    {{"digest",
      "Sum up what has happened lately",
      ABOUT_TIME,
      "digest --since 7d",
      {TIME("since", "a day before its end by default; also --from"), TIME("to", "until now by default"),
       DB_PARAMETER}},
     run_digest,
     .subject = TOPIC_HISTORY},
    {{"report",
      "Write a report on visits, evolution and uptime, as one HTML file",
      "Writes to standard output a page that needs nothing else, to read, print or mail. TIME is a day such as "
      "2027-03-01 or yesterday, a time, an age such as 7d, or a tick. Days and times are local to the server, ISO ones "
      "too, and the day of --to is included.",
      "report --from 2027-03-01 --to 2027-03-31 > march.html",
      {TIME("from", "30 days before its end by default"),
       TIME("to", "the last day on record by default"),
       {.name = "lang", .value = "TAG", .help = "such as fr; the exhibit's language by default, or English"},
       DB_PARAMETER}},
     run_report,
     .subject = TOPIC_HISTORY},
    {{"events",
      "List commands, events and acts of the safety net",
      ABOUT_TIME,
      "events --since 24h --source operator",
      {TIME("since", "from the start by default; also --from"),
       TIME("to", "until now by default"),
       {.name = "kind", .help = "only this command or event", .examples = history_event_kinds},
       {.name = "source", .help = "only from one", .choices = history_event_sources},
       NEWEST,
       DB_PARAMETER}},
     run_events,
     .subject = TOPIC_HISTORY},
    {{"news",
      "List births, extinctions, arrivals and events, or follow them",
      "With --follow it starts from now, or from --since, and goes on through restarts of the server with nothing "
      "missed or repeated. With --json each line is one object. " ABOUT_TIME,
      "news --follow --kind birth",
      {TIME("since", "from the start by default"),
       SWITCH("follow", "go on printing what happens"),
       {.name = "kind", .help = "only one kind", .choices = history_news_kinds},
       DB_PARAMETER}},
     run_news,
     .subject = TOPIC_HISTORY},
    {{"moments",
      "Say which of the past can be brought back",
      "Gives the span that can be replayed to the tick, and the older moments that are kept. `shoald fork --at TICK` "
      "makes a new world from any of them.",
      "moments",
      {DB_PARAMETER}},
     run_moments,
     .subject = TOPIC_HISTORY},
    {{"clips",
      "List the recorded highlights",
      "Play one with `shoal watch --clip ID`, or in a browser with #clip=ID after the address. " ABOUT_TIME,
      "clips --since 24h",
      {TIME("since", "from the start by default"),
       SPECIES("species", "only those that show this species", .value = "SPECIES"),
       {.name = "kind", .help = "only those of one kind", .choices = history_clip_kinds},
       NEWEST,
       DB_PARAMETER}},
     run_clips,
     .subject = TOPIC_HISTORY},
    {{"export",
      "Write the phylogeny for other tools",
      "Writes to standard output: Newick, extended Newick (hybrids keep both parents), the ALife standard CSV, or a "
      "plain CSV with every gene and trait. " ABOUT_TIME,
      "export --format newick --living > living.nwk",
      {{.name = "format", .help = "what to write", .required = true, .choices = history_export_formats},
       SPECIES("root", "only this species and its descendants", .value = "SPECIES"),
       SPAN,
       SWITCH("living", "only the living, and the ancestors that the format needs"),
       {.name = "parents", .help = "first: for tools that read one parent", .choices = NAMES("both", "first")},
       {.name = "labels", .help = "for Newick; ids look like s123", .choices = NAMES("ids", "names")},
       DB_PARAMETER}},
     run_export,
     .subject = TOPIC_HISTORY},
    {.run = NULL},
};
