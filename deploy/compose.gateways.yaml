# The world's server on port 7460, and two gateways on 7461 and 7462, joined by NATS.
# docker compose -f deploy/compose.gateways.yaml up -d
name: shoal
services:
  shoal:
    extends: { file: compose.yaml, service: shoal }
    environment:
      SHOAL_NATS_URL: nats://nats:4222
    networks: [default, bus]
    depends_on: [nats]

  gateway:
    image: shoal
    pull_policy: never # the service above builds it
    command: [gateway, --nats, "nats://nats:4222"]
    restart: unless-stopped
    deploy:
      replicas: 2
    ports:
      # One port for each replica. Put a load balancer in front, or remove "127.0.0.1:".
      - "127.0.0.1:7461-7462:7460"
    networks: [default, bus]
    depends_on: [nats, shoal]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  # Only these containers can reach it. Before you publish its port, give it credentials and TLS: see docs/scaling.md.
  nats:
    image: nats:2.10-alpine
    restart: unless-stopped
    user: "65534:65534"
    networks: [bus]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
networks:
  bus:
    internal: true
volumes:
  data:
