# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm AS base
RUN useradd --create-home --uid 10001 battleship \
    && install -d -o battleship /opt/battleship /data
ENV PATH=/opt/battleship/venv/bin:$PATH \
    XDG_CACHE_HOME=/opt/battleship/cache \
    BATTLESHIP_DATA_DIR=/data

FROM base AS build
# npm fetches Bun, which builds the pages. Neither is in the final image.
RUN apt-get update && apt-get install -y --no-install-recommends npm
USER battleship
WORKDIR /home/battleship/source
COPY --chown=battleship LICENSE README.md pyproject.toml requirements.txt rxconfig.py ./
COPY --chown=battleship assets assets
COPY --chown=battleship battleship_app battleship_app
COPY --chown=battleship reflex.lock reflex.lock
RUN python -m venv /opt/battleship/venv
RUN pip install --no-cache-dir ".[hosting]"
RUN battleship build && rm -r "$XDG_CACHE_HOME"/battleship/bun-*

FROM base
COPY --from=build --chown=battleship /opt/battleship /opt/battleship
USER battleship
WORKDIR /data
# No VOLUME, which Railway refuses. With no volume and no database, the server does not start.
ENV PORT=8000 BATTLESHIP_PLATFORM_SETTINGS=on
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8000)); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["/bin/sh", "-c", "exec battleship serve --port \"${PORT:-8000}\""]
