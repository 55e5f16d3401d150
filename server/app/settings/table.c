#include "common/log.h"
#include "server/app/settings/event_list.h"
#include "server/app/settings/holidays.h"
#include "server/app/settings/hours.h"
#include "server/app/settings/settings.h"
#include "server/app/world/engine.h"
#include "server/net/address.h"
#include "server/net/net.h"

#include <string.h>
#include <strings.h>

const char *const setting_source_names[] = {"default", "live", "file", "environment", "flag"};

static const char *const tokenless_roles[] = {"viewer", "visitor", NULL};

static bool check_url(const char *text, failure *why) {
    bool sound = (strncasecmp(text, "http://", 7) == 0 || strncasecmp(text, "https://", 8) == 0) && !strchr(text, ' ');
    return !*text || sound || fail(why, FAILURE_BAD_REQUEST, "'%s' is not a URL like https://sea.example.org", text);
}

static bool check_origins(const char *text, failure *why) {
    char list[SETTING_TEXT_SIZE], *rest = NULL;
    snprintf(list, sizeof list, "%s", text);
    for (char *origin = strtok_r(list, ", ", &rest); origin; origin = strtok_r(NULL, ", ", &rest))
        if (strcmp(origin, "*") != 0 && !check_url(origin, why)) return false;
    return true;
}

// Anyone may read the settings, and a URL reaches the log. So it holds no secret, and a refusal does not repeat one.
static bool check_nats_urls(const char *text, failure *why) {
    if (strchr(text, '@'))
        return fail(why, FAILURE_BAD_REQUEST, "a URL may not hold credentials; use nats.user and nats.secret_file");
    char list[SETTING_TEXT_SIZE], *rest = NULL;
    snprintf(list, sizeof list, "%s", text);
    for (char *url = strtok_r(list, ", ", &rest); url; url = strtok_r(NULL, ", ", &rest)) {
        const char *host = strncmp(url, "nats://", 7) == 0 ? url + 7 : strncmp(url, "tls://", 6) == 0 ? url + 6 : "";
        if (!*host || *host == ':' || strchr(host, '/'))
            return fail(why, FAILURE_BAD_REQUEST, "'%s' is not a URL like nats://HOST:4222 or tls://HOST:4222", url);
    }
    return !*text || text[strspn(text, ", ")] || fail(why, FAILURE_BAD_REQUEST, "'%s' names no server", text);
}

static bool check_nats_subject(const char *text, failure *why) {
    bool sound = *text && !strpbrk(text, " *>") && *text != '.' && text[strlen(text) - 1] != '.' && !strstr(text, "..");
    return sound || fail(why, FAILURE_BAD_REQUEST, "'%s' is not a NATS subject like shoal or museum.hall2", text);
}

// clang-format off
#define NUMBER(initial, least, most) SETTING_TYPE_NUMBER, #initial, least, most
#define WHOLE(initial, least, most) SETTING_TYPE_WHOLE, #initial, least, most
#define SWITCH(initial) SETTING_TYPE_SWITCH, initial, 0, 1
#define CHOICE(initial) SETTING_TYPE_CHOICE, initial, 0, 0
#define TEXT(initial) SETTING_TYPE_TEXT, initial, 0, 0
#define LARGEST_WHOLE 9007199254740991.0

const setting_rule setting_rules[SETTING_OWN_COUNT] = {
    [SETTING_LISTEN] = {"server.listen", SETTING_READ_AT_START, TEXT("127.0.0.1:7460"),
        .help = "Where to serve, as HOST:PORT. 0.0.0.0 opens it to the network, and port 0 picks a free port",
        .check = net_check_address, .flag = "listen"},
    [SETTING_PUBLIC_URL] = {"server.public_url", SETTING_READ_LIVE, TEXT(""),
        .help = "The address that visitors' phones should open, for the QR code", .check = check_url},
    [SETTING_ORIGINS] = {"server.origins", SETTING_READ_LIVE, TEXT(""),
        .help = "Other web sites whose pages may connect and send commands, separated by commas; * for any",
        .check = check_origins},
    [SETTING_TRUSTED_PROXIES] = {"server.trusted_proxies", SETTING_READ_LIVE, TEXT("127.0.0.0/8, ::1"),
        .help = "The addresses and ranges of proxies whose X-Forwarded-For and X-Forwarded-Host are believed",
        .check = address_check_ranges},
    [SETTING_MAX_VIEWERS] = {"server.max_viewers", SETTING_READ_AT_START, WHOLE(2000, 1, 100000),
        .help = "The most WebSocket connections at once"},
    [SETTING_MAX_VIEWERS_PER_ADDRESS] = {"server.max_viewers_per_address", SETTING_READ_AT_START, WHOLE(0, 0, 100000),
        .help = "The most of them from one address, unless it is this machine; 0 is a quarter, or half up to 40"},
    [SETTING_LOG_LEVEL] = {"server.log_level", SETTING_READ_LIVE, CHOICE("info"),
        .help = "The least important lines to log. Only debug is not rate-limited", .choices = log_level_names},
    [SETTING_DEFAULT_ROLE] = {"visitors.role", SETTING_READ_LIVE, CHOICE("visitor"),
        .help = "The role of a client without a token. A viewer only watches", .choices = tokenless_roles},
    [SETTING_VISITOR_BUDGET] = {"visitors.budget", SETTING_READ_LIVE, NUMBER(30, 0, 1e6),
        .help = "The points that one visitor can save up. A feed costs 1, a predator 10 and a creature 20"},
    [SETTING_VISITOR_REFILL] = {"visitors.refill", SETTING_READ_LIVE, NUMBER(1, 0.001, 1e6),
        .help = "The points that one visitor earns each second"},
    [SETTING_CROWD_BUDGET] = {"visitors.total_budget", SETTING_READ_LIVE, NUMBER(300, 0, 1e6),
        .help = "The points that all visitors together can save up"},
    [SETTING_CROWD_REFILL] = {"visitors.total_refill", SETTING_READ_LIVE, NUMBER(10, 0.001, 1e6),
        .help = "The points that all visitors together earn each second"},
    [SETTING_HUNTER_SHARE] = {"visitors.hunter_share", SETTING_READ_LIVE, NUMBER(0.08, 0, 1),
        .help = "Visitors may release predators only while hunters are less than this share of all animals"},
    [SETTING_CREATURES] = {"visitors.creatures", SETTING_READ_LIVE, SWITCH("on"),
        .help = "Visitors may design creatures and release them"},
    [SETTING_CREATURE_NAMES] = {"visitors.creature_names", SETTING_READ_LIVE, SWITCH("on"),
        .help = "Visitors may type a creature's name, which is shown once staff approve it"},
    [SETTING_CREATURE_SLOTS] = {"visitors.creature_slots", SETTING_READ_LIVE, WHOLE(16, 1, 32),
        .help = "The most species that visitors have made that may live at once; more wait in a queue"},
    [SETTING_STREAM_BUDGET] = {"stream.budget", SETTING_READ_LIVE, WHOLE(64000, 8000, 1e9),
        .help = "The bytes a second for a viewer that states no budget"},
    [SETTING_STREAM_CAP] = {"stream.max_budget", SETTING_READ_LIVE, WHOLE(8000000, 8000, 1e9),
        .help = "The most bytes a second that a viewer may ask for"},
    [SETTING_NATS_URL] = {"nats.url", SETTING_READ_AT_START, TEXT(""),
        .help = "The NATS server between a world and its gateways: nats://HOST:PORT or tls://HOST:PORT, or several "
                "separated by commas. Empty for no gateways", .check = check_nats_urls, .flag = "nats"},
    [SETTING_NATS_SUBJECT] = {"nats.subject", SETTING_READ_AT_START, TEXT("shoal"),
        .help = "What every subject begins with. Each world on one NATS needs its own", .check = check_nats_subject},
    [SETTING_NATS_USER] = {"nats.user", SETTING_READ_AT_START, TEXT(""), .help = "The user name for NATS"},
    [SETTING_NATS_SECRET_FILE] = {"nats.secret_file", SETTING_READ_AT_START, TEXT(""),
        .help = "A file whose first line is the password of nats.user or, with no user, a NATS token", .is_path = true},
    [SETTING_NATS_CREDENTIALS_FILE] = {"nats.credentials_file", SETTING_READ_AT_START, TEXT(""),
        .help = "A NATS .creds file, which holds a user's JWT and seed", .is_path = true},
    [SETTING_NATS_CA_FILE] = {"nats.ca_file", SETTING_READ_AT_START, TEXT(""),
        .help = "A PEM file of the authorities to trust for NATS's certificate. It turns TLS on", .is_path = true},
    [SETTING_NATS_CERT_FILE] = {"nats.cert_file", SETTING_READ_AT_START, TEXT(""),
        .help = "A PEM certificate to show to a NATS that verifies its clients. It turns TLS on", .is_path = true},
    [SETTING_NATS_KEY_FILE] = {"nats.key_file", SETTING_READ_AT_START, TEXT(""),
        .help = "The private key of nats.cert_file", .is_path = true},
    [SETTING_CHECKPOINT_SECONDS] = {"store.checkpoint_seconds", SETTING_READ_AT_START, NUMBER(60, 0.1, 3600),
        .help = "The seconds between checkpoints. The journal covers the time in between"},
    [SETTING_ARCHIVE_MB] = {"store.archive_mb", SETTING_READ_AT_START, WHOLE(5000, 0, 1e7),
        .help = "The megabytes of disk for past moments and clips. 0 keeps none, and deletes those that are there"},
    [SETTING_PAUSED] = {"clock.paused", SETTING_READ_LIVE, SWITCH("off"),
        .help = "Whether the clock is stopped; `shoal pause` and `shoal resume` set it"},
    [SETTING_SPEED] = {"clock.speed", SETTING_READ_LIVE, NUMBER(1, 0.05, 100),
        .help = "The clock's speed, where 1 is 60 ticks a second; `shoal speed` sets it"},
    [SETTING_OPEN_HOURS] = {"hours.open", SETTING_READ_LIVE, TEXT(""),
        .help = "Opening hours in local time, such as 'tue-fri 09:00-18:00, sat-sun 10:00-20:00'. Empty is always open",
        .check = hours_check},
    [SETTING_HOLIDAYS] = {"hours.holidays", SETTING_READ_LIVE, TEXT(""),
        .help = "Dates that are closed unless hours.open gives holidays their own hours, such as '24-26 dec, 2027-03-26'",
        .check = holidays_check},
    [SETTING_EXHIBIT] = {"exhibit.dir", SETTING_READ_AT_START, TEXT(""),
        .help = "A folder with the exhibit's title, logo, texts and founders. In a settings file, a relative path starts at the data folder",
        .is_path = true},
    [SETTING_DIRECTOR_EVENTS] = {"director.events", SETTING_READ_LIVE, TEXT("all"),
        .help = "The events that the director may fire: all, none, a list, or such as 'all except oil-spill, trawler'",
        .check = event_list_check},
    [SETTING_NIGHT_SPEED] = {"hours.night_speed", SETTING_READ_LIVE, NUMBER(0.1, 0, 1),
        .help = "The clock's speed outside opening hours, to save power; 0 stops it"},
    [SETTING_FISH] = {"sim.fish", SETTING_READ_AT_CREATION, WHOLE(100000, SIM_MIN_FISH, SIM_MAX_FISH),
        .help = "The starting and intended population. The sea grows with it", .flag = "fish"},
    [SETTING_SEED] = {"sim.seed", SETTING_READ_AT_CREATION, WHOLE(1, 0, LARGEST_WHOLE),
        .help = "The same seed and commands give the same world", .flag = "seed"},
    [SETTING_FIRST_TICK] = {"sim.first_tick", SETTING_READ_AT_CREATION, WHOLE(0, 0, 1e15),
        .help = "The tick at which the world begins, to try out a great age"},
    [SETTING_FIRST_ANIMAL_ID] = {"sim.first_animal_id", SETTING_READ_AT_CREATION, WHOLE(1, 1, 1e15),
        .help = "The id of the first animal, to try out a great age"},
    [SETTING_THREADS] = {"sim.threads", SETTING_READ_AT_START, WHOLE(0, 0, 256),
        .help = "The threads that step the world; 0 is one for each core, up to 16", .flag = "threads"},
    [SETTING_KERNEL] = {"sim.kernel", SETTING_READ_AT_START, TEXT("auto"),
        .help = ENGINE_KERNEL_HELP,
        .check = engine_check_kernel, .flag = "kernel"},
};
// clang-format on
