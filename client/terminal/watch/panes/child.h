// Another `shoal` process, run for its output. So every command works inside `shoal watch` just as it does in a shell,
// and a slow answer never stops the picture.
#pragma once

#include "client/terminal/cli/subcommand.h"
#include "common/buffer.h"

#include <uv.h>

typedef struct child child;
// Takes over `output`: standard output and error together, with colour codes, and a NUL after them.
typedef void child_done(void *context, buffer output);

// It talks to the same server as `parent`. `words` ends with NULL. The child is freed after `done`.
child *child_start(uv_loop_t *loop, const invocation *parent, char *const *words, int columns, child_done *done,
                   void *context);
// `done` will not be called.
void child_abandon(child *self);
