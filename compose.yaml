# Untried: this file has not been run. See docs/deploying.md.
services:
  site:
    build: .
    command: nightledger serve --host 0.0.0.0 --workers 2
    env_file: .env
    environment:
      DATABASE_URL: postgres://nightledger:${POSTGRES_PASSWORD:?Set it in .env}@database/nightledger
      NIGHTLEDGER_DATA_DIR: /data
      # The port is published on loopback only, so whatever reaches it is the host's own proxy.
      FORWARDED_ALLOW_IPS: "*"
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["site:/data"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: nightledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username nightledger
      interval: 5s
    restart: unless-stopped

volumes:
  site:
  database:
