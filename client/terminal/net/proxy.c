#include "client/terminal/net/proxy.h"

#include "common/memory.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_in_range(const char *host, const char *range) {
    char start[INET6_ADDRSTRLEN];
    size_t length = strcspn(range, "/");
    snprintf(start, sizeof start, "%.*s", (int)length, range);
    int family = strchr(start, ':') ? AF_INET6 : AF_INET, width = family == AF_INET ? 32 : 128;
    long bits = range[length] ? strtol(range + length + 1, NULL, 10) : width;
    uint8_t first[16], address[16];
    if (inet_pton(family, start, first) != 1 || inet_pton(family, host, address) != 1 || bits > width) return false;
    for (long bit = 0; bit < bits; bit++)
        if ((first[bit / 8] ^ address[bit / 8]) & 0x80 >> bit % 8) return false;
    return true;
}

static bool is_in_domain(const char *host, const char *domain) {
    domain += strspn(domain, "*.");
    size_t own = strlen(host), wanted = strlen(domain);
    own -= own > 0 && host[own - 1] == '.';
    wanted -= wanted > 0 && domain[wanted - 1] == '.';
    return wanted > 0 && own >= wanted && strncasecmp(host + own - wanted, domain, wanted) == 0 &&
           (own == wanted || host[own - wanted - 1] == '.');
}

static bool names_server(const char *entry, const endpoint *server) {
    if (strcmp(entry, "*") == 0 || is_in_range(server->host, entry)) return true;
    endpoint named;
    if (!endpoint_parse(&named, entry, NULL) || *named.prefix) return false;
    bool has_port = strrchr(named.authority, ':') && named.authority[strlen(named.authority) - 1] != ']';
    return (!has_port || named.port == server->port) && is_in_domain(server->host, named.host);
}

bool proxy_is_bypassed(const char *list, const endpoint *server) {
    char *entries = memory_text_copy(list), *rest = NULL;
    bool found = false;
    for (char *entry = strtok_r(entries, ",; \t", &rest); entry && !found; entry = strtok_r(NULL, ",; \t", &rest))
        found = names_server(entry, server);
    free(entries);
    return found;
}

bool proxy_find(proxy *self, const endpoint *server, failure *why) {
    const char *url = getenv("http_proxy"), *exceptions = getenv("no_proxy");
    if (!exceptions || !*exceptions) exceptions = getenv("NO_PROXY");
    *self = (proxy){0};
    if (!url || !*url || server->loopback || (exceptions && proxy_is_bypassed(exceptions, server))) return true;

    self->used = true;
    if (strncasecmp(url, "http://", strlen("http://")) == 0) url += strlen("http://");
    const char *host = strrchr(url, '@') ? strrchr(url, '@') + 1 : url;
    snprintf(self->credentials, sizeof self->credentials, "%.*s", (int)(host - url), url);
    char plain[ENDPOINT_URL_SIZE];
    snprintf(plain, sizeof plain, "http://%s", host);
    // The value is not quoted, since it may hold a password.
    return (!strstr(url, "://") && endpoint_parse(&self->address, plain, NULL)) ||
           fail(why, FAILURE_BAD_REQUEST, "http_proxy is not like http://HOST:PORT; mend it, or add %s to no_proxy",
                server->host);
}
