# Build it in Wardroom's folder: docker build -f docs/Dockerfile -t wardroom .
FROM python:3.11-slim

# Each is named, so that .env and its token stay out of the image.
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY rules /src/rules
COPY data /src/data
COPY docs /src/docs
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system wardroom \
    && install -d -o wardroom -m 700 /var/lib/wardroom

USER wardroom
WORKDIR /var/lib/wardroom
VOLUME /var/lib/wardroom
ENV WARDROOM_DATABASE=/var/lib/wardroom/wardroom.db PYTHONUNBUFFERED=1
ENTRYPOINT ["wardroom"]
CMD ["run"]
