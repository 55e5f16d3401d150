#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "server/app/world/actions.h"
#include "server/app/world/budget.h"
#include "server/app/world/desk_owner.h"
#include "server/app/world/json_values.h"
#include "server/app/world/reports.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 4096, LONGEST_KEY = 128 };

// In seconds of processor time, and seconds a second.
static const allowance_rule effort_of_one = {0.5, 0.05}, effort_of_all = {1, 0.25};

typedef struct {
    json_t *result, *id;
    store_ticket ticket;
    bool needs_disk;
    desk_reply *reply;
    void *recipient;
} answer;

struct desk {
    desk_def def;
    budget budget;
    allowance effort;
    double work_began;
    uint32_t last_actor;
    size_t waiting_count;
    answer waiting[MOST_WAITING];
};

desk *desk_create(const desk_def *def) {
    desk *self = memory_zeroed(1, sizeof *self);
    self->def = *def;
    self->budget.aquarium = def->aquarium;
    return self;
}

void desk_destroy(desk *self) { free(self); }

uint32_t desk_new_actor(desk *self) { return self->last_actor = self->last_actor % INT32_MAX + 1; }

static role role_of(const desk *self, const caller *who) {
    return who->is_operator ? ROLE_OPERATOR : (role)settings_number(self->def.aquarium->settings, SETTING_DEFAULT_ROLE);
}

bool desk_identify(const desk *self, caller *who, const char *offered, failure *why) {
    who->is_operator = offered && token_matches(&self->def.token, offered);
    if (!offered || who->is_operator) return true;
    log_warning("a client gave a wrong token");
    return fail(why, FAILURE_UNAUTHORIZED, "the token is wrong; the right one is operator.token in the data folder");
}

static void add_budget(const desk *self, const caller *who, json_t *message) {
    if (role_of(self, who) == ROLE_VISITOR)
        json_object_set_new(message, "budget", budget_describe(&self->budget, &who->points));
}

json_t *desk_welcome(const desk *self, const caller *who) {
    const aquarium *tank = self->def.aquarium;
    json_t *welcome = json_pack("{s:s, s:s, s:o, s:s, s:s}", "type", "welcome", "role", role_names[role_of(self, who)],
                                "world", report_extent(tank->world), "version", SHOAL_VERSION, "public_url",
                                settings_text(tank->settings, SETTING_PUBLIC_URL));
    json_add_whole(welcome, "tick", sim_summarise(tank->world).tick);
    add_budget(self, who, welcome);
    return welcome;
}

json_t *desk_clock(const desk *self) { return monitor_clock(self->def.monitor); }

void desk_focus(desk *self, const caller *who, vec2 centre, float radius) {
    aquarium *tank = self->def.aquarium;
    sim_summary summary = sim_summarise(tank->world);
    if (!summary.tiered || self->def.monitor->ticker->state.speed == 0) return;
    sim_input input = {.kind = SIM_INPUT_FOCUS, .source = SIM_SOURCE_SERVER, .actor = who->actor, .placed = true};
    input.position = (vec2){clamp_f(centre.x, 0, summary.width - 1), clamp_f(centre.y, 0, summary.height - 1)};
    input.size = radius;
    store_apply(tank->store, tank->world, &input, NULL, NULL);
}

bool desk_begin_work(desk *self, const caller *who, failure *why) {
    double now = clock_seconds();
    if (!who->is_operator && allowance_left(&who->effort, effort_of_one, now) <= 0)
        return fail(why, FAILURE_RATE_LIMITED, "you are asking too often; wait a second");
    if (!who->is_operator && allowance_left(&self->effort, effort_of_all, now) <= 0)
        return fail(why, FAILURE_RATE_LIMITED, "the server is being asked too much; wait a second");
    self->work_began = clock_thread_seconds();
    return true;
}

void desk_end_work(desk *self, caller *who) {
    if (who->is_operator) return;
    double seconds = clock_thread_seconds() - self->work_began, now = clock_seconds();
    allowance_charge(&who->effort, effort_of_one, seconds, now);
    allowance_charge(&self->effort, effort_of_all, seconds, now);
}

static const command *admit(const desk *self, const caller *who, const json_t *request, failure *why) {
    const char *name = json_text_at(request, "name");
    const json_t *key = json_object_get(request, "key");
    const command *row = name ? command_find(name, why) : NULL;
    if (!name) fail(why, FAILURE_BAD_REQUEST, "a command is a map with a name, like {\"name\": \"status\"}");
    if (!row) return NULL;
    if (role_of(self, who) < row->least_role)
        fail(why, FAILURE_FORBIDDEN, "a %s may not use %s; it needs the operator's token",
             role_names[role_of(self, who)], name);
    else if (key && !json_is_null(key) && (json_string_length(key) == 0 || json_string_length(key) > LONGEST_KEY))
        fail(why, FAILURE_BAD_REQUEST, "a command's key must be text of 1 to %d bytes", LONGEST_KEY);
    else if (command_check(row, json_object_get(request, "args"), why))
        return row;
    return NULL;
}

