# Needs POSTGRES_PASSWORD and RINGKAS_WEB__TOKEN in .env; see docs/operate/deploy.md.
# More workers: docker compose up -d --scale analysis=4

x-environment: &environment
  RINGKAS_DATABASE_URL: postgresql://ringkas@postgres/ringkas
  RINGKAS_BROKER_URL: redis://redis:6379/0
  RINGKAS_LOG_FORMAT: json
  PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 20m, max-file: "5"}

x-ringkas: &ringkas
  <<: *service
  build: .
  init: true
  env_file: .env # for the secrets that the settings name as { env = "NAME" }
  environment: *environment
  volumes:
    - ./config:/config/ringkas:ro
    - files:/data
  networks: [backend, outside]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  stop_grace_period: 45s
  # A worker can answer a ping and still do no work, so health is the age of what waits in SQL.
  healthcheck:
    test: [CMD, ringkas, status, --check]
    interval: 1m
    timeout: 30s
    start_period: 3m

services:
  scheduler:
    <<: *ringkas
    command: [scheduler]

  fetch:
    <<: *ringkas
    command: [worker, --queues, fetch]

  analysis:
    <<: *ringkas
    command: [worker, --queues, analysis, --concurrency, "2"]

  web:
    <<: *ringkas
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      RINGKAS_WEB__TOKEN: ${RINGKAS_WEB__TOKEN:?put RINGKAS_WEB__TOKEN in .env}
      RINGKAS_WEB__ALLOWED_HOSTS: '["web"]' # the name by which another container, such as Prometheus, reaches it
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 10s
      start_period: 30s

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: ringkas
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    shm_size: 256m
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [backend]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, ringkas]
      interval: 5s
      retries: 20

  # Redis only carries wake-up calls. Every job is in PostgreSQL, so it needs no volume.
  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, --save, "", --appendonly, "no"]
    networks: [backend]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 20

networks:
  backend: {internal: true}
  outside: {}

volumes:
  postgres: {}
  files: {}
