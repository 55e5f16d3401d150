// What this process may use, which in a container or a systemd unit is less than the machine has.
#pragma once

#include <stdint.h>

// Each is INFINITY where no limit is set.
typedef struct {
    double processors; // seconds of processor time a second
    double memory_bytes;
} resource_limits;

// The tightest limits of this process's control groups and of those above them, in version 1 or 2.
// `root` is the folder that holds proc/ and sys/: "" for the real ones.
resource_limits resource_limits_read(const char *root);

// How many threads can run at once without being held back: within the affinity and the quota, and at least 1.
uint32_t resource_limits_threads(resource_limits limits);
