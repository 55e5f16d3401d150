#include "server/app/access/access.h"

#include "common/clock.h"
#include "common/log.h"
#include "protocol/refusal.h"

#include <stdio.h>

// In seconds of processor time, and seconds a second.
static const spending_limits effort_limits = {.each = {0.5, 0.05}, .everyone = {1, 0.25}};

void access_follow_settings(access_control *self) {
    const settings *chosen = self->settings;
    self->accounts.limits[CURRENCY_EFFORT] = effort_limits;
    self->accounts.limits[CURRENCY_POINTS] = (spending_limits){
        {settings_number(chosen, SETTING_VISITOR_BUDGET), settings_number(chosen, SETTING_VISITOR_REFILL)},
        {settings_number(chosen, SETTING_CROWD_BUDGET), settings_number(chosen, SETTING_CROWD_REFILL)}};
}

bool access_identify(const access_control *self, caller *who, const char *offered, failure *why) {
    bool is_owner = offered && token_matches(&self->token, offered);
    who->granted = is_owner ? ROLE_OPERATOR : ROLE_VIEWER;
    const char *name = is_owner  ? ACTOR_OPERATOR
                       : offered ? named_tokens_find(&self->named, offered, &who->granted)
                                 : "";
    snprintf(who->token_name, sizeof who->token_name, "%s", name ? name : "");
    if (name) return true;
    log_warning("a client gave a wrong token");
    fail(why, FAILURE_UNAUTHORIZED,
         "the token is wrong, or has been revoked; the operator's is operator.token in the data folder");
    return refuse_as(why, "wrong_token");
}

role access_role(const access_control *self, const caller *who) {
    return caller_has_token(who) ? who->granted : (role)settings_number(self->settings, SETTING_DEFAULT_ROLE);
}

bool access_check_role(const access_control *self, const caller *who, role least, const char *deed, failure *why) {
    role held = access_role(self, who);
    if (held >= least) return true;
    fail(why, FAILURE_FORBIDDEN, "%s%s may not use %s; it needs %s", held == ROLE_STAFF ? "" : "a ", role_names[held],
         deed, least == ROLE_OPERATOR ? "the operator's token" : "a staff token or the operator's token");
    failure_reason reason = {"role_too_low",
                             .details = {{"role", .text = role_names[held]}, {"needs", .text = role_names[least]}}};
    return failure_explain(why, reason);
}

bool access_begin_work(access_control *self, const caller *who, failure *why) {
    account_wait wait = account_wait_for(who->account, CURRENCY_EFFORT, 0, clock_seconds());
    if (!caller_has_token(who) && wait.seconds > 0) {
        fail(why, FAILURE_RATE_LIMITED, "%s; wait a second",
             wait.is_shared ? "the server is being asked too much" : "you are asking too often");
        return failure_explain(why, (failure_reason){"too_often", .retry_after = fmax(wait.seconds, 1)});
    }
    self->work_began = clock_thread_seconds();
    return true;
}

void access_end_work(access_control *self, const caller *who) {
    if (!caller_has_token(who))
        account_charge(who->account, CURRENCY_EFFORT, clock_thread_seconds() - self->work_began, clock_seconds());
}
