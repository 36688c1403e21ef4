FROM debian:stable-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends @PACKAGES@ \
    && rm -rf /var/lib/apt/lists/*
ENV LANG=C.UTF-8
