# From the folder that has your data:
#   export NEO4J_PASSWORD=... CREDO_USER=$(id -u):$(id -g)
#   docker compose -f PATH/docker/compose.yaml run --rm credo load go.obo
name: credo

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 or more characters, without a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_db_tx__log_rotation_retention__policy: 128M size
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:;
        style-src 'self' 'unsafe-inline'; font-src 'self' data:; base-uri 'none';
        object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:* ws://localhost:* http://127.0.0.1:* http://localhost:*
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 3s
      retries: 40

  credo: &credo
    build:
      context: ..
      dockerfile: docker/Dockerfile
    user: ${CREDO_USER:-1000:1000}
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
    volumes:
      - ${PWD}:/data
      - cache:/cache
    depends_on:
      neo4j:
        condition: service_healthy

  service:
    <<: *credo
    command: [serve, --host, 0.0.0.0]
    ports:
      - 127.0.0.1:8484:8484
    restart: unless-stopped
    # It finishes the seeds in hand first.
    stop_grace_period: 10m

volumes:
  graph:
  cache:
