#include "server/app/tools/invocation.h"

#include "common/data_folder.h"
#include "common/log.h"
#include "common/memory.h"
#include "common/process.h"
#include "common/time_zone.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    FOLDER_NEEDED,
    FOLDER_FOR_SETTINGS, // it reads the folder's settings file, if there is one
    FOLDER_IF_GIVEN,     // it takes nothing from the usual folder, not even settings
} folder_use;

typedef struct {
    command_syntax syntax;
    bool (*run)(const invocation *call, failure *why);
    bool (*check)(const invocation *call, failure *why); // optional
    folder_use folder;
    bool runs_world;         // so the world's own settings matter to it
    const char *settings[8]; // how the keys of the server's settings that matter to it begin
} tool;

static bool check_hours(const invocation *call, failure *why) {
    failure cause;
    if (settings_check_hours(call->settings, &cause)) return true;
    if (*settings_text(call->settings, SETTING_OPEN_HOURS) && !time_zone_is_known(NULL))
        return fail(why, cause.code, "hours.open needs the local time, but %s", cause.message);
    log_warning("%s; any opening hours may be wrong", cause.message);
    return true;
}

static bool check_gateway(const invocation *call, failure *why) {
    return *settings_text(call->settings, SETTING_NATS_URL) ||
           fail(why, FAILURE_BAD_REQUEST, "gateway needs --nats URL, the NATS server that the world's server uses");
}

// clang-format off
#define LISTEN {"listen", "HOST:PORT", .help = "where to serve (default 127.0.0.1:7460; port 0 picks one)"}
#define NATS {"nats", "URL", .help = "the NATS server between a world and its gateways, as nats://HOST:PORT"}
#define JSON {"json", .help = "print the result as one JSON object", .type = PARAMETER_SWITCH}

static const tool tools[] = {
    {{"serve", "Run the aquarium and serve its viewers (the default)", .parameters = {LISTEN, NATS}},
        tool_serve, check_hours, FOLDER_NEEDED, .runs_world = true, .settings = {""}},
    {{"gateway", "Serve viewers for a world that runs elsewhere, through NATS", .parameters = {NATS, LISTEN}},
        tool_gateway, check_gateway, FOLDER_IF_GIVEN, .settings = {"server.", "nats.", "stream."}},
    {{"simulate", "Run a world flat out with no network; with --data, age that world", .parameters = {
            {"ticks", "N", "how many ticks to simulate", .type = PARAMETER_WHOLE},
            {"for", "TIME", "or how much world time, such as 90m or 2h", .type = PARAMETER_SPAN},
            JSON,
            {"dump", "FILE.csv", "write the final animals there, with their genes and traits", .type = PARAMETER_FILE}}},
        tool_simulate, tool_check_simulate, FOLDER_IF_GIVEN, .runs_world = true, .settings = {"sim.", "store.", "exhibit.", "director."}},
    {{"verify", "Check the data folder, replay from its older checkpoint, and compare", .parameters = {JSON}},
        tool_verify, .folder = FOLDER_NEEDED, .settings = {"sim.threads", "sim.kernel"}},
    {{"restore", "Fill an empty data folder from a backup", .parameters = {
            {"file", "FILE", "a file from `shoal backup`", PARAMETER_FILE, .positional = true, .required = true}}},
        tool_restore, .folder = FOLDER_NEEDED},
    {{"fork", "Make a new data folder with the world and its history as at any time", .parameters = {
            {"into", "NEW", "the new folder", .type = PARAMETER_FILE, .required = true},
            {"at", "TIME", .help = "a tick, or a time such as 14:30 or 2h (default: the last saved tick)"},
            {"reseed", "N", "give it other luck from there on", .type = PARAMETER_WHOLE},
            {"fish", "N", .help = "move its species into a new sea of this size"},
            {"restock", .help = "take its species from the history alone", .type = PARAMETER_SWITCH},
            JSON}},
        tool_fork, tool_check_fork, FOLDER_NEEDED, .runs_world = true, .settings = {""}},
    {{"config", "Check the settings and the exhibit, and print every setting, explained", .parameters = {LISTEN, NATS}},
        tool_config, check_hours, FOLDER_FOR_SETTINGS, .runs_world = true, .settings = {""}},
    {{"capacity", "Measure how many fish this machine holds at full speed", .parameters = {JSON}},
        tool_capacity, .folder = FOLDER_FOR_SETTINGS, .runs_world = true,
        .settings = {"sim.threads", "sim.kernel", "sim.seed", "sim.first_"}},
};

