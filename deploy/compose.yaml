# The game on port 8000, with PostgreSQL. Settings go in deploy/.env.
name: battleship

services:
  game:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    ports:
      - "${BATTLESHIP_PORT:-8000}:8000"
    env_file:
      - path: .env
        required: false
    environment:
      PORT: 8000
      BATTLESHIP_DATABASE_URL: postgresql://battleship@database/battleship
      PGPASSWORD: ${POSTGRES_PASSWORD:-battleship}
    volumes:
      - data:/data
    networks: [default, inside]
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped

  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: battleship
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-battleship}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [inside]
    healthcheck:
      # By TCP: on its socket, it also answers while it is still being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=battleship]
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  inside:
    internal: true

volumes:
  data:
  database:
