FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
COPY . /source
RUN uv venv /opt/serow && uv pip install --python /opt/serow --no-cache --compile-bytecode /source

FROM python:3.11-slim
RUN useradd --create-home --uid 10001 serow && install -d -o serow /home/serow/.cache
COPY --from=build /opt/serow /opt/serow
ENV PATH=/opt/serow/bin:$PATH TIKTOKEN_CACHE_DIR=/home/serow/.cache/tiktoken
USER serow
WORKDIR /home/serow
ENTRYPOINT ["serow"]
CMD ["worker"]
