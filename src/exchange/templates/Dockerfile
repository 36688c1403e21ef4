FROM ubuntu:24.04
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends @PACKAGES@ \
    && rm -rf /var/lib/apt/lists/*
ENV LANG=C.UTF-8