// A flag that a setting's rule names gives that setting.
static const parameter common_flags[] = {
    {"data", "DIR", "the data folder (default $SHOAL_DATA, else ~/.local/state/shoal)", .type = PARAMETER_FILE},
    {"config", "FILE", "a settings file (default $SHOAL_CONFIG, else DIR/" FOLDER_SETTINGS_FILE ")",
        .type = PARAMETER_FILE},
    {"set", "KEY=VALUE", .help = "one setting; `shoald config` lists them"},
    {"fish", "N", .help = "the population of a new world (default 100000)"},
    {"seed", "N", .help = "the seed of a new world (default 1)"},
    {"threads", "N", .help = "threads that step the world (default: one for each core it may use)"},
    {"kernel", "NAME", .help = "auto, scalar, avx2, avx512, ...; all give the same world"},
    {"help", .help = "show this help", .type = PARAMETER_SWITCH},
    {"version", .help = "show the version", .type = PARAMETER_SWITCH},
    {0},
};
// clang-format on

static const command_syntax *tool_at(size_t index) { return index < COUNT_OF(tools) ? &tools[index].syntax : NULL; }

static const program_syntax shoald = {"shoald", tool_at, &tools[0].syntax, common_flags, NULL};

static const tool *tool_of(const invocation *self) {
    assert(self->line.command);
    return (const tool *)self->line.command;
}

// Passes over those that `printed` holds, and adds the others to it.
static void print_parameters(const parameter *list, json_t *printed, FILE *out) {
    FOR_EACH_PARAMETER(each, list) {
        if (!json_object_get(printed, each->name)) fprintf(out, "  %-21s%s\n", syntax_label(each).text, each->help);
        json_object_set_new(printed, each->name, json_true());
    }
}

void invocation_print_help(const invocation *self, FILE *out) {
    const command_syntax *chosen = self->line.command;
    if (chosen) {
        buffer usage = {0};
        syntax_append_usage(&usage, chosen, true);
        fprintf(out, "Usage: shoald %s\n\n%s.\n", usage.bytes, chosen->help);
        buffer_free(&usage);
    } else {
        fputs("Usage: shoald [COMMAND] [FLAGS]\n\nThe server of Shoal, a persistent shared aquarium.\n\nCommands:\n",
              out);
        for (size_t i = 0; tool_at(i); i++) fprintf(out, "  %-10s%s\n", tool_at(i)->name, tool_at(i)->help);
    }
    fputs("\nFlags:\n", out);
    json_t *printed = chosen ? json_object() : json_pack("{sb}", "file", true);
    for (size_t i = 0; tool_at(i); i++)
        if (!chosen || chosen == tool_at(i)) print_parameters(tool_at(i)->parameters, printed, out);
    print_parameters(common_flags, printed, out);
    json_decref(printed);
}

static bool read_assignment(settings *chosen, const char *text, failure *why) {
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail(why, FAILURE_BAD_REQUEST, "--set takes KEY=VALUE, such as sim.detail=full, not '%s'", text);
    char key[128];
    snprintf(key, sizeof key, "%.*s", (int)(equals - text), text);
    setting *row = settings_find(chosen, key, why);
    char *value = process_unquote(equals + 1);
    bool read = row && setting_offer(row, value, SOURCE_FLAG, why);
    free(value);
    return read;
}

