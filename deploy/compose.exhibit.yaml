# Adds the folder deploy/exhibit: docker compose -f deploy/compose.yaml -f deploy/compose.exhibit.yaml up -d
services:
  shoal:
    volumes:
      - ./exhibit:/exhibit:ro
    environment:
      SHOAL_EXHIBIT_DIR: /exhibit
