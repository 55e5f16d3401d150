// Every setting, the server's own and the world's, with its value and where that came from.
#pragma once

#include "common/failure.h"
#include "server/sim/sim.h"

#include <jansson.h>
#include <stdio.h>
#include <time.h>

// The server's own settings. The world's follow them, from SETTING_OWN_COUNT.
typedef enum {
    SETTING_LISTEN,
    SETTING_PUBLIC_URL,
    SETTING_ORIGINS,
    SETTING_TRUSTED_PROXIES,
    SETTING_MAX_VIEWERS,
    SETTING_MAX_VIEWERS_PER_ADDRESS,
    SETTING_LOG_LEVEL,
    SETTING_DEFAULT_ROLE,
    SETTING_VISITOR_BUDGET,
    SETTING_VISITOR_REFILL,
    SETTING_CROWD_BUDGET,
    SETTING_CROWD_REFILL,
    SETTING_HUNTER_SHARE,
    SETTING_CREATURES,
    SETTING_CREATURE_NAMES,
    SETTING_CREATURE_SLOTS,
    SETTING_STREAM_BUDGET,
    SETTING_STREAM_CAP,
    SETTING_NATS_URL,
    SETTING_NATS_SUBJECT,
    SETTING_NATS_USER,
    SETTING_NATS_SECRET_FILE,
    SETTING_NATS_CREDENTIALS_FILE,
    SETTING_NATS_CA_FILE,
    SETTING_NATS_CERT_FILE,
    SETTING_NATS_KEY_FILE,
    SETTING_CHECKPOINT_SECONDS,
    SETTING_ARCHIVE_MB,
    SETTING_PAUSED,
    SETTING_SPEED,
    SETTING_OPEN_HOURS,
    SETTING_HOLIDAYS,
    SETTING_NIGHT_SPEED,
    SETTING_EXHIBIT,
    SETTING_DIRECTOR_EVENTS,
    SETTING_FISH,
    SETTING_SEED,
    SETTING_FIRST_TICK,
    SETTING_FIRST_ANIMAL_ID,
    SETTING_THREADS,
    SETTING_KERNEL,
    SETTING_OWN_COUNT,
} setting_id;

typedef enum {
    SETTING_TYPE_NUMBER,
    SETTING_TYPE_WHOLE,
    SETTING_TYPE_SWITCH,
    SETTING_TYPE_CHOICE,
    SETTING_TYPE_TEXT
} setting_type;
typedef enum { SETTING_READ_LIVE, SETTING_READ_AT_START, SETTING_READ_AT_CREATION } setting_moment;
// Weakest first.
typedef enum { SOURCE_DEFAULT, SOURCE_LIVE, SOURCE_FILE, SOURCE_ENVIRONMENT, SOURCE_FLAG } setting_source;
extern const char *const setting_source_names[];

typedef struct {
    const char *key; // section.name
    setting_moment moment;
    setting_type type;
    const char *initial;
    double least, most;
    const char *help;
    const char *const *choices;                    // ends with NULL
    bool (*check)(const char *text, failure *why); // for text; optional
    bool is_path;                                  // so it is taken exactly, in any script
    const char *flag;                              // optional: gives it --flag and SHOAL_FLAG
} setting_rule;

extern const setting_rule setting_rules[SETTING_OWN_COUNT];

enum { SETTING_TEXT_SIZE = 256 };

typedef struct {
    double number; // a switch is 0 or 1, and a choice is an index
    char text[SETTING_TEXT_SIZE];
} setting_value;

typedef struct {
    setting_rule rule;
    int32_t world_index; // for sim_setting_at, or -1 for one of the server's own
    setting_value value, initial;
    setting_source source;
    // What a live change has overridden, and wins again at a restart. Its source is SOURCE_DEFAULT if there is none.
    struct {
        setting_source source;
        setting_value value;
    } hidden;
} setting;

typedef struct {
    uint32_t count;
    setting all[SETTING_OWN_COUNT + SIM_MAX_SETTINGS];
} settings;

// With every default. Free it with free().
settings *settings_create(void);
// Ignores letter case, and reads '-' as '_'. NULL for an unknown key, with the nearest one in `why`.
setting *settings_find(settings *self, const char *key, failure *why);

static inline double settings_number(const settings *self, setting_id id) { return self->all[id].value.number; }
static inline const char *settings_text(const settings *self, setting_id id) { return self->all[id].value.text; }

bool settings_are_open(const settings *self, const struct tm *local);
// False, with the cause, if the opening hours may not mean what they seem to.
bool settings_check_hours(const settings *self, failure *why);

// A refusal names the setting and says what to write.
bool setting_parse(const setting *self, const char *text, setting_value *value, failure *why);
// The value as one of the world's settings would hold `number`.
setting_value setting_value_of(const setting *self, float number);
// Checks the text, and takes it unless a stronger source has spoken.
bool setting_offer(setting *self, const char *text, setting_source source, failure *why);

// Reads INI text. A refusal names `name`, the line and the fix.
bool settings_read_text(settings *self, const char *name, const char *text, size_t size, failure *why);
bool settings_read_file(settings *self, const char *path, failure *why);
// SHOAL_SIM_DETAIL gives sim.detail.
bool settings_read_environment(settings *self, failure *why);

// An explained settings file that gives the same values again.
void settings_print(const settings *self, FILE *out);
json_t *setting_describe(const setting *self);
// {"settings": [...]} for one key, one section, or with NULL for all.
json_t *settings_describe(settings *self, const char *key, failure *why);
