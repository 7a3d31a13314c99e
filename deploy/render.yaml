# A Blueprint for Render: the image, and PostgreSQL. It has not been run there.
# Give deploy/render.yaml as the Blueprint's path. The paths below start at the project's root.
services:
  - type: web
    name: battleship
    runtime: docker
    plan: starter
    dockerfilePath: ./deploy/Dockerfile
    dockerContext: .
    healthCheckPath: /ping
    envVars:
      - key: DATABASE_URL
        fromDatabase:
          name: battleship-database
          property: connectionString # the direct connection, which LISTEN needs

databases:
  - name: battleship-database
    plan: basic-256mb # a free one expires, and its games with it
    ipAllowList: [] # only Render's private network
