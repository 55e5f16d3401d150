#include "server/bus/options.h"

#include "common/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_SERVERS = 32, LONGEST_SECRET = 1024 };

const char *options_explain(natsStatus status) {
    natsStatus latest = NATS_OK;
    const char *detail = nats_GetLastError(&latest);
    if (!detail || latest != status) return natsStatus_GetText(status);
    // It begins with the place in the library's source, as in "(conn.c:12): ".
    const char *place_end = *detail == '(' ? strstr(detail, "): ") : NULL;
    return place_end ? place_end + 3 : detail;
}

static bool succeeded(natsStatus status, const char *setting, failure *why) {
    return status == NATS_OK ||
           fail(why, FAILURE_BAD_REQUEST, "%s cannot be used: %s", setting, options_explain(status));
}

static bool check_readable(const char *setting, const char *path, failure *why) {
    return !*path || access(path, R_OK) == 0 ||
           fail(why, FAILURE_NOT_FOUND, "%s: cannot read %s: %s", setting, path, strerror(errno));
}

static bool set_servers(natsOptions *options, const char *urls, failure *why) {
    char *list = memory_text_copy(urls), *rest = NULL;
    const char *servers[MOST_SERVERS];
    int count = 0;
    for (char *url = strtok_r(list, ", ", &rest); url && count < MOST_SERVERS; url = strtok_r(NULL, ", ", &rest))
        servers[count++] = url;
    natsStatus status = natsOptions_SetServers(options, servers, count);
    free(list);
    return succeeded(status, "nats.url", why);
}

static bool set_secret(natsOptions *options, const bus_access *access, failure *why) {
    if (!*access->secret_file)
        return !*access->user || fail(why, FAILURE_BAD_REQUEST, "nats.user needs its password in nats.secret_file");
    char secret[LONGEST_SECRET] = "";
    FILE *file = fopen(access->secret_file, "re");
    if (file && fgets(secret, sizeof secret, file)) secret[strcspn(secret, "\r\n")] = '\0';
    if (file) fclose(file);
    if (!*secret) return fail(why, FAILURE_BAD_REQUEST, "nats.secret_file: %s holds no secret", access->secret_file);
    // libnats puts it into JSON as it is.
    if (strpbrk(secret, "\"\\"))
        return fail(why, FAILURE_BAD_REQUEST, "nats.secret_file: a secret cannot hold \" or \\");
    natsStatus status =
        *access->user ? natsOptions_SetUserInfo(options, access->user, secret) : natsOptions_SetToken(options, secret);
    return succeeded(status, "nats.secret_file", why);
}

static bool set_tls(natsOptions *options, const bus_access *access, failure *why) {
    if (!*access->cert_file != !*access->key_file)
        return fail(why, FAILURE_BAD_REQUEST, "nats.cert_file and nats.key_file go together; give both or neither");
    if (!strstr(access->url, "tls://") && !*access->ca_file && !*access->cert_file) return true;
    return succeeded(natsOptions_SetSecure(options, true), "TLS", why) &&
           (!*access->ca_file ||
            succeeded(natsOptions_LoadCATrustedCertificates(options, access->ca_file), "nats.ca_file", why)) &&
           (!*access->cert_file ||
            succeeded(natsOptions_LoadCertificatesChain(options, access->cert_file, access->key_file),
                      "nats.cert_file or nats.key_file", why));
}

bool options_set_access(natsOptions *options, const bus_access *access, failure *why) {
    return check_readable("nats.secret_file", access->secret_file, why) &&
           check_readable("nats.credentials_file", access->credentials_file, why) &&
           check_readable("nats.ca_file", access->ca_file, why) &&
           check_readable("nats.cert_file", access->cert_file, why) &&
           check_readable("nats.key_file", access->key_file, why) && set_servers(options, access->url, why) &&
           set_secret(options, access, why) && set_tls(options, access, why) &&
           (!*access->credentials_file ||
            succeeded(natsOptions_SetUserCredentialsFromFiles(options, access->credentials_file, NULL),
                      "nats.credentials_file", why));
}
