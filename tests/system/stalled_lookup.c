// For LD_PRELOAD: while the file $LOOKUP_OUTAGE exists, looking a host up never ends, and leaves a file to say so.
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef int resolver(const char *, const char *, const struct addrinfo *, struct addrinfo **);

int getaddrinfo(const char *name, const char *service, const struct addrinfo *req, struct addrinfo **pai) {
    const char *outage = getenv("LOOKUP_OUTAGE");
    if (!outage || access(outage, F_OK) != 0)
        return ((resolver *)dlsym(RTLD_NEXT, "getaddrinfo"))(name, service, req, pai);
    char asked[PATH_MAX];
    snprintf(asked, sizeof asked, "%s.asked", outage);
    close(creat(asked, 0600));
    for (;;) pause();
}
