# docker compose -f deploy/compose.yaml up -d
name: shoal
services:
  shoal:
    build: ..
    image: shoal
    restart: unless-stopped
    stop_grace_period: 60s
    ports:
      # Remove "127.0.0.1:" to open the aquarium to the network.
      - "127.0.0.1:7460:7460"
    volumes:
      - data:/data
    environment:
      # Any setting can go here, such as SHOAL_FISH or SHOAL_HOURS_OPEN. Opening hours and the programme follow TZ.
      TZ: ${TZ:-UTC}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local
volumes:
  data:
