#include "common/time_zone.h"

#include "common/spelling.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool is_file(const char *folder, const char *zone) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", *zone == '/' ? "" : folder, zone);
    struct stat found;
    return stat(path, &found) == 0 && S_ISREG(found.st_mode);
}

// Such as CET-1CEST or <+12>-12: three letters or more, or anything in brackets, and then an offset.
static bool is_posix_rule(const char *zone) {
    size_t name = *zone == '<' ? strcspn(zone, ">") + (strchr(zone, '>') != NULL)
                               : strspn(zone, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    const char *offset = zone + name + (zone[name] == '+' || zone[name] == '-');
    return name >= 3 && *offset >= '0' && *offset <= '9';
}

// POSIX counts hours westward, so its UTC+2 is everybody else's UTC-2.
static bool has_reversed_sign(const char *zone) {
    bool from_utc = strncasecmp(zone, "UTC", 3) == 0 || strncasecmp(zone, "GMT", 3) == 0;
    return from_utc && (zone[3] == '+' || zone[3] == '-') && strtol(zone + 3, NULL, 10) != 0;
}

static bool refuse_unknown(const char *folder, const char *zone, failure *why) {
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/[A-Z]*/*", folder);
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0)
        return fail(why, FAILURE_BAD_REQUEST, "TZ is '%.60s', but this machine has no time zones: install tzdata",
                    zone);
    spelling guess = spelling_of(zone);
    for (size_t i = 0; i < files.gl_pathc; i++) spelling_consider(&guess, files.gl_pathv[i] + strlen(folder) + 1);
    fail(why, FAILURE_BAD_REQUEST, "TZ is '%.60s', which is no time zone%s", zone, spelling_hint(&guess));
    globfree(&files);
    return false;
}

static const char *zone_name(void) {
    const char *zone = getenv("TZ");
    return zone ? zone + (*zone == ':') : "";
}

bool time_zone_is_known(failure *why) {
    const char *zone = zone_name(), *folder = getenv("TZDIR");
    if (!folder || !*folder) folder = "/usr/share/zoneinfo";
    if (!*zone || strcasecmp(zone, "UTC") == 0 || strcmp(zone, "Etc/UTC") == 0 || strcasecmp(zone, "GMT") == 0)
        return true;
    return is_posix_rule(zone) || is_file(folder, zone) || refuse_unknown(folder, zone, why);
}

bool time_zone_check(failure *why) {
    const char *zone = zone_name();
    if (!has_reversed_sign(zone)) return time_zone_is_known(why);
    return fail(why, FAILURE_BAD_REQUEST,
                "TZ is '%.60s', which the system reads as that far %s UTC; name a zone, like Europe/Paris", zone,
                zone[3] == '+' ? "behind" : "ahead of");
}
