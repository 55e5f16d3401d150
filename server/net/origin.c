#include "server/net/origin.h"

#include <arpa/inet.h>
#include <http_parser.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
    char scheme[32], host[256];
    unsigned port;
} site;

static bool copy_field(const char *url, const struct http_parser_url *parts, int field, char *to, size_t size) {
    int length = parts->field_data[field].len;
    return length > 0 && snprintf(to, size, "%.*s", length, url + parts->field_data[field].off) < (int)size;
}

static bool read_site(const char *url, size_t length, site *read) {
    struct http_parser_url parts;
    http_parser_url_init(&parts);
    if (http_parser_parse_url(url, length, false, &parts) != 0 ||
        !copy_field(url, &parts, UF_SCHEMA, read->scheme, sizeof read->scheme) ||
        !copy_field(url, &parts, UF_HOST, read->host, sizeof read->host))
        return false;
    read->port = parts.port ? parts.port : strcasecmp(read->scheme, "https") == 0 ? 443 : 80;
    char *last = read->host + strlen(read->host) - 1;
    if (*last == '.') *last = '\0';
    struct in6_addr numeric;
    if (inet_pton(AF_INET6, read->host, &numeric) == 1) inet_ntop(AF_INET6, &numeric, read->host, sizeof read->host);
    return true;
}

static bool is_at_site(const char *url, size_t length, const site *wanted) {
    site found;
    return read_site(url, length, &found) && strcasecmp(found.scheme, wanted->scheme) == 0 &&
           strcasecmp(found.host, wanted->host) == 0 && found.port == wanted->port;
}

bool origin_is_at_host(const char *origin, const char *host) {
    site page;
    char url[sizeof page];
    if (!read_site(origin, strlen(origin), &page)) return false;
    int length = snprintf(url, sizeof url, "%s://%.*s", page.scheme, (int)strcspn(host, ", "), host);
    return length < (int)sizeof url && is_at_site(url, (size_t)length, &page);
}

bool origin_is_listed(const char *origin, const char *urls) {
    site page;
    bool is_site = read_site(origin, strlen(origin), &page);
    for (size_t length; urls += strspn(urls, ", "), length = strcspn(urls, ", "); urls += length)
        if (*urls == '*' || (is_site && is_at_site(urls, length, &page))) return true;
    return false;
}
