// Tells libnats where to connect, and with what credentials and certificates.
#pragma once

#include "common/failure.h"
#include "server/bus/access.h"

#include <nats/nats.h>

bool options_set_access(natsOptions *options, const bus_access *access, failure *why);
// The reason for this thread's latest failure in libnats.
const char *options_explain(natsStatus status);
