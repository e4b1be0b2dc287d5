# A database, a coordinator and workers on one machine. docs/deploy.md has the steps.
# Nothing leaves Compose's own network but a port on loopback, so it does without TLS.
name: tabiya

x-tabiya: &tabiya
  image: tabiya
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tabiya
      POSTGRES_PASSWORD: ${TABIYA_DATABASE_PASSWORD:?choose a password for the database}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1]
      interval: 2s
      retries: 30

  coordinator:
    <<: *tabiya
    command: [coordinator, --listen=0.0.0.0:7465, --http=127.0.0.1:7466, --insecure, --log-format=json]
    environment:
      TABIYA_DATABASE: postgresql://tabiya@database/tabiya
      PGPASSWORD: ${TABIYA_DATABASE_PASSWORD}
    ports: ["127.0.0.1:7465:7465"]
    depends_on:
      database: { condition: service_healthy }
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:7466/readyz"]
      interval: 5s

  worker:
    <<: *tabiya
    command: [worker, --coordinator=coordinator:7465, --insecure, --log-format=json]
    environment:
      TABIYA_TOKEN: ${TABIYA_WORKER_TOKEN:-}
    volumes: [spool:/var/lib/tabiya]
    stop_grace_period: 30s
    depends_on:
      coordinator: { condition: service_healthy }

volumes:
  database:
  spool:
