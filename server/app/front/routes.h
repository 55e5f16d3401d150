// What each HTTP path answers. docs/http.md describes them.
#pragma once

#include "server/app/front/archive.h"
#include "server/app/world/desk.h"
#include "server/app/world/monitor.h"

enum { ROUTES_CALLERS = 1024 };

typedef struct {
    desk *desk;
    const monitor *monitor;
    archive *archive;
    // HTTP has no lasting connection, so budgets go by address. Addresses that hash alike share one.
    caller callers[ROUTES_CALLERS];
} routes;

void routes_answer(routes *self, net_request *request);
// Whether the settings let pages from another site in.
bool routes_trust_origin(const settings *chosen, const char *origin);
