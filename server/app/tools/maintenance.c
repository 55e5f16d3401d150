// The short tools, and what the tools share.
#include "server/app/exhibit/exhibit.h"
#include "server/app/reports/json_values.h"
#include "server/app/tools/tools.h"
#include "server/app/world/engine.h"
#include "server/store/store.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

void tool_print_json(json_t *report) {
    json_dumpf(report, stdout, JSON_COMPACT | JSON_REAL_PRECISION(15));
    putchar('\n');
    json_decref(report);
}

void tool_add_hash(json_t *report, uint64_t hash) {
    json_object_set_new(report, "hash", json_sprintf("%016" PRIx64, hash));
}

bool tool_check_folder_name(const char *folder, failure *why) {
    if ((*folder && !strchr("$~\"'", *folder)) || access(folder, F_OK) == 0) return true;
    return fail(why, FAILURE_BAD_REQUEST, "the data folder '%s' was not expanded by a shell; write its full path",
                folder);
}

bool tool_config(const invocation *call, failure *why) {
    exhibit shown;
    bool sound = exhibit_read(&shown, call->settings, call->folder, true, why);
    exhibit_free(&shown);
    if (sound) settings_print(call->settings, stdout);
    return sound;
}

bool tool_restore(const invocation *call, failure *why) {
    const char *file = invocation_text(call, "file");
    if (!store_restore(call->folder, file, why)) return false;
    printf("Restored %s into %s.\n", file, call->folder);
    return true;
}

bool tool_verify(const invocation *call, failure *why) {
    engine stepping = engine_start(call->settings);
    store_verdict verdict;
    bool sound = store_verify(call->folder, &stepping.sim, &verdict, why);
    engine_stop(&stepping);
    if (!sound) return false;
    if (!call->json) {
        printf("%s is sound: %u checkpoint%s and %" PRIu64 " species.\nReplayed ticks %" PRIu64 " to %" PRIu64
               " with %" PRIu64 " input%s, to hash %016" PRIx64 ".\n",
               call->folder, verdict.checkpoints, verdict.checkpoints == 1 ? "" : "s", verdict.species,
               verdict.first_tick, verdict.last_tick, verdict.inputs, verdict.inputs == 1 ? "" : "s", verdict.hash);
        if (*verdict.not_compared) puts(verdict.not_compared);
        return true;
    }
    json_t *report = json_pack("{s:b}", "ok", true);
    json_add_whole(report, "checkpoints", verdict.checkpoints);
    json_add_whole(report, "first_tick", verdict.first_tick);
    json_add_whole(report, "tick", verdict.last_tick);
    json_add_whole(report, "inputs", verdict.inputs);
    json_add_whole(report, "species", verdict.species);
    json_add_text(report, "recovery", store_recovery_names[verdict.recovery]);
    json_add_text(report, "not_compared", *verdict.not_compared ? verdict.not_compared : NULL);
    tool_add_hash(report, verdict.hash);
    tool_print_json(report);
    return true;
}
