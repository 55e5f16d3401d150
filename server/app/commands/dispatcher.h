// Takes a command from any kind of connection through its checks, its function and the disk.
#pragma once

#include "server/app/access/access.h"
#include "server/app/commands/command_call.h"
#include "server/app/commands/pending_results.h"

typedef struct {
    hosted_world *hosted;
    const monitor *monitor;
    access_control *access;
    command_listeners listeners;
    pending_results pending;
} dispatcher;

// Runs a command ({name, args, id?, key?}) and replies exactly once: at once, or when its effect is safe on disk.
// The caller is not used after it returns.
void dispatcher_submit(dispatcher *self, caller *who, const json_t *message, result_reply *reply, void *recipient);
