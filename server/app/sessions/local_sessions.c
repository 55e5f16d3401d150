#include "server/app/sessions/local_sessions.h"

#include "common/memory.h"
#include "server/app/access/budget.h"
#include "server/app/reports/json_values.h"
#include "server/app/reports/world_reports.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct local_session {
    local_sessions *owner;
    LIST_ENTRY(local_session) all, leading; // in the second exactly while caller.lead.fish is set
    caller caller;
    session_reply *reply;
    void *recipient;
    // What the viewer was last told, once it has greeted:
    bool greeted;
    role role;
    allowance_rule budget;
};

static session *open_session(void *sessions, const char *address, session_reply *reply, void *recipient) {
    local_sessions *owner = sessions;
    local_session *self = memory_zeroed(1, sizeof *self);
    *self = (local_session){owner, .reply = reply, .recipient = recipient};
    // The numbers above INT32_MAX are left for HTTP requests.
    self->caller.actor = owner->last_actor = owner->last_actor % INT32_MAX + 1;
    self->caller.account = accounts_take(&owner->dispatcher->access->accounts, address, clock_seconds());
    LIST_INSERT_HEAD(&owner->all, self, all);
    return (session *)self;
}

// Returns whether they differ from what was noted before.
static bool note_role_and_budget(local_session *self) {
    const access_control *access = self->owner->dispatcher->access;
    role held = access_role(access, &self->caller);
    allowance_rule budget = held == ROLE_VISITOR ? access->accounts.limits[CURRENCY_POINTS].each : (allowance_rule){0};
    bool changed = held != self->role || budget.size != self->budget.size || budget.refill != self->budget.refill;
    self->role = held;
    self->budget = budget;
    return changed;
}

static void greet(session *opened, const char *offered) {
    local_session *self = (local_session *)opened;
    const dispatcher *world = self->owner->dispatcher;
    failure why;
    if (!access_identify(world->access, &self->caller, offered, &why))
        self->reply(self->recipient, message_error(&why));
    // Until it says otherwise, a connection without a token is one visit.
    if (!self->greeted && !caller_has_token(&self->caller))
        attendance_begin_visit(&world->hosted->attendance, &self->caller.visit, false);
    self->greeted = true;
    note_role_and_budget(self);
    json_t *welcome = json_pack("{s:s, s:s, s:o, s:s, s:s, s:I, s:o*}", "type", "welcome", "role",
                                role_names[self->role], "world", report_extent(world->hosted->world), "version",
                                SHOAL_VERSION, "public_url", settings_text(world->hosted->settings, SETTING_PUBLIC_URL),
                                "tick", (json_int_t)sim_summarise(world->hosted->world).tick, "budget",
                                budget_describe(world->access, &self->caller));
    json_object_set_new(welcome, "creatures", report_creature_rules(world->hosted->settings));
    json_object_set(welcome, "title", json_object_get(world->hosted->exhibit.description, "title"));
    json_object_set_new(welcome, "programme", programme_upcoming(world->hosted->programme, time(NULL)));
    self->reply(self->recipient, welcome);
    self->reply(self->recipient, monitor_clock(world->monitor));
}

static void submit(session *opened, const json_t *message) {
    local_session *self = (local_session *)opened;
    bool was_leading = self->caller.lead.fish != 0;
    dispatcher_submit(self->owner->dispatcher, &self->caller, message, self->reply, self->recipient);
    if (!was_leading && self->caller.lead.fish) LIST_INSERT_HEAD(&self->owner->leading, self, leading);
    if (was_leading && !self->caller.lead.fish) LIST_REMOVE(self, leading);
}

static void focus(session *opened, vec2 centre, float radius) {
    local_session *self = (local_session *)opened;
    const dispatcher *world = self->owner->dispatcher;
    sim_summary summary = sim_summarise(world->hosted->world);
    if (!summary.tiered || world->monitor->clock->state.speed == 0) return;
    sim_input input = {
        .kind = SIM_INPUT_FOCUS, .source = SIM_SOURCE_SERVER, .actor = self->caller.actor, .placed = true};
    input.position = (vec2){clamp_f(centre.x, 0, summary.width - 1), clamp_f(centre.y, 0, summary.height - 1)};
    input.size = radius;
    store_apply(world->hosted->store, world->hosted->world, &input, NULL, NULL);
}

static bool is_leading(const local_session *self) {
    return sim_is_leading(self->owner->dispatcher->hosted->world, self->caller.actor);
}

static void end_lead(local_session *self) {
    assert(self->caller.lead.fish);
    hosted_world *hosted = self->owner->dispatcher->hosted;
    sim_input input = {.kind = SIM_INPUT_RELEASE, .source = SIM_SOURCE_SERVER, .actor = self->caller.actor};
    if (is_leading(self)) store_apply(hosted->store, hosted->world, &input, NULL, NULL);
    self->caller.lead.fish = 0;
    LIST_REMOVE(self, leading);
}

static void close_session(session *opened) {
    local_session *self = (local_session *)opened;
    if (self->caller.lead.fish) end_lead(self);
    attendance_end_visit(&self->owner->dispatcher->hosted->attendance, &self->caller.visit, 0);
    pending_results_forget(&self->owner->dispatcher->pending, self->recipient);
    account_leave(self->caller.account);
    LIST_REMOVE(self, all);
    free(self);
}

const session_methods local_session_methods = {open_session, greet, submit, focus, close_session};

void local_sessions_follow_settings(local_sessions *self) {
    for (local_session *each = LIST_FIRST(&self->all); each; each = LIST_NEXT(each, all)) {
        role before = each->role;
        if (!each->greeted || !note_role_and_budget(each)) continue;
        each->reply(each->recipient, json_pack("{s:s, s:s*, s:o?}", "type", "change", "role",
                                               each->role != before ? role_names[each->role] : NULL, "budget",
                                               budget_describe(self->dispatcher->access, &each->caller)));
    }
}

void local_sessions_revoke(local_sessions *self, const char *token_name) {
    for (local_session *each = LIST_FIRST(&self->all); each; each = LIST_NEXT(each, all))
        if (strcmp(each->caller.token_name, token_name) == 0)
            access_identify(self->dispatcher->access, &each->caller, NULL, NULL);
    local_sessions_follow_settings(self);
}

void local_sessions_follow_visits(local_sessions *self) {
    for (local_session *each = LIST_FIRST(&self->all); each; each = LIST_NEXT(each, all))
        attendance_follow_visit(&self->dispatcher->hosted->attendance, &each->caller.visit);
}

// NULL while it goes on.
static const char *why_lead_ended(const local_session *self) {
    if (self->role < commands[COMMAND_STEER].least_role) return "forbidden";
    if (is_leading(self)) return NULL;
    uint64_t unsteered = sim_summarise(self->owner->dispatcher->hosted->world).tick - self->caller.lead.steered_tick;
    return unsteered >= SIM_LEAD_SECONDS * SIM_TICKS_PER_SECOND ? "lapsed" : "died";
}

void local_sessions_follow_leads(local_sessions *self) {
    for (local_session *each = LIST_FIRST(&self->leading), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, leading);
        const char *reason = why_lead_ended(each);
        if (!reason) continue;
        each->reply(each->recipient, json_pack("{s:s, s:{s:I, s:s}}", "type", "change", "lead_ended", "id",
                                               (json_int_t)each->caller.lead.fish, "reason", reason));
        end_lead(each);
    }
}
