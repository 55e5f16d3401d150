// Finds a host's addresses without stopping the loop. libuv's own lookups cannot be given up, and would make the
// program wait at its end for a name server that does not answer.
#pragma once

#include <netdb.h>
#include <uv.h>

typedef struct lookup lookup;
// Takes over `addresses`, which is NULL after a failure. `error` is getaddrinfo's.
typedef void lookup_done(void *context, struct addrinfo *addresses, int error);

// `done` is called from the loop, and the lookup is then freed.
lookup *lookup_start(uv_loop_t *loop, const char *host, lookup_done *done, void *context);
// `done` will not be called.
void lookup_abandon(lookup *self);