static bool read_setting_flag(settings *chosen, const char *name, const char *text, failure *why) {
    failure cause;
    for (setting *row = chosen->all; row < chosen->all + SETTING_OWN_COUNT; row++)
        if (row->rule.flag && strcmp(row->rule.flag, name) == 0 && !setting_offer(row, text, SOURCE_FLAG, &cause))
            return fail(why, cause.code, "--%s: %s", name, cause.message);
    return strcmp(name, "set") != 0 || read_assignment(chosen, text, why);
}

static bool read_setting_flags(invocation *self, failure *why) {
    for (size_t i = 0; i < json_array_size(self->line.in_order); i++) {
        const json_t *given = json_array_get(self->line.in_order, i);
        const char *name = json_string_value(json_array_get(given, 0)),
                   *text = json_string_value(json_array_get(given, 1));
        if (text && !read_setting_flag(self->settings, name, text, why)) return false;
    }
    return true;
}

static bool find_folder(invocation *self, failure *why) {
    const char *given = json_string_value(json_object_get(self->line.common, "data"));
    self->folder_given = given != NULL;
    self->folder = given ? process_unquote(given) : data_folder_default();
    if (!self->folder_given && tool_of(self)->folder != FOLDER_NEEDED) return true;
    if (!self->folder)
        return fail(why, FAILURE_BAD_REQUEST, "there is no home folder to keep the world in; give --data DIR");
    return tool_check_folder_name(self->folder, why);
}

static bool read_settings_file(const invocation *self, failure *why) {
    const char *given = json_string_value(json_object_get(self->line.common, "config"));
    const char *named = given ? given : getenv("SHOAL_CONFIG");
    if (named && *named) return settings_read_file(self->settings, named, why);
    if (!self->folder || (!self->folder_given && tool_of(self)->folder == FOLDER_IF_GIVEN)) return true;
    char *path = data_folder_path(self->folder, FOLDER_SETTINGS_FILE);
    bool read = access(path, F_OK) != 0 || settings_read_file(self->settings, path, why);
    free(path);
    return read;
}

static bool point_to_help(const command_line *line, failure *why) {
    const char *name = line->command && line->command != shoald.usual ? line->command->name : NULL;
    return fail(why, why->code, "%s; see shoald %s%s--help", why->message, name ? name : "", name ? " " : "");
}

bool invocation_read(invocation *self, int count, char **words, failure *why) {
    *self = (invocation){.settings = settings_create()};
    bool read = command_line_read(&self->line, &shoald, count > 0 ? (size_t)count - 1 : 0, words + 1, why);
    self->json = json_object_get(self->line.args, "json") != NULL;
    if (self->line.wants_help || self->line.wants_version) return true;
    if (!read || !command_line_check_complete(&self->line, why)) return point_to_help(&self->line, why);
    return read_setting_flags(self, why) && find_folder(self, why) && settings_read_environment(self->settings, why) &&
           read_settings_file(self, why) && (!tool_of(self)->check || tool_of(self)->check(self, why));
}

static bool matters_to(const tool *self, const setting *row) {
    if (row->world_index >= 0) return self->runs_world;
    for (const char *const *start = self->settings; *start; start++)
        if (strncmp(row->rule.key, *start, strlen(*start)) == 0) return true;
    return false;
}

bool invocation_run(const invocation *self, failure *why) {
    const tool *chosen = tool_of(self);
    const setting *all = self->settings->all;
    for (const setting *row = all; row < all + self->settings->count; row++)
        if (row->source == SOURCE_FLAG && row != &all[SETTING_LOG_LEVEL] && !matters_to(chosen, row))
            log_warning("%s%s is ignored: it makes no difference to %s", row->rule.flag ? "--" : "",
                        row->rule.flag ? row->rule.flag : row->rule.key, chosen->syntax.name);
    return chosen->run(self, why);
}

void invocation_free(invocation *self) {
    command_line_release(&self->line);
    free(self->settings);
    free(self->folder);
}
