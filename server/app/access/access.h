// What a caller may do: its role, and its share of the loop's time.
#pragma once

#include "protocol/commands.h"
#include "server/app/access/caller.h"
#include "server/app/access/token.h"
#include "server/app/settings/settings.h"

// A zeroed one needs its settings, its tokens, and a call of access_follow_settings.
typedef struct {
    const settings *settings;
    token token;
    named_tokens named;
    accounts accounts;
    double work_began; // in the thread's processor time
} access_control;

void access_follow_settings(access_control *self);

// A NULL token is no token. A wrong one is refused, and leaves the caller without any.
bool access_identify(const access_control *self, caller *who, const char *offered, failure *why);
role access_role(const access_control *self, const caller *who);
// `deed` names the command or route, for the refusal.
bool access_check_role(const access_control *self, const caller *who, role least, const char *deed, failure *why);

// Brackets work done on the loop for a caller, so that questions cannot crowd out the ticks. Those with a token are not
// limited. Call the second only if the first agreed.
bool access_begin_work(access_control *self, const caller *who, failure *why);
void access_end_work(access_control *self, const caller *who);
