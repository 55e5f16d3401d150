// How to reach NATS.
#pragma once

// The nats.* settings. Each may be empty but `url`.
typedef struct {
    const char *url; // one, or several separated by commas
    const char *user, *secret_file, *credentials_file;
    const char *ca_file, *cert_file, *key_file;
} bus_access;
