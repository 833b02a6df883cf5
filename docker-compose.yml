# Needs Docker Compose 2.24 or later, for the optional env_file.
# Settings go in a file named .env beside this one: see docs/hosting.md.
# There is no default secret: the app makes its key on first start and keeps it in its volume,
# and Postgres has no network, only a socket that it shares with the app.
services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${TABLESIDE_PUBLISH:-8000}:8000"
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgres://tableside@/tableside?host=/var/run/postgresql
    volumes:
      - data:/data
      - socket:/var/run/postgresql
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      timeout: 8s
      start_period: 60s

  database:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: tableside
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, since the server that sets up a new database answers on the socket too early.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "tableside"]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  data:
  postgres:
  socket:
