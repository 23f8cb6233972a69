FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/ringkas && /opt/ringkas/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/ringkas /opt/ringkas
RUN useradd --create-home --uid 1000 ringkas && install -d -o ringkas -g ringkas /data
# Settings are read from /config/ringkas/ringkas.toml if it exists. SQLite, if used, lives under /data.
ENV PATH=/opt/ringkas/bin:$PATH XDG_CONFIG_HOME=/config XDG_DATA_HOME=/data PYTHONUNBUFFERED=1
USER ringkas
WORKDIR /data
ENTRYPOINT ["ringkas"]
CMD ["run"]
