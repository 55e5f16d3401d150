#include "client/terminal/net/endpoint.h"

#include "common/data_folder.h"
#include "common/memory.h"
#include "common/typed_text.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_URL "http://127.0.0.1:7460"
enum { DEFAULT_PORT = 7460 };

static const struct {
    const char *prefix;
    bool secure;
    int port;
} schemes[] = {{"http://", false, 80}, {"ws://", false, 80}, {"https://", true, 443}, {"wss://", true, 443}};

static bool is_visible_ascii(const char *text) {
    while (*text > ' ' && *text < 127) text++;
    return !*text;
}

static bool is_loopback(const char *host) {
    struct in_addr v4;
    struct in6_addr v6;
    if (inet_pton(AF_INET, host, &v4) == 1) return ntohl(v4.s_addr) >> 24 == 127;
    if (inet_pton(AF_INET6, host, &v6) == 1) return IN6_IS_ADDR_LOOPBACK(&v6);
    return strcasecmp(host, "localhost") == 0;
}

static bool split_authority(endpoint *server) {
    bool bracketed = server->authority[0] == '[';
    const char *host = server->authority + bracketed;
    size_t length = strcspn(host, bracketed ? "]" : ":");
    if (length == 0 || (bracketed && !host[length])) return false;
    snprintf(server->host, sizeof server->host, "%.*s", (int)length, host);

    const char *rest = host + length + bracketed;
    if (!*rest) return true;
    char *end = NULL;
    long port = strtol(rest + 1, &end, 10);
    server->port = (int)port;
    return rest[0] == ':' && isdigit((unsigned char)rest[1]) && !*end && port >= 1 && port <= 65535;
}

static void drop_suffix(char *text, const char *suffix) {
    size_t length = strlen(text), cut = strlen(suffix);
    if (length >= cut && strcmp(text + length - cut, suffix) == 0) text[length - cut] = '\0';
}

bool endpoint_parse(endpoint *server, const char *url, failure *why) {
    *server = (endpoint){.port = DEFAULT_PORT};
    const char *rest = url;
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(url, schemes[i].prefix, strlen(schemes[i].prefix)) != 0) continue;
        rest = url + strlen(schemes[i].prefix);
        server->secure = schemes[i].secure;
        server->port = schemes[i].port;
    }
    size_t length = strcspn(rest, "/?#");
    if (memchr(rest, '@', length))
        return fail(why, FAILURE_BAD_REQUEST, "a URL cannot carry a password: use --token-file or SHOAL_TOKEN");

    // A link copied from the browser may have a query and a fragment, and a WebSocket's URL ends in /ws.
    int shown = (int)strcspn(url, "?#");
    snprintf(server->url, sizeof server->url, "%.*s", shown, url);
    snprintf(server->authority, sizeof server->authority, "%.*s", (int)length, rest);
    snprintf(server->prefix, sizeof server->prefix, "%.*s", (int)strcspn(rest + length, "?#"), rest + length);
    drop_suffix(server->prefix, "/");
    drop_suffix(server->prefix, "/ws");
    if (shown >= ENDPOINT_URL_SIZE || !is_visible_ascii(server->url) || !split_authority(server))
        return fail(why, FAILURE_BAD_REQUEST, "'%.200s' is not a server's URL: write it like " DEFAULT_URL,
                    server->url);
    server->loopback = is_loopback(server->host);
    return true;
}

// `origin` names where the text came from: a message never quotes the token itself.
static bool accept_token(endpoint *server, const char *text, const char *origin, failure *why) {
    char *tidy = typed_text_tidy(text);
    bool sound = *tidy && strlen(tidy) < sizeof server->token && is_visible_ascii(tidy);
    snprintf(server->token, sizeof server->token, "%s", sound ? tidy : "");
    free(tidy);
    return sound || fail(why, FAILURE_BAD_REQUEST,
                         "%s does not hold a token, alone and in UTF-8: yours from `shoal token add`, or the "
                         "server's " DATA_FOLDER_TOKEN_FILE,
                         origin);
}

static bool read_token(endpoint *server, const char *path, failure *why) {
    char text[2 * ENDPOINT_TOKEN_SIZE] = {0};
    FILE *file = fopen(path, "r");
    bool readable = file && (fread(text, 1, sizeof text - 1, file) > 0 || !ferror(file));
    int error = errno;
    if (file) fclose(file);
    if (!readable) return fail(why, FAILURE_NOT_FOUND, "cannot read the token file %s: %s", path, strerror(error));
    return accept_token(server, text, path, why);
}

static const char *flag_or_variable(const char *flag, const char *variable) {
    const char *value = getenv(variable);
    return flag ? flag : value && *value ? value : NULL;
}

static bool find_token(endpoint *server, const invocation *call, failure *why) {
    if (call->token_file) return read_token(server, call->token_file, why);
    const char *variable = flag_or_variable(NULL, "SHOAL_TOKEN");
    if (variable) return accept_token(server, variable, "SHOAL_TOKEN", why);

    char *folder = server->loopback ? data_folder_default() : NULL;
    if (folder) {
        char *path = data_folder_path(folder, DATA_FOLDER_TOKEN_FILE);
        server->token_guessed = read_token(server, path, NULL);
        free(path);
    }
    free(folder);
    return true;
}

// libwebsockets would pass over a bad file in silence, and then trust nobody.
static bool check_certificates(const char *path, failure *why) {
    FILE *file = fopen(path, "r");
    if (!file) return fail(why, FAILURE_NOT_FOUND, "cannot read the certificate file %s: %s", path, strerror(errno));
    X509 *first = PEM_read_X509_AUX(file, NULL, NULL, NULL);
    bool found = first != NULL;
    X509_free(first);
    fclose(file);
    return found || fail(why, FAILURE_BAD_REQUEST, "%s holds no certificate in PEM form", path);
}

bool endpoint_find(endpoint *server, const invocation *call, failure *why) {
    const char *url = flag_or_variable(call->url, "SHOAL_URL");
    if (!endpoint_parse(server, url ? url : DEFAULT_URL, why)) return false;
    server->ca_file = flag_or_variable(call->ca_file, "SHOAL_CA_FILE");
    return (!server->ca_file || check_certificates(server->ca_file, why)) && find_token(server, call, why);
}

bool endpoint_drop_guessed_token(endpoint *server) {
    if (!server->token_guessed) return false;
    server->token_guessed = false;
    server->token[0] = '\0';
    return true;
}
