# Build from the repository's root: docker build -f docker/Dockerfile .
FROM python:3.12-slim-bookworm

# Java is for `credo demo` and for workspaces; with compose.yaml the graph is in another container.
RUN apt-get update \
    && apt-get install -y --no-install-recommends default-jre-headless \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY pyproject.toml README.md ./
COPY platform platform
COPY adapters adapters
COPY cypher cypher
COPY cli cli
RUN pip install --no-cache-dir '.[service]'

# Anyone may write here, so that the container can run as whoever owns the mounted files.
RUN useradd --uid 1000 credo && install -d -m 1777 /cache /data
ENV HOME=/cache CREDO_CACHE=/cache/credo
USER credo
WORKDIR /data
ENTRYPOINT ["credo"]
CMD ["--help"]