static json_t *perform(desk *self, caller *who, const command *row, const json_t *args, double *wait, failure *why) {
    aquarium *tank = self->def.aquarium;
    action done = {tank,
                   self->def.monitor,
                   (command_id)(row - commands),
                   args,
                   who->is_operator ? SIM_SOURCE_OPERATOR : SIM_SOURCE_VISITOR,
                   .actor = who->actor};
    if (!who->is_operator && !budget_allows(&self->budget, &who->points, done.id, args, wait, why)) return NULL;
    if (!action_perform(&done, why)) return NULL;
    if (!who->is_operator) budget_charge(&self->budget, &who->points, done.id, args);
    if (row->least_role == ROLE_OPERATOR) self->def.settings_changed(self->def.context);
    if (done.id == COMMAND_FEED) self->def.food_dropped(self->def.context, done.position);
    json_t *result = json_pack("{s:s, s:b}", "type", "result", "ok", true);
    json_add_whole(result, "tick", sim_summarise(tank->world).tick);
    json_add_text(result, "text", done.text);
    json_object_set_new(result, "data", done.data);
    return result;
}

// Gives `out` its result and the ticket that it must wait for, or leaves the result NULL.
static void perform_durably(desk *self, caller *who, const command *row, const json_t *request, answer *out,
                            double *wait, failure *why) {
    aquarium *tank = self->def.aquarium;
    if (self->waiting_count == MOST_WAITING) {
        fail(why, FAILURE_UNAVAILABLE, "%d commands are waiting for the disk; try again shortly", MOST_WAITING);
        return;
    }
    // Operators' keys are kept apart, so that a visitor can neither read their results nor take their keys first.
    char key[LONGEST_KEY + 16];
    const char *given = json_text_at(request, "key");
    snprintf(key, sizeof key, "%s:%s", who->is_operator ? "operator" : "visitor", given ? given : "");
    const char *first = given ? store_find_result(tank->store, key, &out->ticket) : NULL;
    if (first) {
        out->result = message_from_json((const uint8_t *)first, strlen(first), why);
    } else if (store_accepts(tank->store, why) &&
               (out->result = perform(self, who, row, json_object_get(request, "args"), wait, why))) {
        char *kept = given ? json_dumps(out->result, JSON_COMPACT) : NULL;
        if (kept) store_keep_result(tank->store, key, kept);
        free(kept);
        out->ticket = store_commit(tank->store, tank->world);
    }
    out->needs_disk = out->result != NULL;
}

// Returns false while it must still wait.
static bool try_to_send(desk *self, answer *due) {
    failure why;
    store_state state =
        due->needs_disk ? store_ticket_state(self->def.aquarium->store, due->ticket, &why) : STORE_DURABLE;
    if (state == STORE_PENDING) return false;
    if (state == STORE_FAILED) {
        json_decref(due->result);
        due->result = message_refusal(&why);
    }
    if (due->id) json_object_set_new(due->result, "id", due->id);
    if (due->reply)
        due->reply(due->recipient, due->result);
    else
        json_decref(due->result);
    return true;
}

void desk_submit(desk *self, caller *who, const json_t *request, desk_reply *reply, void *recipient) {
    answer out = {.id = json_incref(json_object_get(request, "id")), .reply = reply, .recipient = recipient};
    failure why;
    double wait = 0;
    if (desk_begin_work(self, who, &why)) {
        const command *row = admit(self, who, request, &why);
        // Questions change nothing, and a gesture is over before a disk could answer.
        if (row && (row->least_role == ROLE_VIEWER || row->interactive))
            out.result = perform(self, who, row, json_object_get(request, "args"), &wait, &why);
        else if (row)
            perform_durably(self, who, row, request, &out, &wait, &why);
        desk_end_work(self, who);
    }
    if (!out.result) out.result = message_refusal(&why);
    if (wait > 0) json_add_number(json_object_get(out.result, "error"), "retry_after", wait);
    add_budget(self, who, out.result);
    if (!try_to_send(self, &out)) self->waiting[self->waiting_count++] = out;
}

void desk_settle(desk *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->waiting_count; i++)
        if (!try_to_send(self, &self->waiting[i])) self->waiting[kept++] = self->waiting[i];
    self->waiting_count = kept;
}

void desk_drain(desk *self) {
    while (self->waiting_count > 0) {
        store_wait(self->def.aquarium->store, self->waiting[0].ticket, NULL);
        desk_settle(self);
    }
}

void desk_forget(desk *self, const void *recipient) {
    for (size_t i = 0; i < self->waiting_count; i++)
        if (self->waiting[i].recipient == recipient) self->waiting[i].reply = NULL;
}
