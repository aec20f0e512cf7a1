# Untried: this image has not been built or run. See docs/deploying.md.
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
COPY . /source
WORKDIR /source
RUN UV_PROJECT_ENVIRONMENT=/opt/nightledger uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/nightledger /opt/nightledger
RUN useradd --system nightledger && install -d -o nightledger -m 700 /data
USER nightledger
ENV PATH=/opt/nightledger/bin:$PATH NIGHTLEDGER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
CMD ["nightledger", "serve", "--host", "0.0.0.0"]
