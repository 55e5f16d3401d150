#include "common/data_folder.h"
#include "common/memory.h"
#include "common/number.h"
#include "common/spelling.h"
#include "server/app/tools/tools.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER_SETTINGS_FILE "shoal.ini"

// clang-format off
static const tool tools[] = {
    {"serve", "[--listen HOST:PORT] [--nats URL]", "Run the aquarium and serve its viewers (the default)",
        " listen nats ", false, true, tool_serve},
    {"gateway", "--nats URL [--listen HOST:PORT]", "Serve viewers for a world that runs elsewhere, through NATS",
        " listen nats ", false, false, tool_gateway},
    {"simulate", "(--ticks N | --for TIME) [--json] [--dump FILE.csv]",
        "Run a world flat out with no network; with --data, age that world", " ticks for json dump ", false, false, tool_simulate},
    {"verify", "[--json]", "Check the data folder, replay from its older checkpoint, and compare",
        " json ", false, true, tool_verify},
    {"restore", "FILE", "Fill an empty data folder from a backup", " ", true, true, tool_restore},
    {"config", "", "Print every setting, explained, as a settings file", " listen nats ", false, false, tool_config},
    {"capacity", "[--json]", "Measure how many fish this machine holds at full speed", " json ", false, false, tool_capacity},
};

typedef struct {
    const char *name, *operand, *help;
    bool common;
} flag;

static const flag flags[] = {
    {"listen", "HOST:PORT", "where to serve (default 127.0.0.1:7460; port 0 picks one)", false},
    {"nats", "URL", "the NATS server between a world and its gateways, as nats://HOST:PORT", false},
    {"ticks", "N", "how many ticks to simulate", false},
    {"for", "TIME", "how much world time to simulate, such as 90m or 2h", false},
    {"json", NULL, "print the result as one JSON object", false},
    {"dump", "FILE.csv", "write the final animals there", false},
    {"data", "DIR", "the data folder (default $SHOAL_DATA, else ~/.local/state/shoal)", true},
    {"config", "FILE", "a settings file (default $SHOAL_CONFIG, else DIR/" FOLDER_SETTINGS_FILE ")", true},
    {"set", "KEY=VALUE", "one setting; `shoald config` lists them", true},
    {"fish", "N", "the population of a new world (default 100000)", true},
    {"seed", "N", "the seed of a new world (default 1)", true},
    {"threads", "N", "threads that step the world (default: one for each core)", true},
    {"kernel", "NAME", "auto, scalar, avx2, avx512, ...; all give the same world", true},
    {"help", NULL, "show this help", true},
    {"version", NULL, "show the version", true},
};
// clang-format on

static bool takes(const tool *self, const flag *option) {
    char spaced[24];
    snprintf(spaced, sizeof spaced, " %s ", option->name);
    return option->common || strstr(self->flags, spaced);
}

void invocation_print_help(const invocation *self, FILE *out) {
    const tool *chosen = self->tool;
    if (chosen) {
        fprintf(out, "Usage: shoald %s %s\n\n%s.\n", chosen->name, chosen->synopsis, chosen->help);
    } else {
        fprintf(out,
                "Usage: shoald [COMMAND] [FLAGS]\n\nThe server of Shoal, a persistent shared aquarium.\n\nCommands:\n");
        for (const tool *row = tools; row < tools + COUNT_OF(tools); row++)
            fprintf(out, "  %-10s%s\n", row->name, row->help);
    }
    fprintf(out, "\nFlags:\n");
    for (const flag *row = flags; row < flags + COUNT_OF(flags); row++)
        if (!chosen || takes(chosen, row))
            fprintf(out, "  --%s %-*s%s\n", row->name, 18 - (int)strlen(row->name), row->operand ? row->operand : "",
                    row->help);
}

typedef struct {
    invocation *call;
    const char *config;
    bool given[COUNT_OF(flags)];
    int lengths; // of --ticks and --for
} reading;

static bool read_length(reading *self, bool in_ticks, const char *text, failure *why) {
    double ticks = 0;
    if (in_ticks && (text[strspn(text, "0123456789")] || !number_parse(text, &ticks) || ticks > 1e15))
        return fail(why, FAILURE_BAD_REQUEST, "--ticks must be a whole number, not '%s'", text);
    if (!in_ticks && (!number_parse_duration(text, &ticks) || (ticks *= SIM_TICKS_PER_SECOND) > 1e15))
        return fail(why, FAILURE_BAD_REQUEST, "--for must be a time such as 45s, 90m or 2h, not '%s'", text);
    self->call->ticks = (uint64_t)round(ticks);
    self->lengths++;
    return true;
}

static bool read_assignment(settings *chosen, const char *text, failure *why) {
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail(why, FAILURE_BAD_REQUEST, "--set takes KEY=VALUE, such as sim.detail=full, not '%s'", text);
    char key[128];
    snprintf(key, sizeof key, "%.*s", (int)(equals - text), text);
    setting *row = settings_find(chosen, key, why);
    return row && setting_offer(row, equals + 1, SOURCE_FLAG, why);
}

