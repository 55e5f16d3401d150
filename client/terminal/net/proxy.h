// The web proxy that http_proxy names, for servers that no_proxy does not.
#pragma once

#include "client/terminal/net/endpoint.h"

typedef struct {
    bool used;
    endpoint address;
    char credentials[ENDPOINT_URL_SIZE]; // "USER:PASSWORD@", or empty
} proxy;

bool proxy_find(proxy *self, const endpoint *server, failure *why);

// `list` holds names, each with its subdomains, addresses and ranges, any of them with a port; or it is "*".
bool proxy_is_bypassed(const char *list, const endpoint *server);
