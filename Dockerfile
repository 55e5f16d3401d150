ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY deploy/packages.txt deploy/install-packages.sh deploy/
RUN deploy/install-packages.sh build gateway gpu package
COPY . .
RUN cmake --preset release && cmake --build --preset release --parallel "$(nproc)" && cd build && cpack

# The .deb names the libraries that it needs, so they are listed nowhere else.
FROM ${BASE}
COPY --from=build /source/build/shoal_*.deb /tmp/
RUN useradd --system --uid 746 --user-group --home-dir /data --shell /usr/sbin/nologin shoal \
 && install -d -o shoal -g shoal /data \
 && apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends /tmp/shoal_*.deb tzdata \
 && rm -rf /tmp/shoal_*.deb /var/lib/apt/lists/*

USER 746:746
ENV SHOAL_DATA=/data SHOAL_LISTEN=0.0.0.0:7460
VOLUME /data
EXPOSE 7460
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD shoal --url "http://127.0.0.1:${SHOAL_LISTEN##*:}" --json status | grep -Eq '"healthy": ?true'
ENTRYPOINT ["shoald"]