static bool read_flag_value(reading *self, const char *name, const char *text, failure *why) {
    invocation *call = self->call;
    failure reason;
    for (setting *row = call->settings->all; row < call->settings->all + SETTING_OWN_COUNT; row++)
        if (row->rule.flag && strcmp(row->rule.flag, name) == 0)
            return setting_offer(row, text, SOURCE_FLAG, &reason) ||
                   fail(why, reason.code, "--%s: %s", name, reason.message);
    if (strcmp(name, "set") == 0) return read_assignment(call->settings, text, why);
    if (strcmp(name, "ticks") == 0 || strcmp(name, "for") == 0) return read_length(self, name[0] == 't', text, why);
    if (strcmp(name, "config") == 0) self->config = text;
    if (strcmp(name, "dump") == 0) call->dump = text;
    if (strcmp(name, "data") == 0) {
        free(call->folder);
        call->folder = memory_text_copy(text);
        call->folder_given = true;
    }
    call->json |= strcmp(name, "json") == 0;
    call->help |= strcmp(name, "help") == 0;
    call->version |= strcmp(name, "version") == 0;
    return true;
}

// Reads the flag at `*at`, and moves past its value if that is the next word.
static bool read_flag(reading *self, char ***at, failure *why) {
    const char *word = strcmp(**at, "-h") == 0 ? "--help" : **at, *equals = strchr(word, '=');
    char typed[64], known[COUNT_OF(flags)][16];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);
    spelling guess = spelling_of(typed);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        snprintf(known[i], sizeof known[i], "--%s", flags[i].name);
        spelling_consider(&guess, known[i]);
        if (strcmp(typed, known[i]) != 0) continue;
        self->given[i] = true;
        if (!flags[i].operand)
            return equals ? fail(why, FAILURE_BAD_REQUEST, "%s takes no value", typed)
                          : read_flag_value(self, flags[i].name, "", why);
        const char *text = equals ? equals + 1 : (*at)[1] && strncmp((*at)[1], "--", 2) != 0 ? *++*at : "";
        if (!*text) return fail(why, FAILURE_BAD_REQUEST, "%s needs a value: %s %s", typed, typed, flags[i].operand);
        return read_flag_value(self, flags[i].name, text, why);
    }
    return fail(why, FAILURE_BAD_REQUEST, "there is no flag %s%s; see shoald --help", typed, spelling_hint(&guess));
}

static bool read_word(invocation *self, const char *word, failure *why) {
    if (self->tool) {
        if (!self->tool->takes_file || self->file)
            return fail(why, FAILURE_BAD_REQUEST, "unexpected '%s'; see shoald %s --help", word, self->tool->name);
        self->file = word;
        return true;
    }
    spelling guess = spelling_of(word);
    for (const tool *row = tools; row < tools + COUNT_OF(tools); row++) {
        if (strcmp(word, row->name) == 0) self->tool = row;
        spelling_consider(&guess, row->name);
    }
    return self->tool ||
           fail(why, FAILURE_BAD_REQUEST, "there is no command '%s'%s; see shoald --help", word, spelling_hint(&guess));
}

static bool check_complete(const reading *self, failure *why) {
    const invocation *call = self->call;
    const char *name = call->tool->name;
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (self->given[i] && !takes(call->tool, &flags[i]))
            return fail(why, FAILURE_BAD_REQUEST, "%s takes no --%s; see shoald %s --help", name, flags[i].name, name);
    if (call->tool->run == tool_simulate && self->lengths != 1)
        return fail(why, FAILURE_BAD_REQUEST, "simulate needs either --ticks N or --for TIME");
    if (call->tool->takes_file && !call->file) return fail(why, FAILURE_BAD_REQUEST, "%s needs a FILE", name);
    return call->folder || !call->tool->needs_folder ||
           fail(why, FAILURE_BAD_REQUEST, "there is no home folder to keep the world in; give --data DIR");
}

// A throwaway world or a gateway takes nothing from the usual data folder, not even its settings.
static bool read_settings_file(const reading *self, failure *why) {
    const invocation *call = self->call;
    const char *named = self->config ? self->config : getenv("SHOAL_CONFIG");
    if (named && *named) return settings_read_file(call->settings, named, why);
    bool keeps_nothing = call->tool->run == tool_simulate || call->tool->run == tool_gateway;
    if (!call->folder || (!call->folder_given && keeps_nothing)) return true;
    char *path = data_folder_path(call->folder, FOLDER_SETTINGS_FILE);
    bool read = access(path, F_OK) != 0 || settings_read_file(call->settings, path, why);
    free(path);
    return read;
}

static bool check_gateway(const invocation *self, failure *why) {
    return self->tool->run != tool_gateway || *settings_text(self->settings, SETTING_NATS_URL) ||
           fail(why, FAILURE_BAD_REQUEST, "gateway needs --nats URL, the NATS server that the world's server uses");
}

bool invocation_read(invocation *self, int count, char **words, failure *why) {
    *self = (invocation){.settings = settings_create(), .folder = data_folder_default()};
    reading progress = {.call = self};
    for (char **at = words + 1; at < words + count && *at; at++)
        if (**at == '-' ? !read_flag(&progress, &at, why) : !read_word(self, *at, why)) return false;
    if (self->help || self->version) return true;
    if (!self->tool) self->tool = &tools[0];
    return check_complete(&progress, why) && settings_read_environment(self->settings, why) &&
           read_settings_file(&progress, why) && check_gateway(self, why);
}

void invocation_free(invocation *self) {
    free(self->settings);
    free(self->folder);
}
